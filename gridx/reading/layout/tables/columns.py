"""Where a table's columns are, from the gutters between their text."""

from collections.abc import Iterator, Sequence

import numpy as np

from gridx.reading.pdf.page import Line

Extent = tuple[float, float]

_STEPS_PER_POINT = 2
_MOST_CROSSINGS = 0.3
"""Of a gutter, as a share of the lines in the emptier column beside it."""


def column_extents(lines: list[Line]) -> Iterator[Extent]:
    """Cuts at the cleanest gutter, and again on each side of it."""
    left, right = min(line.x0 for line in lines), max(line.x1 for line in lines)
    cover = np.zeros(int((right - left) * _STEPS_PER_POINT) + 2)
    for line in lines:
        cover[int((line.x0 - left) * _STEPS_PER_POINT) : int((line.x1 - left) * _STEPS_PER_POINT) + 1] += 1
    beside = np.minimum(np.maximum.accumulate(cover), np.maximum.accumulate(cover[::-1])[::-1])
    crossings = np.where(beside > 0, cover / np.maximum(beside, 1), 1)
    gutter = left + (int(crossings.argmin()) + 0.5) / _STEPS_PER_POINT
    sides = [line for line in lines if line.x1 <= gutter], [line for line in lines if line.x0 >= gutter]
    if crossings.min() > _MOST_CROSSINGS or not all(sides):
        yield left, right
        return
    for side in sides:
        yield from column_extents(side)


def column_at(line: Line, columns: Sequence[Extent]) -> int:
    shared = [min(line.x1, right) - max(line.x0, left) for left, right in columns]
    return next((at for at, width in enumerate(shared) if width > line.size), shared.index(max(shared)))
