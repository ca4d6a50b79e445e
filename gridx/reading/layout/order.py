"""Reading order, by cutting the page at its gutters and gaps."""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple, TypeVar

from gridx.reading.pdf.page import Boxed, overlap, vertical_overlap

Item = TypeVar("Item", bound=Boxed)

# Multiples of the body size.
_PAUSE = 2.2
_OVERHANG = 0.4
# How far down the page to look for the next item.
_WINDOW = 60


class _Unit(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float
    position: int


def in_reading_order(items: Sequence[Item], size: float) -> list[Item]:
    """`size` is that of the body text."""
    units = [_unit(position, items, size) for position in range(len(items))]
    return [items[unit.position] for unit in _ordered(units, size)]


def _unit(position: int, items: Sequence[Boxed], size: float) -> _Unit:
    """An item's box. A short heading counts as wide as the text under it, so that no gutter parts the two."""
    item = items[position]
    right = item.x1
    if item.y1 - item.y0 < 2.5 * size:
        under = (other for other in items if 0 <= other.y0 - item.y1 < 1.5 * size and abs(other.x0 - item.x0) < size)
        right = max(right, next(under, item).x1)
        if right > item.x1 and any(item.x1 < other.x0 < right and vertical_overlap(item, other) > 0 for other in items):
            right = item.x1
    return _Unit(item.x0, item.y0, right, item.y1, position)


def _ordered(items: Sequence[Item], size: float) -> list[Item]:
    if len(items) < 2:
        return list(items)
    strips = _strips(items, size)
    for cut in (_bands, _at_pause, _at_first_gutter):
        if len(parts := cut(strips, size)) > 1:
            return [item for part in parts for item in _ordered(part, size)]
    return _leftmost_first(items)


def _at_pause(strips: list[list[Item]], size: float) -> list[list[Item]]:
    """Columns that all pause at one height, and start afresh below."""
    for at, (above, below) in enumerate(pairwise(strips), 1):
        if min(item.y0 for item in below) - max(item.y1 for item in above) > _PAUSE * size:
            parts = [list(chain(*strips[:at])), list(chain(*strips[at:]))]
            if all(len(_columns(part, size)) > 1 for part in parts):
                return parts
    return []


def _at_first_gutter(strips: list[list[Item]], size: float) -> list[list[Item]]:
    """Only the first, since the other columns may share a band that the first does not."""
    first, *others = _columns(list(chain(*strips)), size)
    return [first, list(chain(*others))] if others else []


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
    for strip in strips[1:]:
        band = bands[-1]
        if len(_columns(band + strip, size)) > 1 and (
            len(_columns(band, size)) > 1 or _starts_on_the_right(band, strip)
        ):
            band += strip
        else:
            bands.append(list(strip))
    return bands


def _starts_on_the_right(band: Sequence[Boxed], strip: Sequence[Boxed]) -> bool:
    """A column on the right may start higher than the one on its left, and still come second."""
    return min(item.x0 for item in band) > min(item.x1 for item in strip)
