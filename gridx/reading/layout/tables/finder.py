"""Takes a page's tables, with their headers and captions, out of its blocks."""

from bisect import bisect
from collections.abc import Sequence
from itertools import groupby
from statistics import median

from gridx.reading.layout.blocks import Block, Leading, split_stack, stack_lines
from gridx.reading.layout.lines import LinesByHeight
from gridx.reading.layout.tables.numeric import figure_regions
from gridx.reading.layout.tables.ruled import row_rules, ruled_regions
from gridx.reading.layout.tables.table import Table, build_tables
from gridx.reading.layout.tables.unruled import unruled_regions
from gridx.reading.pdf.geometry import Box, around
from gridx.reading.pdf.page import Line, Page
from gridx.reading.vocabulary.tags import is_tag
from gridx.reading.vocabulary.text_kinds import BULLET, CAPTION, ends_sentence, is_value, is_year, starts_lower

# A multiple of the font size.
_HEADER_GAP = 1.6
_HEADER_ROWS, _CAPTION_WORDS = 5, 24


def with_tables(blocks: list[Block], page: Page, leading: Leading) -> list[Block]:
    """The tables, and the blocks that are left."""
    short = (block for block in blocks if not block.is_prose)
    if not any(block.x1 < other.x0 and block.vertical_overlap(other) > 0 for block in short for other in blocks):
        return blocks
    rules = row_rules(page)
    blocks = _cut_at_rules(blocks, rules)
    ruled = list(ruled_regions(blocks, rules))
    regions = _merged([_with_header(it, blocks) for it in _merged([*ruled, *figure_regions(blocks, ruled)])])
    tables: list[Table] = []
    for region in _merged([*regions, *unruled_regions(blocks, regions)]):
        inside = (it for block in blocks if not block.is_prose or region.holds(block) for it in block.lines)
        tables += build_tables([line for line in inside if region.holds(line)], region, rules, page)
    taken = {line for table in tables for line in table.lines}
    rest = [part for block in blocks for part in _remainder(block, taken, leading)]
    for table in tables:
        _take_caption(table, rest)
    return [*tables, *rest]


def _cut_at_rules(blocks: list[Block], rules: Sequence[Box]) -> list[Block]:
    """The lines of a block are labels of different rows where a rule between them runs on between two figures."""
    values = LinesByHeight(line for block in blocks for line in block.lines if rules and is_value(line.text))
    parts = []
    for block in blocks:
        beside = [line for line in values.between(block.y0, block.y1) if line.x0 > block.x1] if block.lines[1:] else []
        under = [it for it in rules if it.x0 < block.x0 + block.size and block.y0 < it.y0 < block.y1] if beside else []
        cuts = [it.y0 for it in under if any(line.x < it.x1 for line in beside)]
        rows = [list(row) for _, row in groupby(block.lines, key=lambda line: bisect(cuts, line.y))] if cuts else []
        parts += [Block(row, block.right) for row in rows] if len(rows) > 1 else [block]
    return parts


def _remainder(block: Block, taken: set[Line], leading: Leading) -> list[Block]:
    if taken.isdisjoint(block.lines):
        return [block]
    stacks = stack_lines(line for line in block.lines if line not in taken)
    return [part for stack in stacks for part in split_stack(stack, leading)]


def _merged(regions: list[Box]) -> list[Box]:
    merged: list[Box] = []
    for region in regions:
        while met := [other for other in merged if other.overlap(region) > 2 and other.vertical_overlap(region) > 0]:
            merged, region = [other for other in merged if other not in met], around([region, *met])
        merged.append(region)
    return merged


def _with_header(region: Box, blocks: Sequence[Block]) -> Box:
    """The region with the column headers above it, and with the rest of any label that it cuts through."""
    if not (cut := [block for block in blocks if not block.is_sentence and any(map(region.holds, block.lines))]):
        return region
    # The header of a narrow last column, such as one of ticks, juts out.
    jutting = (it for it in blocks if it.words <= 2 and it.x0 < region.x1 < it.x1 and abs(it.y0 - region.y0) < 1)
    reached = region = around([region, *jutting, *(block for block in cut if len(block.lines) <= 4)])
    size, label_end = median(block.size for block in cut), min(block.x1 for block in cut)
    is_dated = sum(map(_has_year, cut)) > 1
    for _ in range(_HEADER_ROWS):
        gap = (_HEADER_GAP if reached is region else 1.6 * _HEADER_GAP) * size
        near = (block for block in blocks if -size < reached.y0 - block.y1 < gap and block.y0 < reached.y0)
        above = [block for block in near if block.overlap(reached) > 0]
        headers = [block for block in above if block.x0 > max(label_end, region.x0 + 0.2 * region.width)]
        if not above or not all(_may_be_header(block, reached, size) for block in above):
            break
        if not headers:
            # Sub-headers can lie between the column headers and the first figures.
            reached = around([reached, *above])
        elif reached is region or (not is_dated and sum(map(_has_year, headers)) > 1):
            top = min(block.y0 for block in headers)
            reached = region = around([reached, *(block for block in above if block.y1 > top + 0.5 * size)])
        else:
            break
        is_dated |= any(map(_has_year, headers))
    return region


def _has_year(block: Block) -> bool:
    return block.words < 4 and any(map(is_year, block.text.split()))


def _may_be_header(block: Block, region: Box, size: float) -> bool:
    fits = block.x0 > region.x0 - 4 * size and block.x1 < region.x1 + 5 * size and block.size < 1.35 * size
    return fits and block.words <= (4 if ends_sentence(block.text) else 14)


def _take_caption(table: Table, blocks: list[Block]) -> None:
    """Move to the table the short blocks just above it: its title, and perhaps a line of units or of GRI tags."""
    above = [block for block in blocks if block.overlap(table) > 0 and block.y0 < table.y0]
    for block in sorted(above, key=lambda block: -block.y1)[:3]:
        is_sentence = block.words > _CAPTION_WORDS or (ends_sentence(block.text) and not CAPTION.match(block.text))
        is_fragment = (not block.words and not is_tag(block.text)) or (starts_lower(block.text) and block.words > 8)
        is_near = table.y0 - block.y1 < (1.2 if table.caption else 3.5) * block.size
        if is_sentence or is_fragment or not is_near or BULLET.match(block.text):
            break
        table.caption.insert(0, block)
        table.y0 = block.y0
        blocks.remove(block)
