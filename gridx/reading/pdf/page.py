"""The page model: lines of styled text with their boxes, which every other step of reading works from.

Coordinates are in points from the top left of the page as a person would hold it to read it. That is the page as
displayed, unless most of its text runs sideways; `Page.displayed` maps a box back.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

import pymupdf

from gridx.records import Half

Box = tuple[float, float, float, float]

_RULE_THICKNESS = 2.5
_SHORTEST_RULE = 6


class Boxed(Protocol):
    @property
    def x0(self) -> float: ...
    @property
    def y0(self) -> float: ...
    @property
    def x1(self) -> float: ...
    @property
    def y1(self) -> float: ...


class Style(NamedTuple):
    size: float
    bold: bool
    font: str
    color: int

    @property
    def is_from_ocr(self) -> bool:
        """Tesseract's sizes and baselines are estimates."""
        return self.font == "GlyphLessFont"


@dataclass(slots=True)
class Run:
    """Characters in one style."""

    text: str
    x0: float
    x1: float
    style: Style
    superscript: bool = False


@dataclass(slots=True, eq=False)
class Line:
    """Runs on one baseline with no wide gap between them. Cells of a table row are separate lines."""

    runs: list[Run]
    x0: float
    y0: float
    x1: float
    y1: float
    upright: bool = True
    """False for text that runs sideways or askew; its runs then have no meaningful x0 and x1."""
    block: int = 0
    """MuPDF's block number, which follows the order of the file."""
    furniture: bool = False
    """Whether it is a running header, footer, page number or navigation."""
    text: str = field(init=False)
    """Without superscripts, so that a footnote mark never fuses with a number."""
    style: Style = field(init=False)
    """The style of most of its characters."""
    size: float = field(init=False)
    y: float = field(init=False)
    """The middle, from top to bottom."""

    def __post_init__(self) -> None:
        level = [run for run in self.runs if not run.superscript] or self.runs
        self.text = " ".join("".join(run.text for run in level).split())
        self.style = level[0].style if len(level) == 1 else main_style(level)
        self.size, self.y = self.style.size, (self.y0 + self.y1) / 2

    @property
    def bold(self) -> bool:
        return self.style.bold

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def x(self) -> float:
        """The middle, from left to right."""
        return (self.x0 + self.x1) / 2


class LinesByHeight:
    """Finds the lines near a height without a scan of the page."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self.lines = sorted(lines, key=lambda line: line.y)
        self._heights = [line.y for line in self.lines]

    def between(self, top: float, bottom: float) -> list[Line]:
        return self.lines[bisect_left(self._heights, top) : bisect_right(self._heights, bottom)]

    def beside(self, line: Line) -> list[Line]:
        """The other lines of its row."""
        reach = 0.45 * line.size
        return [other for other in self.between(line.y - reach, line.y + reach) if other is not line]


class Word(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float
    text: str


class Rule(NamedTuple):
    """A drawn line or an edge of a drawn rectangle: y0 == y1 when horizontal, x0 == x1 when vertical."""

    x0: float
    y0: float
    x1: float
    y1: float


class Link(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float
    pdf_page: int | None
    """Where an internal link leads (1-based); none for a link out of the file."""
    point: tuple[float, float] | None
    uri: str | None


@dataclass(eq=False)
class Page:
    """`links`, `rules` and `words` are read on first use, and only while the PDF is open."""

    number: int
    """1-based."""
    width: float
    height: float
    lines: list[Line]
    """In the order of the file."""
    source: pymupdf.Page
    matrix: pymupdf.Matrix
    """From MuPDF's coordinates to this page's."""

    def half(self, item: Boxed) -> Half:
        return "left" if item.x0 + item.x1 < self.width else "right"

    def displayed(self, box: Box) -> Box:
        """The box on the page as a viewer displays it."""
        x0, y0, x1, y1 = transformed(box, self._to_display)
        return round(x0, 1), round(y0, 1), round(x1, 1), round(y1, 1)

    @cached_property
    def _to_display(self) -> pymupdf.Matrix:
        return ~self.matrix * self.source.rotation_matrix

    @cached_property
    def words(self) -> list[Word]:
        words = self.source.get_text("words", flags=pymupdf.TEXT_MEDIABOX_CLIP)
        return [Word(*transformed(word[:4], self.matrix), word[4]) for word in words]

    @cached_property
    def links(self) -> list[Link]:
        # Links, unlike text, come in displayed coordinates.
        matrix = self.source.derotation_matrix * self.matrix
        return [_link(link, matrix) for link in self.source.get_links()]

    @cached_property
    def rules(self) -> list[Rule]:
        rules = []
        for path in self.source.get_cdrawings():
            for shape, *points in path["items"]:
                if shape in ("l", "re"):
                    box = points[0] if shape == "re" else (*points[0], *points[1])
                    rules += _rules(*transformed(box, self.matrix), is_rectangle=shape == "re")
        return rules


def main_style(runs: Iterable[Run]) -> Style:
    lengths: dict[Style, int] = defaultdict(int)
    for run in runs:
        lengths[run.style] += len(run.text.strip())
    return max(lengths, key=lengths.__getitem__)


def bounds(items: Iterable[Boxed]) -> Box:
    x0, y0, x1, y1 = zip(*((item.x0, item.y0, item.x1, item.y1) for item in items), strict=True)
    return min(x0), min(y0), max(x1), max(y1)


def overlap(first: Boxed, second: Boxed) -> float:
    """The width that two boxes share; negative for the gap between them."""
    return min(first.x1, second.x1) - max(first.x0, second.x0)


def vertical_overlap(first: Boxed, second: Boxed) -> float:
    return min(first.y1, second.y1) - max(first.y0, second.y0)


def distance(first: Boxed, second: Boxed) -> float:
    return max(-overlap(first, second), 0) + max(-vertical_overlap(first, second), 0)


def transformed(box: Box, matrix: pymupdf.Matrix) -> Box:
    """The box under a quarter-turn matrix; many times faster than pymupdf.Rect."""
    left, top, right, bottom = box
    x0, x1 = left * matrix.a + top * matrix.c + matrix.e, right * matrix.a + bottom * matrix.c + matrix.e
    y0, y1 = left * matrix.b + top * matrix.d + matrix.f, right * matrix.b + bottom * matrix.d + matrix.f
    return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def _link(link: dict, matrix: pymupdf.Matrix) -> Link:
    target, point = link.get("page"), link.get("to")
    is_internal = link["kind"] in (pymupdf.LINK_GOTO, pymupdf.LINK_NAMED) and isinstance(target, int) and target >= 0
    return Link(
        *transformed(tuple(link["from"]), matrix),
        pdf_page=link["page"] + 1 if is_internal else None,
        point=(point.x, point.y) if is_internal and point is not None else None,
        uri=link.get("uri") or link.get("file"),
    )


def _rules(x0: float, y0: float, x1: float, y1: float, *, is_rectangle: bool) -> list[Rule]:
    width, height = x1 - x0, y1 - y0
    if max(width, height) < _SHORTEST_RULE:
        return []
    if height <= _RULE_THICKNESS:
        return [Rule(x0, (y0 + y1) / 2, x1, (y0 + y1) / 2)]
    if width <= _RULE_THICKNESS:
        return [Rule((x0 + x1) / 2, y0, (x0 + x1) / 2, y1)]
    if is_rectangle:
        return [Rule(x0, y0, x1, y0), Rule(x0, y1, x1, y1), Rule(x0, y0, x0, y1), Rule(x1, y0, x1, y1)]
    return []
