"""Finds tables by the rules drawn between their rows, which is all that marks a table of words."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from gridx.reading.layout.blocks import Block
from gridx.reading.layout.tables.regions import Region, columns_of
from gridx.reading.pdf.page import Line, LinesByHeight, Rule, bounds, overlap
from gridx.reading.vocabulary.text_kinds import word_count

Band = tuple[Region, list[list[Line]]]
"""The space between two rules, and its lines by column."""

# Points.
_RULE_SLACK = 5
_NARROWEST_TABLE = 110


def ruled_regions(blocks: Sequence[Block], rules: Sequence[Rule]) -> Iterator[Region]:
    """Runs of bands, between rules of one length, whose blocks stand side by side."""
    families: list[list[Rule]] = []
    for rule in rules:
        if rule.x1 - rule.x0 >= _NARROWEST_TABLE:
            family = next((family for family in families if _same_extent(family[0], rule)), None)
            families.append([rule]) if family is None else family.append(rule)
    nearby = LinesByHeight(line for block in blocks for line in block.lines)
    owner = {line: block for block in blocks for line in block.lines}
    for family in families:
        run: list[Band] = []
        for top, bottom in pairwise(family):
            band = Region(top.x0, top.y0, top.x1, bottom.y0)
            lines = [line for line in nearby.between(band.y0, band.y1) if overlap(line, band) > 0]
            columns = columns_of(lines)
            if _is_row(band, columns, owner):
                run.append((band, columns))
            else:
                yield from _table_of(run, owner)
                run = []
        yield from _table_of(run, owner)


def _same_extent(first: Rule, second: Rule) -> bool:
    return abs(first.x0 - second.x0) < _RULE_SLACK and abs(first.x1 - second.x1) < _RULE_SLACK


def _is_row(band: Region, columns: list[list[Line]], owner: dict[Line, Block]) -> bool:
    lines = [line for column in columns for line in column]
    if not lines:
        return band.y1 - band.y0 < 25
    if any(line.x0 < band.x0 - _RULE_SLACK or line.x1 > band.x1 + _RULE_SLACK for line in lines):
        return False
    if len(columns) == 1:
        return band.y1 - band.y0 < 3 * lines[0].size * min(len(lines), 2) and not owner[lines[0]].is_prose
    # The page between a rule under its header and the top of a table is no row of that table.
    sentences = [block for block in {owner[line] for line in columns[0]} if block.is_sentence]
    is_tall = band.y1 - band.y0 > 16 * min(line.size for line in columns[0])
    return not sentences or (sum(block.words for block in sentences) < 60 and not is_tall)


def _table_of(run: list[Band], owner: dict[Line, Block]) -> Iterator[Region]:
    rows = [(band, columns) for band, columns in run if len(columns) > 1]
    if len(rows) < 2 or _are_sections([columns for _, columns in rows], owner):
        return
    first_cells = [sum(word_count(line.text) for line in columns[0]) for _, columns in rows]
    if min(first_cells) <= 8 and (len(rows) > 2 or median(first_cells) < 20):
        region = Region(*bounds(band for band, _ in rows), is_ruled=True)
        yield region.around(_open_row(region, rows[-1][1], list(dict.fromkeys(owner.values()))))


def _are_sections(rows: list[list[list[Line]]], owner: dict[Line, Block]) -> bool:
    """Paragraphs between rules, with their headings in the margin, have no header row as a table would."""
    paragraphs = [{owner[line] for column in row for line in column if owner[line].is_prose} for row in rows]
    return bool(paragraphs[0]) and all(len(row) == 2 for row in rows) and max(map(len, paragraphs)) > 1


def _open_row(region: Region, columns: list[list[Line]], blocks: Sequence[Block]) -> list[Block]:
    """A last row with no rule under it: blocks just below that keep to the columns of the row before."""
    starts = [min(line.x0 for line in column) for column in columns]
    row: list[Block] = []
    bottom = region.y1
    for block in sorted((b for b in blocks if b.y0 >= region.y1 - 1 and overlap(b, region) > 0), key=lambda b: b.y0):
        column = bisect(starts, block.x0 + block.size) - 1
        end = starts[column + 1] if column + 1 < len(starts) else region.x1 + _RULE_SLACK
        if block.y0 - bottom > 1.1 * block.size or column < 0 or block.x1 > end:
            break
        row.append(block)
        bottom = max(bottom, block.y1)
    return row if len(columns_of([line for block in row for line in block.lines])) == len(columns) else []
