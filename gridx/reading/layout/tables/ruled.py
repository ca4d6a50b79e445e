"""The rules between a table's rows, and the tables that they mark, which may be of words alone."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

from gridx.reading.layout.blocks import Block
from gridx.reading.layout.lines import LinesByHeight
from gridx.reading.pdf.geometry import Box, around, columns_of
from gridx.reading.pdf.page import Line, Page
from gridx.reading.vocabulary.text_kinds import word_count

# Points.
_SLACK, _WIDEST_GUTTER, _SHORTEST_RULE, _NARROWEST_TABLE = 5, 8, 12, 110


def row_rules(page: Page, *, visible_only: bool = False) -> list[Box]:
    """From the top down, with those drawn a cell or a dot at a time joined up, and underlines left out."""
    level = (it for it in page.rules if it.y0 == it.y1 and (it.is_visible or not visible_only))
    pieces = sorted({(round(it.y0), it.x0, it.x1) for it in level})
    # Rules stop at the gutters of some tables, row after row. Boxes side by side have only a top and a bottom.
    starts = Counter(x for _, x in {(y, round(x0)) for y, x0, _ in pieces})
    joined: list[list[float]] = []
    for y, x0, x1 in pieces:
        if joined and joined[-1][1] == y and x0 - joined[-1][2] < (_WIDEST_GUTTER if starts[round(x0)] > 4 else _SLACK):
            joined[-1][2] = max(x1, joined[-1][2])
        else:
            joined.append([x0, y, x1, y])
    rules, lines = [Box(*it) for it in joined if it[2] - it[0] >= _SHORTEST_RULE], LinesByHeight(page.lines)
    return [rule for rule in rules if not any(_underlines(rule, it) for it in lines.between(rule.y - 12, rule.y))]


def _underlines(rule: Box, line: Line) -> bool:
    return rule.y < line.y1 + 0.15 * line.size and line.x0 - 1.5 < rule.x0 and rule.x1 < line.x1 + line.size / 2


def ruled_regions(blocks: Sequence[Block], rules: Sequence[Box]) -> Iterator[Box]:
    """Runs of bands, between rules of one length, whose blocks stand side by side."""
    families: dict[Box, list[Box]] = {}
    for rule in (rule for rule in rules if rule.width >= _NARROWEST_TABLE):
        first = next((it for it in families if max(abs(it.x0 - rule.x0), abs(it.x1 - rule.x1)) < _SLACK), rule)
        families.setdefault(first, []).append(rule)
    owner = {line: block for block in blocks for line in block.lines}
    nearby = LinesByHeight(owner)
    for family in families.values():
        bands = (Box(top.x0, top.y0, top.x1, bottom.y0) for top, bottom in pairwise(family))
        cells = {it: columns_of(line for line in nearby.between(it.y0, it.y1) if line.overlap(it) > 0) for it in bands}
        for are_rows, run in groupby(cells.items(), lambda row: _is_row(row[0], row[1], owner)):
            rows = {band: columns for band, columns in run if len(columns) > 1}
            if are_rows and len(rows) > 1 and _is_table(list(rows.values()), owner):
                yield around([*rows, *_open_row(around(rows), [*rows.values()][-1], blocks)])


def _is_row(band: Box, columns: list[list[Line]], owner: dict[Line, Block]) -> bool:
    lines, height = [line for column in columns for line in column], band.y1 - band.y0
    if not lines or any(line.x0 < band.x0 - _SLACK or line.x1 > band.x1 + _SLACK for line in lines):
        return not lines and height < 25
    if len(columns) == 1:
        return height < 3 * lines[0].size * min(len(lines), 2) and not owner[lines[0]].is_prose
    # The page between a rule under its header and the top of a table is no row of that table.
    words = sum(block.words for block in {owner[line] for line in columns[0]} if block.is_sentence)
    return not words or (words < 60 and height <= 16 * min(line.size for line in columns[0]))


def _is_table(rows: list[list[list[Line]]], owner: dict[Line, Block]) -> bool:
    """Paragraphs between rules, with their headings in the margin, have no header row as a table would."""
    paragraphs = [{owner[line] for column in row for line in column if owner[line].is_prose} for row in rows]
    are_sections = paragraphs[0] and all(len(row) == 2 for row in rows) and max(map(len, paragraphs)) > 1
    labels = [sum(word_count(line.text) for line in row[0]) for row in rows]
    return not are_sections and min(labels) <= 8 and (len(rows) > 2 or median(labels) < 20)


def _open_row(region: Box, columns: list[list[Line]], blocks: Sequence[Block]) -> list[Block]:
    """A last row with no rule under it: blocks just below that keep to the columns of the row before."""
    edges = [*(column[0].x0 for column in columns), region.x1 + _SLACK]
    row: list[Block] = []
    for block in sorted((b for b in blocks if b.y0 >= region.y1 - 1 and b.overlap(region) > 0), key=lambda b: b.y0):
        at = bisect(edges[:-1], block.x0 + block.size)
        if block.y0 - around([region, *row]).y1 > 1.1 * block.size or not at or block.x1 > edges[at]:
            break
        row.append(block)
    return row if len(columns_of(line for block in row for line in block.lines)) == len(columns) else []
