"""Finds tables by their columns of figures, which need no drawn rules."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from gridx.reading.layout.blocks import Block
from gridx.reading.layout.tables.regions import Region
from gridx.reading.pdf.page import Line, LinesByHeight, bounds, overlap
from gridx.reading.vocabulary.text_kinds import (
    CURRENCIES,
    ends_sentence,
    is_age_group,
    is_amount,
    is_value,
    is_year,
    word_count,
)

# Multiples of the font size.
_ROW_GAP = 6.5


def figure_regions(blocks: Sequence[Block], ruled: Sequence[Region]) -> Iterator[Region]:
    """Runs of labelled rows whose values line up. `ruled` tables are not joined to their neighbours."""
    owner = {line: block for block in blocks for line in block.lines if line.text not in CURRENCIES}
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
    if (is_year(first.text) or is_age_group(first.text)) and _has_figure(row[1:]):
        return [first]
    level = nearby.between(first.y - 0.9 * first.size, first.y + 0.9 * first.size)
    label: list[Line] = []
    for line in sorted((line for line in level if line.x1 <= first.x0 + 1), key=lambda line: -line.x1):
        if label and overlap(line, label[-1]) > 0:
            label.append(line)
        elif owner[line].is_sentence or line in values or abs(line.size - first.size) > 0.3 * first.size:
            break
        elif not label or (max(len(part.text) for part in label) <= 16 and not _is_column_of_text(owner[line])):
            label.append(line)
        else:
            break
    return label if any(word_count(line.text) or is_age_group(line.text) for line in label) else []


def _is_column_of_text(block: Block) -> bool:
    return (len(block.lines) > 2 and block.words > 15) or ends_sentence(block.text)
