"""The lines that are drawn on a page: strokes, thin bars, and the edges of boxes and shaded cells."""

from collections.abc import Iterator

from gridx.reading.pdf.geometry import Corners, Frame
from gridx.reading.pdf.glyphs import Raw
from gridx.reading.pdf.page import Rule

# Points. MuPDF pads a stroke by its width on each side.
_THICKEST_BAR, _THICKEST_STROKE = 2.5, 6
_SLACK = 0.6
_RECENT_FILLS = 60
_WHITE = 0xFCFCFC


def drawn_rules(shapes: list[Raw], frame: Frame) -> Iterator[Rule]:
    shaded: list[tuple[Corners, int]] = []
    for shape in shapes:
        x0, y0, x1, y1 = box = frame.turned(shape["bbox"])
        colour, thickest = shape["color"], _THICKEST_STROKE if shape["stroked"] else _THICKEST_BAR
        x, y, is_thin = (x0 + x1) / 2, (y0 + y1) / 2, min(y1 - y0, x1 - x0) <= thickest
        # A long shape that is no rectangle is most often a cell with round corners.
        if not (is_thin or shape["isrect"] or (x1 - x0 > 2 * (y1 - y0) and not shape["stroked"])):
            continue
        is_white = colour & _WHITE == _WHITE
        shows = not is_white or any(_holds(it, (x, y, x, y), _THICKEST_BAR) for it, _ in shaded)
        if is_thin:
            yield Rule((x0, y, x1, y) if y1 - y0 <= x1 - x0 else (x, y0, x, y1), shows)
        # Word shades each line of a shaded cell again, in the cell's own colour.
        elif shape["stroked"] or not any(colour == it[1] and _holds(it[0], box) for it in shaded[-_RECENT_FILLS:]):
            shaded += [] if shape["stroked"] or is_white else [(box, colour)]
            edges = (x0, y0, x1, y0), (x0, y1, x1, y1), (x0, y0, x0, y1), (x1, y0, x1, y1)
            yield from (Rule(edge, shows) for edge in edges)


def _holds(outer: Corners, inner: Corners, slack: float = _SLACK) -> bool:
    x0, y0, x1, y1 = inner
    return outer[0] - slack <= x0 and outer[1] - slack <= y0 and x1 <= outer[2] + slack and y1 <= outer[3] + slack
