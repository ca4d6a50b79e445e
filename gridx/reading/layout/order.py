"""Reading order, by cutting the page at its gutters and gaps."""

from collections.abc import Sequence
from itertools import chain, pairwise

from gridx.reading.pdf.geometry import AnyBox, Box, columns_of, strips_of

# Multiples of the body size.
_PAUSE, _OVERHANG = 2.2, 0.4
# How far down the page to look for the next item.
_WINDOW = 60


def in_reading_order(items: Sequence[AnyBox], size: float) -> list[AnyBox]:
    """`size` is that of the body text."""
    widened = {_widened(item, items, size): item for item in items}
    return [widened[box] for box in _ordered(list(widened), size)]


def _widened(item: Box, items: Sequence[Box], size: float) -> Box:
    """A short heading counts as wide as the text under it, so that no gutter parts the two."""
    under = (other for other in items if 0 <= other.y0 - item.y1 < 1.5 * size and abs(other.x0 - item.x0) < size)
    right = next(under, item).x1 if item.y1 - item.y0 < 2.5 * size else item.x1
    if right <= item.x1 or any(item.x1 < other.x0 < right and item.vertical_overlap(other) > 0 for other in items):
        return item
    return Box(item.x0, item.y0, right, item.y1)


def _ordered(items: list[Box], size: float) -> list[Box]:
    if len(items) < 2:
        return items
    strips = strips_of(items, _OVERHANG * size)
    for cut in (_bands, _at_pause, _at_first_gutter):
        if len(parts := cut(strips, size)) > 1:
            return [item for part in parts for item in _ordered(part, size)]
    # Where nothing can be cut: always the leftmost item that has nothing unread above it.
    unread, ordered = sorted(items, key=lambda item: item.y0), []
    while window := unread[:_WINDOW]:
        free = [item for at, item in enumerate(window) if not any(item.overlap(other) > 0 for other in window[:at])]
        ordered.append(min(free, key=lambda item: item.x0))
        unread.remove(ordered[-1])
    return ordered


def _bands(strips: list[list[Box]], size: float) -> list[list[Box]]:
    """Strips joined again where they share a gutter, since paragraphs in two columns often end level by chance."""
    bands = [list(strips[0])]
    for strip in strips[1:]:
        # A column on the right may start higher than the one on its left, and still come second.
        is_on_the_right = min(item.x0 for item in bands[-1]) > min(item.x1 for item in strip)
        if _has_gutter(bands[-1] + strip, size) and (is_on_the_right or _has_gutter(bands[-1], size)):
            bands[-1] += strip
        else:
            bands.append(list(strip))
    return bands


def _at_pause(strips: list[list[Box]], size: float) -> list[list[Box]]:
    """Columns that all pause at one height, and start afresh below."""
    for at, (above, below) in enumerate(pairwise(strips), 1):
        if min(item.y0 for item in below) - max(item.y1 for item in above) > _PAUSE * size:
            parts = [list(chain(*strips[:at])), list(chain(*strips[at:]))]
            if all(_has_gutter(part, size) for part in parts):
                return parts
    return []


def _at_first_gutter(strips: list[list[Box]], size: float) -> list[list[Box]]:
    """Only the first, since the other columns may share a band that the first does not."""
    first, *others = columns_of(chain(*strips), _OVERHANG * size)
    return [first, list(chain(*others))] if others else []


def _has_gutter(items: list[Box], size: float) -> bool:
    return len(columns_of(items, _OVERHANG * size)) > 1
