"""The lines that hold an index's codes, and the tables side by side that they belong to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from gridx.reading.content_index.cell_text import cites_pages
from gridx.reading.content_index.headers import names_location
from gridx.reading.layout.lines import are_level
from gridx.reading.pdf.page import Line
from gridx.reading.vocabulary import codes
from gridx.reading.vocabulary.codes import DASH, Cited

_INDENT = 10
_NARROWEST_TABLE = 150
_SURE_COLUMN = 5

_MAY_HOLD_CODE = re.compile(rf"\d ?(?:{DASH}|[._]) ?\d|[A-Z][A-Z4] ?{DASH}? ?\d|DMA")
_CUT_CODE = re.compile(rf"(?:GRI )?(?:[1-4]\d\d|G4) ?{DASH}")
_NUMBERS_ONLY = re.compile(rf"(?:[\d,; ]|{DASH})+")
_OPENS_WITH_STANDARD = re.compile(r"GRI ?\d{1,3}\b")


@dataclass(eq=False)
class Anchor:
    line: Line
    cited: Cited

    @property
    def y(self) -> float:
        return self.line.y

    @property
    def leads(self) -> bool:
        return self.cited.start == 0

    def shorten(self, line: Line) -> None:
        """Takes the first part of its line, when the rest turns out to be another cell."""
        self.line = line
        self.cited = codes.leading_codes(line.text) or codes.inner_codes(line.text) or self.cited._replace(title="")


CodeColumn = list[Anchor]


def disclosure_anchors(lines: Sequence[Line]) -> list[Anchor]:
    anchors = []
    for line in lines:
        text = line.text + _rest_of_code(line, lines) if _CUT_CODE.fullmatch(line.text) else line.text
        if _MAY_HOLD_CODE.search(text) and (cited := codes.leading_codes(text) or codes.inner_codes(text)):
            anchors.append(Anchor(line, cited))
    return anchors


def standard_anchors(lines: Sequence[Line]) -> list[Anchor]:
    """For an index that stops at whole standards."""
    named = (line for line in lines if not line.text.isdecimal())
    return [Anchor(line, cited) for line in named if (cited := codes.leading_standard(line.text))]


def code_columns(anchors: list[Anchor], lines: Sequence[Line]) -> list[CodeColumn]:
    """Anchors that line up, the most convincing column first."""
    aligned: list[CodeColumn] = []
    for anchor in sorted(anchors, key=lambda anchor: (not anchor.leads, anchor.line.x0)):
        if not anchor.leads and _joins_fused(anchor, aligned):
            continue
        home = next((column for column in aligned if any(_line_up(anchor.line, it.line) for it in column)), None)
        if home is None:
            aligned.append([anchor])
        else:
            home.append(anchor)
    columns = [_completed(column, lines) for column in aligned if not _holds_pages(column, lines)]
    return sorted(columns, key=_weight, reverse=True)


def side_by_side(columns: list[CodeColumn], lines: Sequence[Line], width: float) -> list[list[CodeColumn]]:
    """The code columns of each table, from left to right. Columns of mere cross-references are dropped."""
    panels = [[columns[0]]]
    for column in columns[1:]:
        nearest = min(panels, key=lambda panel: abs(left_edge(panel[0]) - left_edge(column)))
        if _is_beside(column, nearest[0], lines, width):
            panels.append([column])
        elif _shares_table(column, nearest):
            nearest.append(column)
    return sorted(panels, key=lambda panel: left_edge(panel[0]))


def left_edge(column: CodeColumn) -> float:
    return median(anchor.line.x0 for anchor in column)


def are_stacked(first: CodeColumn, second: CodeColumn) -> bool:
    return first[-1].y < second[0].y or second[-1].y < first[0].y


def _rest_of_code(line: Line, lines: Sequence[Line]) -> str:
    """A narrow column wraps "102-" and "10"."""
    below = (it for it in lines if 0 < it.y - line.y < 1.8 * line.size and line.x0 - _INDENT < it.x0 < line.x1)
    return next((it.text for it in below), "")


def _line_up(first: Line, second: Line) -> bool:
    return abs(first.x0 - second.x0) <= _INDENT or abs(first.x - second.x) <= 2 or abs(first.x1 - second.x1) <= 0.5


def _joins_fused(anchor: Anchor, columns: list[CodeColumn]) -> bool:
    """Adds a code that ran into the cell on its left to the column where it really stands."""
    line = anchor.line
    x = line.x0 + line.width * anchor.cited.start / len(line.text)
    for column in columns:
        edge = left_edge(column)
        if column[0].leads and len(column) > 2 and line.x0 < edge - 2 * _INDENT and abs(x - edge) < 1.5 * _INDENT:
            cut = line.part(line.text[anchor.cited.start :], edge, line.x1)
            column.append(Anchor(cut, anchor.cited._replace(start=0)))
            return True
    return False


def _holds_pages(column: CodeColumn, lines: Sequence[Line]) -> bool:
    """Whether its "2-7" and "3-3" are page ranges among other page numbers."""
    if not all(codes.could_be_pages(anchor.cited.codes[0]) and not anchor.cited.title for anchor in column):
        return False
    numbers = [line for line in lines if _line_up(line, column[0].line) and _NUMBERS_ONLY.fullmatch(line.text)]
    return len(numbers) > 1.5 * len(column) + (len(column) > 1)


def _completed(column: CodeColumn, lines: Sequence[Line]) -> CodeColumn:
    """In order from the top, without codes that titles mention, and with G4's bare numbers."""
    if sum(anchor.leads for anchor in column) > 0.7 * len(column):
        column = [anchor for anchor in column if anchor.leads or _OPENS_WITH_STANDARD.match(anchor.line.text)]
    if sum(bool(re.match(r"[A-Z]{2} ?\d", anchor.line.text)) for anchor in column) >= _SURE_COLUMN:
        edge = left_edge(column)
        beneath = (line for line in lines if abs(line.x0 - edge) < 2)
        column = column + [Anchor(line, cited) for line in beneath if (cited := codes.bare_g4_codes(line.text))]
    return sorted(column, key=lambda anchor: anchor.y)


def _weight(column: CodeColumn) -> tuple[float, float]:
    return sum(1 if anchor.leads else 0.6 for anchor in column), -left_edge(column)


def _is_beside(column: CodeColumn, other: CodeColumn, lines: Sequence[Line], width: float) -> bool:
    """Whether the two are in separate tables, in which case the left one has locations of its own."""
    left, right = sorted((column, other), key=left_edge)
    start, end = left_edge(left), left_edge(right)
    narrowest = min(_NARROWEST_TABLE, width / 4)
    if end - start < narrowest or 2 * sum(it.leads for it in column) <= len(column):
        return False
    if _echoes(column, other) or not _has_text_after(right, lines) or _is_among_pages(column, lines):
        return False
    between = [line for line in lines if start + 2 * _INDENT < line.x0 and line.x1 < end]
    if 3 * sum(cites_pages(line.text) for line in between) >= len(left):
        return min(len(left), len(right)) >= _SURE_COLUMN or end - start > 1.5 * narrowest
    headed = any(names_location(line.text) and line.y < left[0].y for line in between)
    return headed or (min(len(left), len(right)) >= _SURE_COLUMN and not are_stacked(left, right))


def _is_among_pages(column: CodeColumn, lines: Sequence[Line]) -> bool:
    """Whether the codes are cross-references in a column of locations."""
    coded = {anchor.line for anchor in column}
    aligned = (line for line in lines if line not in coded and _line_up(line, column[0].line))
    return sum(cites_pages(line.text) for line in aligned) > len(column) + 1


def _echoes(column: CodeColumn, other: CodeColumn) -> bool:
    """Whether it repeats the other's codes, as a column of omissions does."""
    own = {code for anchor in column for code in anchor.cited.codes if not codes.is_management(code)}
    return 2 * len(own & {code for anchor in other for code in anchor.cited.codes}) > len(own)


def _has_text_after(column: CodeColumn, lines: Sequence[Line]) -> bool:
    followed = sum(
        any(line.x0 > anchor.line.x1 and abs(line.y - anchor.y) < 2 * line.size for line in lines) for anchor in column
    )
    return 2 * followed >= len(column)


def _shares_table(column: CodeColumn, panel: list[CodeColumn]) -> bool:
    """Whether the column is of a table above or below, or holds rows of the same table that are set further left."""
    if not all(anchor.leads for anchor in column) and len(column) < _SURE_COLUMN:
        return False
    if any(are_level(anchor.line, it.line) for anchor in column for other in panel for it in other):
        return False
    shift = left_edge(column) - left_edge(panel[0])
    is_list = len(column) > 1 and all(first.cited != second.cited for first, second in pairwise(column))
    return shift < 3 * _INDENT or (is_list and all(are_stacked(column, other) for other in panel))
