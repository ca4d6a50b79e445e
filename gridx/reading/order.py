"""Reading order, by cutting the page at its gutters and gaps."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeVar

from gridx.reading.pages import Boxed, overlap

Item = TypeVar("Item", bound=Boxed)

# Multiples of the body size. Columns that all pause for longer than this start afresh below.
_BAND_GAP = 2.2
_OVERHANG = 0.2
# A map can hold thousands of labels.
_WINDOW = 60


def in_reading_order(items: Sequence[Item], size: float) -> list[Item]:
    if len(items) < 2:
        return list(items)
    strips = _strips(items, size)
    parts = _bands(strips, size)
    if len(parts) == 1:
        parts = _columns(items, size)
        if len(parts) > 2:
            # Only the first gutter is cut: the other columns may share a band that the first does not.
            parts = [parts[0], [item for column in parts[1:] for item in column]]
    if len(parts) == 1:
        return _leftmost_first(items)
    return [item for part in parts for item in in_reading_order(part, size)]


def _leftmost_first(items: Sequence[Item]) -> list[Item]:
    """Where nothing can be cut: always the leftmost item that has nothing unread above it."""
    unread, ordered = sorted(items, key=lambda item: item.y0), []
    while unread:
        window = unread[:_WINDOW]
        free = [item for at, item in enumerate(window) if not any(overlap(item, other) > 0 for other in window[:at])]
        ordered.append(min(free, key=lambda item: item.x0))
        unread.remove(ordered[-1])
    return ordered


def _strips(items: Sequence[Item], size: float) -> list[list[Item]]:
    return _cut([(item.y0, item.y1, item) for item in items], size)


def _columns(items: Sequence[Item], size: float) -> list[list[Item]]:
    return _cut([(item.x0, item.x1, item) for item in items], size)


def _cut(extents: list[tuple[float, float, Item]], size: float) -> list[list[Item]]:
    groups: list[list[Item]] = []
    reach = float("-inf")
    for start, end, item in sorted(extents, key=lambda extent: extent[0]):
        if start > reach - _OVERHANG * size:
            groups.append([])
        groups[-1].append(item)
        reach = max(reach, end)
    return groups


def _bands(strips: list[list[Item]], size: float) -> list[list[Item]]:
    """Strips joined again where they share a gutter, since paragraphs in two columns often end level by chance."""
    bands = [list(strips[0])]
    for above, strip in pairwise(strips):
        gap = min(item.y0 for item in strip) - max(item.y1 for item in above)
        before, together = len(_columns(bands[-1], size)), len(_columns(bands[-1] + strip, size))
        if gap < _BAND_GAP * size and together > 1 and (before > 1 or _starts_on_the_right(bands[-1], strip)):
            bands[-1] += strip
        else:
            bands.append(list(strip))
    return bands


def _starts_on_the_right(band: Sequence[Boxed], strip: Sequence[Boxed]) -> bool:
    """A column on the right may start higher than the one on its left, and still come second."""
    return min(item.x0 for item in band) > min(item.x1 for item in strip)
