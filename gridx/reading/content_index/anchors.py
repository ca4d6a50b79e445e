"""The lines that hold an index's codes, and the tables side by side that they belong to."""

import re
from collections.abc import Sequence
from statistics import median

from gridx.reading.content_index.citations import citations
from gridx.reading.content_index.headers import names_location
from gridx.reading.layout.lines import are_level
from gridx.reading.pdf.page import Line
from gridx.reading.vocabulary import codes
from gridx.reading.vocabulary.codes import DASH, Cited

Anchors = dict[Line, Cited]

_INDENT, _NARROWEST_TABLE = 10, 150
_SURE_COLUMN = 5
_MAY_HOLD_CODE = re.compile(rf"\d ?(?:{DASH}|[._]) ?\d|[A-Z][A-Z4] ?{DASH}? ?\d|DMA")
_CUT_CODE = re.compile(rf"(?:GRI )?(?:[1-4]\d\d|G4) ?{DASH}")
_NUMBERS_ONLY = re.compile(rf"(?:[\d,; ]|{DASH})+")
# A row's code can follow its standard's name, and those of a management approach its title.
_OPENS_ROW = re.compile(r"GRI ?\d{1,3}\b|.*\((?:103|3)-")


def disclosure_anchors(lines: Sequence[Line]) -> Anchors:
    anchors = {}
    for line in lines:
        text = line.text
        if text[-1] in "-–" and _CUT_CODE.fullmatch(text):
            # A narrow column wraps "102-" and "10".
            text += next((it.text for it in lines if 0 < it.y - line.y < 1.8 * line.size and it.overlap(line) > 0), "")
        if _MAY_HOLD_CODE.search(text):
            # A mark in a style of its own can stand before the code.
            unmarked = text.removeprefix(line.runs[0].text) if len(line.runs[0].text) == 1 else text
            if cited := codes.leading_codes(text) or codes.leading_codes(unmarked) or codes.inner_codes(text):
                anchors[line] = cited
    return anchors


def standard_anchors(lines: Sequence[Line]) -> Anchors:
    """For an index that stops at whole standards."""
    return {line: cited for line in lines if not line.text.isdecimal() and (cited := codes.leading_standard(line.text))}


class CodeColumn:
    """Anchors that line up, from the top down, without codes that titles mention, and with G4's bare numbers."""

    def __init__(self, anchors: Anchors, lines: Sequence[Line]) -> None:
        if sum(not cited.start for cited in anchors.values()) > 0.7 * len(anchors):
            anchors = {line: it for line, it in anchors.items() if not it.start or _OPENS_ROW.match(line.text)}
        self.left = median(line.x0 for line in anchors)
        if sum(bool(re.match(r"[A-Z]{2} ?\d", line.text)) for line in anchors) >= _SURE_COLUMN:
            anchors |= {it: g4 for it in lines if abs(it.x0 - self.left) < 2 and (g4 := codes.bare_g4_codes(it.text))}
        self.lines = sorted(anchors, key=lambda line: line.y)
        self.anchors, self.count = {line: anchors[line] for line in self.lines}, len(anchors)
        self.top, self.bottom = self.lines[0].y, self.lines[-1].y
        self.leading = sum(not cited.start for cited in anchors.values())
        self.codes = {code for cited in anchors.values() for code in cited.codes if not codes.is_management(code)}
        self.others = [line for line in lines if line not in anchors and _line_up(line, self.lines[0])]

    def holds_pages(self) -> bool:
        """Whether its "2-7" and "3-3" are page ranges among other page numbers."""
        are_bare = all(codes.could_be_pages(cited.codes[0]) and not cited.title for cited in self.anchors.values())
        numbers = sum(bool(_NUMBERS_ONLY.fullmatch(line.text)) for line in self.others)
        return are_bare and numbers > self.count / 2 + (self.count > 1)

    def is_clear_of(self, other: "CodeColumn") -> bool:
        """Whether it is wholly above or below the other."""
        return self.bottom < other.top or other.bottom < self.top


def code_columns(anchors: Anchors, lines: Sequence[Line]) -> list[CodeColumn]:
    """The most convincing first."""
    aligned: list[Anchors] = []
    for line in sorted(anchors, key=lambda line: (anchors[line].start > 0, line.x0)):
        if not (home := next((column for column in aligned if any(_line_up(line, it) for it in column)), {})):
            aligned.append(home)
        home[line] = anchors[line]
    columns = (column for it in aligned if not (column := CodeColumn(it, lines)).holds_pages())
    return sorted(columns, key=lambda column: (-0.4 * column.leading - 0.6 * column.count, column.left))


def side_by_side(columns: list[CodeColumn], lines: Sequence[Line], width: float) -> list[list[CodeColumn]]:
    """The code columns of each table, from left to right. Columns of mere cross-references are dropped."""
    panels = [[columns[0]]]
    for column in columns[1:]:
        nearest = min(panels, key=lambda panel: abs(panel[0].left - column.left))
        if _is_beside(column, nearest[0], lines, min(_NARROWEST_TABLE, width / 4)):
            panels.append([column])
        elif _shares_table(column, nearest):
            nearest.append(column)
    return sorted(panels, key=lambda panel: panel[0].left)


def _line_up(first: Line, second: Line) -> bool:
    return abs(first.x0 - second.x0) <= _INDENT or abs(first.x - second.x) <= 2 or abs(first.x1 - second.x1) <= 0.5


def _is_beside(column: CodeColumn, other: CodeColumn, lines: Sequence[Line], narrowest: float) -> bool:
    """Whether the two are in separate tables, in which case the left one has locations of its own."""
    left, right = sorted((column, other), key=lambda it: it.left)
    if right.left - left.left < narrowest or 2 * column.leading <= column.count:
        return False
    # A column of omissions repeats the codes, and one of locations has cross-references among its pages.
    echoes = 2 * len(column.codes & other.codes) > len(column.codes)
    followed = sum(any(it.x0 > at.x1 and abs(it.y - at.y) < 2 * it.size for it in lines) for at in right.lines)
    if echoes or 2 * followed < right.count or sum(bool(citations(it.text)) for it in column.others) > column.count + 1:
        return False
    between = [line for line in lines if left.left + 2 * _INDENT < line.x0 and line.x1 < right.left]
    are_sure = min(left.count, right.count) >= _SURE_COLUMN
    if 3 * sum(bool(citations(line.text)) for line in between) >= left.count:
        return are_sure or right.left - left.left > 1.5 * narrowest
    is_headed = any(names_location(line.text) and line.y < left.top for line in between)
    return is_headed or (are_sure and not left.is_clear_of(right))


def _shares_table(column: CodeColumn, panel: list[CodeColumn]) -> bool:
    """Whether the column is of a table above or below, or holds rows of the same table that are set further left."""
    is_level = any(are_level(line, it) for line in column.lines for other in panel for it in other.lines)
    if is_level or column.leading < column.count < _SURE_COLUMN:
        return False
    is_list = 1 < len(set(column.anchors.values())) >= column.count / 2
    return column.left - panel[0].left < 3 * _INDENT or (is_list and all(map(column.is_clear_of, panel)))
