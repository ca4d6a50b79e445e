"""Takes a page's tables out of its blocks."""

from collections.abc import Sequence
from statistics import median

from gridx.reading.layout.blocks import Block, Leading, split_stack, stack_lines
from gridx.reading.layout.tables.captions import add_caption
from gridx.reading.layout.tables.figures import figure_regions
from gridx.reading.layout.tables.grid import Table, build_tables
from gridx.reading.layout.tables.regions import Region
from gridx.reading.layout.tables.ruled import ruled_regions
from gridx.reading.layout.tables.ruling import row_rules
from gridx.reading.layout.tables.unruled import unruled_regions
from gridx.reading.pdf.page import Line, Page, Rule, bounds, overlap, vertical_overlap
from gridx.reading.vocabulary.text_kinds import ends_sentence

# A multiple of the font size.
_HEADER_GAP = 1.6
_HEADER_ROWS = 5


def with_tables(blocks: list[Block], page: Page, leading: Leading) -> list[Block | Table]:
    """The tables, and the blocks that are left."""
    if not _may_hold_table(blocks):
        return list(blocks)
    rules = row_rules(page)
    tables = []
    taken: set[Line] = set()
    for region in _regions(blocks, rules):
        inside = [block for block in blocks if not block.is_prose or (region.is_ruled and region.holds(block))]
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
    for _ in range(_HEADER_ROWS):
        above = [
            b
            for b in blocks
            if overlap(b, region) > 0 and -size < region.y0 - b.y1 < _HEADER_GAP * size and b.y0 < region.y0
        ]
        headers = [block for block in above if block.x0 > max(label_end, region.x0 + 0.2 * (region.x1 - region.x0))]
        if not headers or not all(_may_be_header(block, region, size) for block in above):
            break
        top = min(block.y0 for block in headers)
        region = region.around(block for block in above if block.y1 > top + 0.5 * size)
    return region


def _may_be_header(block: Block, region: Region, size: float) -> bool:
    fits = block.x0 > region.x0 - 4 * size and block.x1 < region.x1 + 5 * size
    return (
        fits and block.words <= 14 and block.size < 1.35 * size and not (block.words > 4 and ends_sentence(block.text))
    )
