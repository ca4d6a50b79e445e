"""Finds tables by their columns of figures, which need no drawn rules."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from gridx.reading.layout.blocks import Block
from gridx.reading.layout.lines import LinesByHeight
from gridx.reading.pdf.geometry import Box, around
from gridx.reading.pdf.page import Line
from gridx.reading.vocabulary import text_kinds
from gridx.reading.vocabulary.text_kinds import AGE_GROUP, ends_sentence, is_amount, is_value, is_year, word_count

# A multiple of the font size.
_ROW_GAP = 6.5


def figure_regions(blocks: Sequence[Block], ruled: Sequence[Box]) -> Iterator[Box]:
    """Runs of labelled rows whose values line up. `ruled` tables are not joined to their neighbours."""
    owner = {line: block for block in blocks for line in block.lines if line.text not in text_kinds.CURRENCIES}
    values = {line for line, block in owner.items() if is_value(line.text) and not block.is_sentence}
    nearby = LinesByHeight(owner if len(values) > 2 else ())
    groups: list[list[list[Line]]] = []
    for row in (part for whole in _value_rows(values, nearby) for part in _parts(whole, ruled)):
        if group := next((group for group in reversed(groups[-12:]) if _continues(group, row, nearby)), None):
            group.append(row)
        else:
            groups.append([row])
    for rows in (group for group in groups if len(group) > 1):
        labels = [_label(row, nearby, owner, values) for row in rows]
        # Stray words can stand far to the left of where most labels start.
        starts = sorted(min(line.x0 for line in label) for label in labels if label)
        labels = [[line for line in label if line.x1 > starts[len(starts) // 3]] for label in labels]
        data = [(label[0], row) for row, label in zip(rows, labels, strict=True) if label and _has_figure(row)]
        cells = sum(len(row) for _, row in data) + (len(rows) > len(data))
        if cells >= 3 and 2 * len(data) >= sum(map(_has_figure, rows)):
            region = around(line for part in (*rows, *labels) for line in part)
            frame = next((it for it in ruled if it.holds(data[0][0]) and it.holds(data[0][1][0])), region)
            yield Box(max(region.x0, frame.x0), region.y0, min(region.x1, frame.x1), region.y1)


def _has_figure(row: list[Line]) -> bool:
    return any(is_amount(line.text) for line in row)


def _value_rows(values: set[Line], nearby: LinesByHeight) -> Iterator[list[Line]]:
    """Values side by side with no words between them, from the top down."""
    seen: set[Line] = set()
    for line in (line for line in nearby.lines if line in values and line not in seen):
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


def _parts(row: list[Line], ruled: Sequence[Box]) -> Iterator[list[Line]]:
    """The row, cut between tables that stand side by side with no label between them, as at their headers."""
    step = min((after.x - before.x for before, after in pairwise(row)), default=0)
    start = 0
    for at, (before, after) in enumerate(pairwise(row), 1):
        is_far = is_year(after.text) and after.x - before.x > 2 * step
        if is_far or any(frame.holds(before) != frame.holds(after) for frame in ruled):
            yield row[start:at]
            start = at
    yield row[start:]


def _continues(group: list[list[Line]], row: list[Line], nearby: LinesByHeight) -> bool:
    """Whether the row shares the group's columns, and no running text interrupts them."""
    last, first = group[-1][0], row[0]
    if not 0.5 * first.size < first.y - last.y < _ROW_GAP * first.size or abs(first.size - last.size) > 0.3 * last.size:
        return False
    if len(row) > 1 and all(is_year(cell.text) for cell in row) and any(map(_has_figure, group)):
        return False
    # A year over a column need not be set as its figures are.
    reach = {cell: 1.2 if is_year(cell.text) else 0.6 for earlier in group[-3:] for cell in earlier}
    if 2 * sum(any(cell.misalignment(it) < reach[it] * cell.size for it in reach) for cell in row) < len(row):
        return False
    between = nearby.between(last.y + 0.6 * last.size, first.y - 0.6 * first.size)
    return not any(len(line.text) > 45 and line.x0 < first.x0 < line.x1 for line in between)


def _label(row: list[Line], nearby: LinesByHeight, owner: dict[Line, Block], values: set[Line]) -> list[Line]:
    """The words to the left of a row of values: its label, and perhaps a unit."""
    first = row[0]
    if (is_year(first.text) or AGE_GROUP.fullmatch(first.text)) and _has_figure(row[1:]):
        return [first]
    label: list[Line] = []
    for line in sorted((it for it in nearby.beside(first, 0.9) if it.x1 <= first.x0 + 1), key=lambda it: -it.x1):
        block = owner[line]
        is_unlike = line in values or abs(line.size - first.size) > 0.3 * first.size
        is_other = block.is_sentence or (is_unlike and not AGE_GROUP.fullmatch(line.text))
        is_text = (len(block.lines) > 2 and block.words > 15) or ends_sentence(block.text)
        is_enough = label and (is_text or max(len(part.text) for part in label) > 16)
        if (is_other or is_enough) and not (label and line.overlap(label[-1]) > 0):
            break
        label.append(line)
    return label if any(word_count(line.text) or AGE_GROUP.fullmatch(line.text) for line in label) else []
