"""The horizontal lines that part a table's rows: drawn rules, dotted ones, and the edges of shaded cells."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from gridx.reading.pdf.page import Box, Line, Page, Rule, transformed

_THICKEST = 2.5
_WIDEST_BREAK = 3.5
_SHORTEST = 12
_SLACK = 0.6
_WHITE = 0.99
_RECENT_FILLS = 60


class _Fill(NamedTuple):
    box: Box
    colour: tuple[float, ...]


def row_rules(page: Page) -> list[Rule]:
    """From top to bottom, with collinear pieces joined and underlines left out."""
    levels: dict[int, list[Rule]] = defaultdict(list)
    for piece in _pieces(page):
        levels[round(piece.y0)].append(piece)
    rules = [rule for level in sorted(levels) for rule in _joined(levels[level]) if rule.x1 - rule.x0 >= _SHORTEST]
    return [rule for rule in rules if not _underlines(rule, page.lines)]


def _pieces(page: Page) -> Iterator[Rule]:
    fills: list[_Fill] = []
    for path in page.source.get_cdrawings():
        colour = path.get("fill" if path["type"] == "f" else "color") or ()
        for box in _boxes(path):
            x0, y0, x1, y1 = box = transformed(box, page.matrix)
            if x1 - x0 <= _THICKEST < y1 - y0 or (_is_white(colour) and not _is_on_shading(box, fills)):
                continue
            if y1 - y0 <= _THICKEST:
                yield Rule(x0, (y0 + y1) / 2, x1, (y0 + y1) / 2)
                continue
            fill = _Fill(box, path.get("fill") or ())
            # Word shades each line of a shaded cell again, in the cell's own colour.
            if path["type"] != "f" or not any(_hides(outer, fill) for outer in fills[-_RECENT_FILLS:]):
                fills.append(fill)
                yield from (Rule(x0, y0, x1, y0), Rule(x0, y1, x1, y1))


def _is_white(colour: tuple[float, ...]) -> bool:
    return min(colour, default=0) > _WHITE


def _is_on_shading(box: Box, fills: list[_Fill]) -> bool:
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    beneath = (it for it in fills if it.box[0] < x < it.box[2] and it.box[1] - _THICKEST < y < it.box[3] + _THICKEST)
    return any(fill.colour and not _is_white(fill.colour) for fill in beneath)


def _boxes(path: dict[str, Any]) -> Iterator[Box]:
    """A path's rectangles and level strokes."""
    _, top, _, bottom = path["rect"]
    if bottom - top <= _THICKEST and not any(shape in ("re", "l") for shape, *_ in path["items"]):
        yield path["rect"]
        return
    for shape, *points in path["items"]:
        if shape == "re":
            yield points[0]
        elif shape == "qu":
            xs, ys = zip(*points[0], strict=True)
            yield min(xs), min(ys), max(xs), max(ys)
        elif shape == "l" and min(abs(points[0][axis] - points[1][axis]) for axis in (0, 1)) < 1:
            yield (*points[0], *points[1])


def _hides(outer: _Fill, inner: _Fill) -> bool:
    (left, top, right, bottom), (x0, y0, x1, y1) = outer.box, inner.box
    return outer.colour == inner.colour and max(left - x0, top - y0, x1 - right, y1 - bottom) <= _SLACK


def _joined(pieces: list[Rule]) -> list[Rule]:
    rules: list[Rule] = []
    for piece in sorted(pieces):
        if rules and piece.x0 - rules[-1].x1 <= _WIDEST_BREAK:
            rules[-1] = rules[-1]._replace(x1=max(rules[-1].x1, piece.x1))
        else:
            rules.append(piece)
    return rules


def _underlines(rule: Rule, lines: Sequence[Line]) -> bool:
    return any(
        line.y < rule.y0 < line.y1 + 0.15 * line.size and line.x0 - 1.5 < rule.x0 and rule.x1 < line.x1 + line.size / 2
        for line in lines
    )
