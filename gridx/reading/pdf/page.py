"""The page model: lines of styled text with their boxes, which every other step of reading works from.

Coordinates are in points from the top left of the page as a person would hold it to read it. That is the page as
displayed, unless most of its text runs sideways; `Page.displayed` maps a box back.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, Protocol

from gridx.records import Half

Box = tuple[float, float, float, float]
Fault = Literal["picture", "garbled", "undecodable"]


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
    turn: int | None = 0
    """Degrees by which it runs sideways, and none if askew. The x0 and x1 of its runs are then measured along it."""
    block: int = 0
    """MuPDF's block number, which follows the order of the file."""
    furniture: bool = False
    """Whether it is a running header, footer, page number or navigation."""
    text: str = field(init=False)
    """Without superscripts, so that a footnote mark never fuses with a number."""
    style: Style = field(init=False)
    """The style of most of its characters."""
    size: float = field(init=False)
    width: float = field(init=False)
    x: float = field(init=False)
    y: float = field(init=False)
    """With `x`, the middle."""

    def __post_init__(self) -> None:
        level = self.runs if len(self.runs) == 1 else [run for run in self.runs if not run.superscript] or self.runs
        self.text = " ".join("".join([run.text for run in level]).split())
        self.style = main_style(level)
        self.size, self.width = self.style.size, self.x1 - self.x0
        self.x, self.y = (self.x0 + self.x1) / 2, (self.y0 + self.y1) / 2

    @property
    def bold(self) -> bool:
        return self.style.bold

    @property
    def upright(self) -> bool:
        return self.turn == 0

    def part(self, text: str, x0: float, x1: float, *, lower: float = 0) -> "Line":
        return Line([Run(text, x0, x1, self.style)], x0, self.y0 + lower, x1, self.y1 + lower, block=self.block)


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
    is_visible: bool = True
    """A white cell on white paper still shows that its maker meant a table."""


class Link(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float
    pdf_page: int | None
    """Where an internal link leads (1-based); none for a link out of the file."""
    uri: str | None


class Frame(NamedTuple):
    """A page of this displayed size, turned clockwise so that some of its text is upright."""

    width: float
    height: float
    turn: int = 0

    def turned(self, box: Box) -> Box:
        x0, y0, x1, y1 = box
        match self.turn:
            case 90:
                return self.height - y1, x0, self.height - y0, x1
            case 180:
                return self.width - x1, self.height - y1, self.width - x0, self.height - y0
            case 270:
                return y0, self.width - x1, y1, self.width - x0
        return box

    def displayed(self, box: Box) -> Box:
        if not self.turn:
            return box
        _, _, width, height = self.turned((0, 0, self.width, self.height))
        return Frame(width, height, 360 - self.turn).turned(box)


class Source(Protocol):
    """What few pages need, so is read on demand while the PDF is open. Boxes are as displayed."""

    def links(self) -> list[Link]: ...
    def words(self) -> list[Word]: ...


@dataclass(eq=False)
class Page:
    number: int
    """1-based."""
    frame: Frame
    lines: list[Line]
    """In the order of the file."""
    rules: list[Rule]
    source: Source
    label: str = ""
    """What the PDF calls it, such as "iv"."""
    fault: Fault | None = None
    """Why some or all of its text is missing."""

    def __post_init__(self) -> None:
        _, _, self.width, self.height = self.frame.turned((0, 0, self.frame.width, self.frame.height))

    def half(self, item: Boxed) -> Half:
        return "left" if item.x0 + item.x1 < self.width else "right"

    def displayed(self, box: Box) -> Box:
        """The box on the page as a viewer displays it."""
        x0, y0, x1, y1 = self.frame.displayed(box)
        return round(x0, 1), round(y0, 1), round(x1, 1), round(y1, 1)

    def turned(self, turn: int, lines: Iterable[Line]) -> "Page":
        """The page turned so that these sideways lines are upright, and with no others."""
        frame = self.frame._replace(turn=(self.frame.turn + turn) % 360)
        move = Frame(self.width, self.height, turn).turned
        upright = [Line(it.runs, *move((it.x0, it.y0, it.x1, it.y1)), block=it.block) for it in lines]
        return Page(self.number, frame, upright, [Rule(*move(it[:4]), it.is_visible) for it in self.rules], self.source)

    @cached_property
    def words(self) -> list[Word]:
        return [Word(*self.frame.turned(word[:4]), word.text) for word in self.source.words()]

    @cached_property
    def links(self) -> list[Link]:
        return [Link(*self.frame.turned(link[:4]), link.pdf_page, link.uri) for link in self.source.links()]


def main_style(runs: Sequence[Run]) -> Style:
    if len(runs) == 1:
        return runs[0].style
    lengths: dict[Style, int] = defaultdict(int)
    for run in runs:
        lengths[run.style] += len(run.text.strip())
    return max(lengths, key=lengths.__getitem__)


def bounds(items: Iterable[Boxed]) -> Box:
    boxes = [(item.x0, item.y0, item.x1, item.y1) for item in items]
    if len(boxes) == 1:
        return boxes[0]
    x0, y0, x1, y1 = zip(*boxes, strict=True)
    return min(x0), min(y0), max(x1), max(y1)


def overlap(first: Boxed, second: Boxed) -> float:
    """The width that two boxes share; negative for the gap between them. Called too often for min and max."""
    return (first.x1 if first.x1 < second.x1 else second.x1) - (first.x0 if first.x0 > second.x0 else second.x0)


def vertical_overlap(first: Boxed, second: Boxed) -> float:
    return (first.y1 if first.y1 < second.y1 else second.y1) - (first.y0 if first.y0 > second.y0 else second.y0)


def distance(first: Boxed, second: Boxed) -> float:
    return max(-overlap(first, second), 0) + max(-vertical_overlap(first, second), 0)
