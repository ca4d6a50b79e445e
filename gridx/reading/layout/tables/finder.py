"""Takes a page's tables out of its blocks."""

from bisect import bisect
from collections.abc import Sequence
from itertools import groupby
from statistics import median

from gridx.reading.layout.blocks import Block, Leading, split_stack, stack_lines
from gridx.reading.layout.tables.captions import add_caption
from gridx.reading.layout.tables.numeric import figure_regions
from gridx.reading.layout.tables.regions import Region
from gridx.reading.layout.tables.ruled import ruled_regions
from gridx.reading.layout.tables.ruling import row_rules
from gridx.reading.layout.tables.table import Table, build_tables
from gridx.reading.layout.tables.unruled import unruled_regions
from gridx.reading.pdf.page import Line, LinesByHeight, Page, Rule, bounds, overlap, vertical_overlap
from gridx.reading.vocabulary.text_kinds import ends_sentence, is_value, is_year

# A multiple of the font size.
_HEADER_GAP = 1.6
_HEADER_ROWS = 5


def with_tables(blocks: list[Block], page: Page, leading: Leading) -> list[Block | Table]:
    """The tables, and the blocks that are left."""
    if not _may_hold_table(blocks):
        return list(blocks)
    rules = row_rules(page)
    blocks = _cut_at_rules(blocks, rules)
    tables = []
    taken: set[Line] = set()
    for region in _regions(blocks, rules):
        inside = [
            block for block in blocks if not block.is_prose or (region.holds(block) and _is_in_table(block, region))
        ]
        lines = [line for block in inside for line in block.lines if region.holds(line) and line not in taken]
        for table in build_tables(lines, region, rules, page.rules):
            tables.append(table)
            taken.update(table.lines)
    rest = [part for block in blocks for part in _remainder(block, taken, leading)]
    for table in tables:
        add_caption(table, rest)
        rest = [block for block in rest if block not in table.caption]
    return [*tables, *rest]


def _may_hold_table(blocks: Sequence[Block]) -> bool:
    """Whether short blocks stand beside others, without which the page's drawings need not be read."""
    short = (block for block in blocks if not block.is_prose)
    return any(block.x1 < other.x0 and vertical_overlap(block, other) > 0 for block in short for other in blocks)


def _is_in_table(block: Block, region: Region) -> bool:
    """Labels in lower case, one under another, read like running text."""
    return region.is_ruled or (block.x0 > region.x0 - block.size and block.x1 < region.x1 - 4 * block.size)


def _cut_at_rules(blocks: list[Block], rules: Sequence[Rule]) -> list[Block]:
    """The lines of a block are labels of different rows where a rule between them runs on between two figures."""
    values = LinesByHeight(line for block in blocks for line in block.lines if rules and is_value(line.text))
    parts = []
    for block in blocks:
        beside = values.between(block.y0, block.y1) if len(block.lines) > 1 else []
        beside = [line for line in beside if line.x0 > block.x1]
        under = [it for it in rules if it.x0 < block.x0 + block.size and block.y0 < it.y0 < block.y1] if beside else []
        cuts = [it.y0 for it in under if any(line.x < it.x1 for line in beside)]
        rows = [list(row) for _, row in groupby(block.lines, key=lambda line: bisect(cuts, line.y))] if cuts else []
        parts += [Block(row, right=block.right) for row in rows] if len(rows) > 1 else [block]
    return parts


def _remainder(block: Block, taken: set[Line], leading: Leading) -> list[Block]:
    lines = [line for line in block.lines if line not in taken]
    if len(lines) == len(block.lines):
        return [block]
    return [part for stack in stack_lines(lines) for part in split_stack(stack, leading)]


def _regions(blocks: Sequence[Block], rules: Sequence[Rule]) -> list[Region]:
    ruled = list(ruled_regions(blocks, rules))
    regions = _merged([*ruled, *figure_regions(blocks, ruled)])
    regions = _merged([_with_header(region, blocks) for region in regions])
    return _merged([*regions, *unruled_regions(blocks, regions)])


def _merged(regions: list[Region]) -> list[Region]:
    merged: list[Region] = []
    for region in regions:
        while met := [other for other in merged if overlap(other, region) > 2 and vertical_overlap(other, region) > 0]:
            merged = [other for other in merged if other not in met]
            region = Region(*bounds([region, *met]), any(part.is_ruled for part in (region, *met)))
        merged.append(region)
    return merged


def _with_header(region: Region, blocks: Sequence[Block]) -> Region:
    """The region with the column headers above it, and with the rest of any label that it cuts through."""
    cut = [block for block in blocks if not block.is_sentence and any(map(region.holds, block.lines))]
    if not cut:
        return region
    region = region.around(block for block in cut if len(block.lines) <= 4)
    size = median(block.size for block in cut)
    label_end = min(block.x1 for block in cut)
    reached, is_dated = region, sum(map(_has_year, cut)) > 1
    for _ in range(_HEADER_ROWS):
        gap = (_HEADER_GAP if reached is region else 1.6 * _HEADER_GAP) * size
        near = (b for b in blocks if -size < reached.y0 - b.y1 < gap and b.y0 < reached.y0)
        above = [block for block in near if overlap(block, reached) > 0]
        headers = [block for block in above if block.x0 > max(label_end, region.x0 + 0.2 * (region.x1 - region.x0))]
        if not above or not all(_may_be_header(block, reached, size) for block in above):
            break
        if not headers:
            # Sub-headers can lie between the column headers and the first figures.
            reached = reached.around(above)
        elif reached is region or (not is_dated and sum(_has_year(block) for block in headers) > 1):
            top = min(block.y0 for block in headers)
            reached = region = reached.around(block for block in above if block.y1 > top + 0.5 * size)
        else:
            break
        is_dated |= any(map(_has_year, headers))
    return region


def _has_year(block: Block) -> bool:
    return block.words < 4 and any(map(is_year, block.text.split()))


def _may_be_header(block: Block, region: Region, size: float) -> bool:
    fits = block.x0 > region.x0 - 4 * size and block.x1 < region.x1 + 5 * size
    return (
        fits and block.words <= 14 and block.size < 1.35 * size and not (block.words > 4 and ends_sentence(block.text))
    )
