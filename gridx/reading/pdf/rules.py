"""The lines that are drawn on a page: strokes, thin bars, and the edges of boxes and shaded cells."""

from collections.abc import Iterator
from typing import Any

from gridx.reading.pdf.page import Box, Frame, Rule

# Points. MuPDF pads a stroke by its width on each side.
_THICKEST_BAR, _THICKEST_STROKE = 2.5, 6
_SLACK = 0.6
_RECENT_FILLS = 60
_WHITE = 0xFCFCFC


def drawn_rules(shapes: list[dict[str, Any]], frame: Frame) -> Iterator[Rule]:
    shaded: list[tuple[Box, int]] = []
    for shape in shapes:
        x0, y0, x1, y1 = box = frame.turned(shape["bbox"])
        colour, thickest = shape["color"], _THICKEST_STROKE if shape["stroked"] else _THICKEST_BAR
        is_thin = y1 - y0 <= thickest or x1 - x0 <= thickest
        # A long shape that is no rectangle is most often a cell with round corners.
        is_box = shape["isrect"] or (x1 - x0 > 2 * (y1 - y0) and not shape["stroked"])
        if not (is_thin or is_box):
            continue
        shows = colour & _WHITE != _WHITE or _is_on_shading(box, shaded)
        if y1 - y0 <= thickest and y1 - y0 <= x1 - x0:
            yield Rule(x0, (y0 + y1) / 2, x1, (y0 + y1) / 2, shows)
        elif is_thin:
            yield Rule((x0 + x1) / 2, y0, (x0 + x1) / 2, y1, shows)
        elif shape["stroked"] or not _is_repainted(box, colour, shaded):
            shaded += [] if shape["stroked"] or colour & _WHITE == _WHITE else [(box, colour)]
            yield from (Rule(x0, y0, x1, y0, shows), Rule(x0, y1, x1, y1, shows))
            yield from (Rule(x0, y0, x0, y1, shows), Rule(x1, y0, x1, y1, shows))


def _is_on_shading(box: Box, shaded: list[tuple[Box, int]]) -> bool:
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    return any(
        x0 - _THICKEST_BAR < x < x1 and y0 - _THICKEST_BAR < y < y1 + _THICKEST_BAR for (x0, y0, x1, y1), _ in shaded
    )


def _is_repainted(box: Box, colour: int, shaded: list[tuple[Box, int]]) -> bool:
    """Word shades each line of a shaded cell again, in the cell's own colour."""
    x0, y0, x1, y1 = box[0] + _SLACK, box[1] + _SLACK, box[2] - _SLACK, box[3] - _SLACK
    for (left, top, right, bottom), beneath in shaded[-_RECENT_FILLS:]:
        if beneath == colour and left <= x0 and top <= y0 and x1 <= right and y1 <= bottom:
            return True
    return False
