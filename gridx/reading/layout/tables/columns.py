"""Where a table's columns are, from the gutters between their text."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from gridx.reading.pdf.geometry import Box, around, columns_of
from gridx.reading.pdf.page import Line

_STEPS_PER_POINT = 2
_MOST_CROSSINGS = 0.3
"""Of a gutter, as a share of the lines in the emptier column beside it."""


def find_columns(rows: Sequence[Sequence[Line]], header: Sequence[list[Line]], *, are_exact: bool) -> list[Box]:
    """From left to right. If the rows `are_exact`, the cells of the fullest are apart however many others are merged.

    A line with nothing beside it may be a heading across the table, so it counts only where it meets no column.
    """
    cells = [columns_of(row) for row in rows]
    lines = [line for row, found in zip(rows, cells, strict=True) if len(found) > 1 for line in row]
    fullest = [around(cell) for cell in max(cells, key=len)] if are_exact else []
    columns = list(_between_gutters(lines, [(left.x1, right.x0) for left, right in pairwise(fullest)]))
    lone = [line for row in rows for line in row if not are_exact and all(line.overlap(it) <= 0 for it in columns)]
    columns = sorted([*columns, *_between_gutters(lone, [])], key=lambda column: column.x0)
    columns = _without_twins(columns, [*rows, *header]) if are_exact else columns
    lowest = sorted(header[-1], key=lambda line: -line.y) if header else []
    for line in lowest:
        if any(map(str.isalnum, line.text)) and all(line.overlap(column) <= 0 for column in columns):
            # A centred header can miss the short cells below it. Between others' headers, its own column is empty.
            at = bisect(columns, line.x, key=lambda column: column.x)
            bare = [it for it in columns[max(at - 1, 1) : at + 1] if all(it.overlap(other) <= 0 for other in lowest)]
            if len(bare) == 1:
                columns[columns.index(bare[0])] = around([line, *bare])
            elif at and not bare:
                columns.insert(at, line)
    return columns


def column_at(line: Line, columns: Sequence[Box]) -> int:
    """The first that the line lies in, or else the nearest."""
    shared = [line.overlap(column) for column in columns]
    return next((at for at, width in enumerate(shared) if width > line.size), shared.index(max(shared)))


def _between_gutters(lines: list[Line], known: list[tuple[float, float]]) -> Iterator[Box]:
    """Cuts at the cleanest gutter, and again on each side of it. One lies within each of the `known` extents."""
    for group in columns_of(lines):
        box = around(group)
        if max(line.x0 for line in group) < min(line.x1 for line in group):
            yield box
            continue
        places = box.x0 + (np.arange(box.width * _STEPS_PER_POINT + 1) + 0.5) / _STEPS_PER_POINT
        starts, ends = sorted(line.x0 for line in group), sorted(line.x1 for line in group)
        cover = np.searchsorted(starts, places) - np.searchsorted(ends, places)
        beside = np.minimum(np.maximum.accumulate(cover), np.maximum.accumulate(cover[::-1])[::-1])
        crossings = np.where(beside > 0, cover / np.maximum(beside, 1), 1)
        for left, right in (it for it in known if box.x0 < it[0] and it[1] < box.x1):
            crossings[(left < places) & (places < right)] *= _MOST_CROSSINGS
        gutter = places[crossings.argmin()]
        sides = [line for line in group if line.x1 <= gutter], [line for line in group if line.x0 >= gutter]
        is_cut = crossings.min() <= _MOST_CROSSINGS and all(sides)
        yield from _between_gutters(sides[0] + sides[1], known) if is_cut else [box]


def _without_twins(columns: list[Box], rows: Sequence[Sequence[Line]]) -> list[Box]:
    """Short cells that are centred or ragged can miss each other, and make two columns that no row has both of."""
    kept = columns[:2]
    for column in columns[2:]:
        is_near = column.x0 - kept[-1].x1 < 3 * rows[0][0].size
        filled = (row for row in rows if any(0 < line.overlap(column) >= line.overlap(kept[-1]) for line in row))
        if is_near and not any(0 < it.overlap(kept[-1]) > it.overlap(column) for row in filled for it in row):
            column = around([kept.pop(), column])
        kept.append(column)
    return kept
