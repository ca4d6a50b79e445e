"""The page model: lines of styled text with their boxes, which every other step of reading works from.

Boxes are on the page as a person would hold it to read it. That is the page as displayed, unless most of its text runs
sideways; `Page.displayed` maps a box back.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import pymupdf

from gridx.reading.pdf.characters import decoded
from gridx.reading.pdf.geometry import Box, Corners, Frame
from gridx.records import Half

TEXT_FLAGS = pymupdf.TEXT_CLIP | pymupdf.TEXT_PRESERVE_LIGATURES
OCR_FONT = "GlyphLessFont"
"""Tesseract's, whose sizes and baselines are estimates."""


class Style(NamedTuple):
    size: float
    bold: bool
    font: str
    color: int


class Run(NamedTuple):
    """Characters in one style."""

    text: str
    style: Style
    superscript: bool = False


class Line(Box):
    """Runs on one baseline with no wide gap between them. Cells of a table row are separate lines."""

    furniture = False
    """Whether it is a running header, footer, page number or navigation."""

    def __init__(self, runs: list[Run], corners: Corners, block: int, turn: int | None = 0) -> None:
        """`block` follows the order of the file. It runs sideways by `turn` degrees, which is none if it is askew."""
        super().__init__(*corners)
        self.runs, self.block, self.turn, self.upright = runs, block, turn, turn == 0
        # A footnote mark must never fuse with a number.
        level = runs if len(runs) == 1 else [run for run in runs if not run.superscript] or runs
        self.text = " ".join("".join([run.text for run in level]).split())
        self.style = main_style(level)
        self.size, self.bold = self.style.size, self.style.bold

    def moved(self, text: str, x0: float, x1: float, lower: float = 0) -> "Line":
        return Line([Run(text, self.style)], (x0, self.y0 + lower, x1, self.y1 + lower), self.block)

    def part(self, start: int, end: int) -> "Line":
        """These characters, placed as if all were of one width, as digits are."""
        step = self.width / len(self.text)
        return self.moved(self.text[start:end], self.x0 + step * start, self.x0 + step * end)


class Rule(Box):
    """A drawn line or an edge of a drawn rectangle: y0 == y1 when horizontal, x0 == x1 when vertical."""

    def __init__(self, corners: Corners, is_visible: bool) -> None:
        """A white cell on white paper still shows that its maker meant a table."""
        super().__init__(*corners)
        self.is_visible = is_visible


class Link(NamedTuple):
    box: Box
    pdf_page: int | None
    """Where it leads in the file, if it does."""
    uri: str | None

    def covers(self, line: Line) -> bool:
        return self.box.y0 < line.y < self.box.y1 and self.box.overlap(line) > 0


class Page:
    label = ""
    """What the PDF calls it, such as "iv"."""
    fault: Literal["picture", "garbled", "undecodable"] | None = None
    """Why some or all of its text is missing."""

    def __init__(self, source: pymupdf.Page, frame: Frame, lines: list[Line], rules: list[Rule]) -> None:
        """`lines` are in the order of the file. Words and links, which few pages need, are read on demand."""
        self._source, self.number = source, source.number + 1
        self.frame, self.lines, self.rules = frame, lines, rules
        _, _, self.width, self.height = frame.turned((0, 0, frame.width, frame.height))

    def half(self, box: Box) -> Half:
        return "left" if box.x < self.width / 2 else "right"

    def displayed(self, box: Box) -> Corners:
        x0, y0, x1, y1 = self.frame.displayed(box.corners)
        return round(x0, 1), round(y0, 1), round(x1, 1), round(y1, 1)

    def turned(self, turn: int, lines: Iterable[Line]) -> "Page":
        """The page turned so that these sideways lines are upright, and with no others."""
        frame = self.frame._replace(turn=(self.frame.turn + turn) % 360)
        move = Frame(self.width, self.height, turn).turned
        upright = [Line(line.runs, move(line.corners), line.block) for line in lines]
        return Page(self._source, frame, upright, [Rule(move(rule.corners), rule.is_visible) for rule in self.rules])

    def words_of(self, line: Line) -> list[Line]:
        """Each in its exact place. They follow one another in the file, though not always on one baseline."""
        words: list[tuple[str, Box]] = []
        for text, box in self._words:
            is_near = abs(box.y - line.y) < line.size and box.x0 < line.x1
            if words and not (is_near and box.x0 > words[-1][1].x0):
                break
            if words or (is_near and abs(box.x0 - line.x0) < line.size and line.text.startswith(text[:3])):
                words.append((text, box))
        level = min((box for _, box in words), key=lambda box: abs(box.y - line.y), default=line).y1
        return [line.moved(text, box.x0, box.x1, box.y1 - level) for text, box in words if text.strip()]

    @cached_property
    def _words(self) -> list[tuple[str, Box]]:
        text = pymupdf.TextPage(self._source.get_displaylist(annots=False).get_textpage(TEXT_FLAGS))
        return [(decoded(word[4], ""), Box(*self.frame.turned(word[:4]))) for word in text.extractWORDS()]

    @cached_property
    def links(self) -> list[Link]:
        links = []
        for link in self._source.get_links():
            is_internal = link["kind"] in (pymupdf.LINK_GOTO, pymupdf.LINK_NAMED) and isinstance(link.get("page"), int)
            target = link["page"] + 1 if is_internal and link["page"] >= 0 else None
            links.append(Link(Box(*self.frame.turned(link["from"])), target, link.get("uri") or link.get("file")))
        return links


def main_style(runs: Sequence[Run]) -> Style:
    """That of most of the characters."""
    if len(runs) == 1:
        return runs[0].style
    lengths: dict[Style, int] = defaultdict(int)
    for run in runs:
        lengths[run.style] += len(run.text.strip())
    return max(lengths, key=lengths.__getitem__)
