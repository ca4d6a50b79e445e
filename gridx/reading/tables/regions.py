"""Where a page's tables are: found from columns of figures, and from drawn rules."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from gridx.reading.blocks import Block
from gridx.reading.cues import ends_sentence, is_amount, is_value, is_year, word_count
from gridx.reading.pages import Boxed, Line, LinesByHeight, Rule, bounds, overlap, vertical_overlap

# Multiples of the font size.
_ROW_GAP = 6.5
_HEADER_GAP = 1.6
# Points.
_RULE_SLACK = 5
_NARROWEST_TABLE = 110


@dataclass
class Region:
    x0: float
    y0: float
    x1: float
    y1: float
    is_ruled: bool = False

    def around(self, items: Iterable[Boxed]) -> "Region":
        return Region(*bounds([self, *items]), self.is_ruled)

    def holds(self, item: Boxed) -> bool:
        return self.x0 <= (item.x0 + item.x1) / 2 <= self.x1 and self.y0 <= (item.y0 + item.y1) / 2 <= self.y1


def find_regions(blocks: Sequence[Block], rules: Sequence[Rule]) -> list[Region]:
    """`rules` are the page's horizontal rules, from `long_rules`."""
    ruled = list(ruled_regions(blocks, rules))
    regions = _merged([*ruled, *figure_regions(blocks, ruled)])
    return _merged([_with_header(region, blocks) for region in regions])


def may_hold_table(blocks: Sequence[Block]) -> bool:
    """Whether short blocks stand beside others, without which the page's drawings need not be read."""
    short = [block for block in blocks if not block.is_prose]
    return sum(any(vertical_overlap(a, b) > 0 and a.x1 < b.x0 for b in blocks) for a in short[:200]) >= 2


def long_rules(rules: Sequence[Rule]) -> list[Rule]:
    """The horizontal rules from the top down, with those drawn a cell at a time joined up."""
    levels = defaultdict(list)
    for rule in rules:
        if rule.y0 == rule.y1:
            levels[round(rule.y0)].append(rule)
    joined: list[Rule] = []
    for y in sorted(levels):
        for rule in sorted(levels[y]):
            if joined and joined[-1].y0 == y and rule.x0 - joined[-1].x1 < _RULE_SLACK:
                joined[-1] = joined[-1]._replace(x1=max(rule.x1, joined[-1].x1))
            else:
                joined.append(Rule(rule.x0, y, rule.x1, y))
    return [rule for rule in joined if rule.x1 - rule.x0 > _NARROWEST_TABLE / 2]


def _merged(regions: list[Region]) -> list[Region]:
    merged: list[Region] = []
    for region in regions:
        while met := [other for other in merged if overlap(other, region) > 2 and vertical_overlap(other, region) > 0]:
            merged = [other for other in merged if other not in met]
            region = Region(*bounds([region, *met]), any(part.is_ruled for part in (region, *met)))
        merged.append(region)
    return merged


def figure_regions(blocks: Sequence[Block], ruled: Sequence[Region]) -> Iterator[Region]:
    """Runs of labelled rows whose values line up. `ruled` tables are not joined to their neighbours."""
    owner = {line: block for block in blocks for line in block.lines}
    values = {line for line, block in owner.items() if is_value(line.text) and not block.is_sentence}
    if len(values) < 3:
        return
    nearby = LinesByHeight(owner)
    value_rows = (part for row in _value_rows(values, nearby) for part in _parts(row, ruled))
    for rows in _aligned(value_rows, values, nearby):
        labels = _in_agreement([_label(row, nearby, owner, values) for row in rows])
        data = [row for row, label in zip(rows, labels, strict=True) if label and _has_figure(row)]
        cells = sum(map(len, data))
        is_table = cells >= 3 or (cells == 2 and len(rows) > len(data))
        if is_table and 2 * len(data) >= sum(map(_has_figure, rows)):
            region = Region(*bounds(line for part in (*rows, *labels) for line in part))
            frame = next(
                (frame for frame in ruled if frame.holds(data[0][0]) and frame.holds(labels[rows.index(data[0])][0])),
                None,
            )
            yield Region(max(region.x0, frame.x0), region.y0, min(region.x1, frame.x1), region.y1) if frame else region


def _in_agreement(labels: list[list[Line]]) -> list[list[Line]]:
    """The labels without stray words from far to the left of where most of them start."""
    starts = sorted(min(line.x0 for line in label) for label in labels if label)
    return [[line for line in label if line.x1 > starts[len(starts) // 3]] for label in labels]


def _has_figure(row: list[Line]) -> bool:
    return any(is_amount(line.text) for line in row)


def _value_rows(values: set[Line], nearby: LinesByHeight) -> Iterator[list[Line]]:
    """Values side by side with no words between them, from the top down."""
    seen: set[Line] = set()
    for line in nearby.lines:
        if line not in values or line in seen:
            continue
        row: list[Line] = []
        for cell in sorted([line, *nearby.beside(line)], key=lambda cell: cell.x0):
            if cell in values and cell not in seen and abs(cell.size - line.size) < 0.3 * line.size:
                row.append(cell)
            elif line in row:
                break
            else:
                row = []
        seen.update(row)
        yield row


def _parts(row: list[Line], ruled: Sequence[Region]) -> Iterator[list[Line]]:
    """The row, cut between tables that stand side by side with no label between them, as at their headers."""
    step = min((after.x - before.x for before, after in pairwise(row)), default=0)
    start = 0
    for at, (before, after) in enumerate(pairwise(row), 1):
        is_far = is_year(after.text) and after.x - before.x > 2 * step
        if is_far or any(frame.holds(before) != frame.holds(after) for frame in ruled):
            yield row[start:at]
            start = at
    yield row[start:]


def _aligned(rows: Iterator[list[Line]], values: set[Line], nearby: LinesByHeight) -> list[list[list[Line]]]:
    """The rows in groups that share columns and that no running text interrupts."""
    groups: list[list[list[Line]]] = []
    for row in rows:
        group = next((group for group in reversed(groups[-12:]) if _continues(group, row, values, nearby)), None)
        if group is None:
            groups.append([row])
        else:
            group.append(row)
    return [group for group in groups if len(group) > 1]


def _continues(group: list[list[Line]], row: list[Line], values: set[Line], nearby: LinesByHeight) -> bool:
    last, first = group[-1][0], row[0]
    if not 0.5 * first.size < first.y - last.y < _ROW_GAP * first.size or abs(first.size - last.size) > 0.3 * last.size:
        return False
    if len(row) > 1 and all(is_year(cell.text) for cell in row) and any(map(_has_figure, group)):
        return False
    above = [cell for earlier in group[-3:] for cell in earlier]
    if 2 * sum(any(_in_one_column(cell, other) for other in above) for cell in row) < len(row):
        return False
    between = nearby.between(last.y + 0.6 * last.size, first.y - 0.6 * first.size)
    return not any(len(line.text) > 45 and line not in values and line.x0 < first.x0 < line.x1 for line in between)


def _in_one_column(first: Line, second: Line) -> bool:
    return min(abs(first.x1 - second.x1), abs(first.x - second.x), abs(first.x0 - second.x0)) < 0.6 * first.size


def _label(row: list[Line], nearby: LinesByHeight, owner: dict[Line, Block], values: set[Line]) -> list[Line]:
    """The words to the left of a row of values: its label, and perhaps a unit."""
    first = row[0]
    if is_year(first.text) and _has_figure(row):
        return [first]
    level = nearby.between(first.y - 0.9 * first.size, first.y + 0.9 * first.size)
    label: list[Line] = []
    for line in sorted((line for line in level if line.x1 <= first.x0 + 1), key=lambda line: -line.x1):
        if label and overlap(line, label[-1]) > 0:
            label.append(line)
        elif owner[line].is_sentence or line in values or abs(line.size - first.size) > 0.3 * first.size:
            break
        elif not label or max(len(part.text) for part in label) <= 16 and not _is_column_of_text(owner[line]):
            label.append(line)
        else:
            break
    return label if any(word_count(line.text) for line in label) else []


def _is_column_of_text(block: Block) -> bool:
    return len(block.lines) > 2 and block.words > 15 or ends_sentence(block.text)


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
        run: list[tuple[Region, list[list[Line]]]] = []
        for top, bottom in pairwise(family):
            band = Region(top.x0, top.y0, top.x1, bottom.y0)
            lines = [line for line in nearby.between(band.y0, band.y1) if overlap(line, band) > 0]
            columns = columns_of(lines)
            if _is_row(band, columns, owner):
                run.append((band, columns))
            else:
                yield from _table_of(run, blocks)
                run = []
        yield from _table_of(run, blocks)


def _same_extent(first: Rule, second: Rule) -> bool:
    return abs(first.x0 - second.x0) < _RULE_SLACK and abs(first.x1 - second.x1) < _RULE_SLACK


def columns_of(lines: Sequence[Line]) -> list[list[Line]]:
    """The lines in groups, from left to right, that no line joins."""
    columns: list[list[Line]] = []
    reach = float("-inf")
    for line in sorted(lines, key=lambda line: line.x0):
        if line.x0 > reach - 0.5:
            columns.append([])
        columns[-1].append(line)
        reach = max(reach, line.x1)
    return columns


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


def _table_of(run: list[tuple[Region, list[list[Line]]]], blocks: Sequence[Block]) -> Iterator[Region]:
    rows = [(band, columns) for band, columns in run if len(columns) > 1]
    if len(rows) < 2:
        return
    first_cells = [sum(word_count(line.text) for line in columns[0]) for _, columns in rows]
    if min(first_cells) <= 8 and (len(rows) > 2 or median(first_cells) < 20):
        region = Region(*bounds(band for band, _ in rows), is_ruled=True)
        yield region.around(_open_row(region, rows[-1][1], blocks))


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


def _with_header(region: Region, blocks: Sequence[Block]) -> Region:
    """The region with the column headers above it, and with the rest of any label that it cuts through."""
    cut = [block for block in blocks if not block.is_sentence and any(map(region.holds, block.lines))]
    if not cut:
        return region
    region = region.around(block for block in cut if len(block.lines) <= 4)
    size = median(block.size for block in cut)
    label_end = min(block.x1 for block in cut)
    for _ in range(5):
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
