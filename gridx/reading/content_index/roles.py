"""What each of an index's columns holds."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from gridx.reading.content_index.anchors import Anchors
from gridx.reading.content_index.citations import citations
from gridx.reading.content_index.documents import mentions
from gridx.reading.content_index.headers import Role, role_of
from gridx.reading.layout.lines import are_level
from gridx.reading.pdf.geometry import Box
from gridx.reading.pdf.page import Line

LOCATING: tuple[Role, ...] = ("pages", "location")

_SAME_PLACE = 12
_SECTION_NUMBER = re.compile(r"\b\d{1,2}\.\d")


class Column(Box):
    def __init__(self, box: Box, header: str) -> None:
        super().__init__(*box.corners)
        self.header = header
        self.lines: list[Line] = []
        # There can be a column of pages for each of two reports.
        names_document = any(mention.end - mention.start == len(header) for mention in mentions(header))
        self.role: Role | None = role_of(header) or ("location" if names_document else None)

    @cached_property
    def paged(self) -> float:
        """The share of its lines that cite pages."""
        return sum(bool(citations(line.text)) for line in self.lines) / max(len(self.lines), 1)


def assign_roles(columns: list[Column], anchors: Anchors, earlier: Sequence[Column]) -> None:
    """Where there are no headers, by the columns of the table that this one continues, or else by their content."""
    code = max(columns, key=lambda column: sum(line in anchors for line in column.lines))
    if earlier and not any(column.header for column in columns):
        _inherit(columns, code, earlier)
    code.role = "code"
    filled = [column for column in columns if column.lines]
    before, after = filled[: filled.index(code)], filled[filled.index(code) + 1 :]
    title = _title_column(code, before, after, anchors)
    for column in before + after:
        named = sum(line.text.startswith("GRI") for line in column.lines)
        names_standards = column in before and 4 * named >= len(column.lines)
        if names_standards or column is title or column.role == "title":
            column.role = "title" if column is title and not names_standards else None
    for left, right in pairwise(after):
        # A cell that sets its page numbers at a tab stop.
        if left.role in LOCATING and right.role is None and right.paged > 0.6 and left.paged < 0.15:
            right.role = "pages"
    is_located = any(it.role in LOCATING and (it in after or it.paged) for it in filled)
    if not is_located and (guessed := _likely_location(after, before, len(anchors))):
        guessed.role = "location"


def _inherit(columns: list[Column], code: Column, earlier: Sequence[Column]) -> None:
    """Columns are matched by their distance from the codes, since margins change from page to page."""
    shift = code.x0 - next(column.x0 for column in earlier if column.role == "code")
    moved = {column: Box(column.x0 - shift, 0, column.x1 - shift, 0) for column in columns}
    nearest = {column: max(earlier, key=box.overlap) for column, box in moved.items()}
    pairs = [(column, match) for column, match in nearest.items() if moved[column].overlap(match) > -_SAME_PLACE]
    if len(columns) == len(earlier) and earlier[columns.index(code)].role == "code":
        pairs = list(zip(columns, earlier, strict=True))
    # Pages in a column that had none mean that the layout changed.
    if not any(match.role in (None, "title") and match.paged < 0.1 and column.paged > 0.5 for column, match in pairs):
        for column, match in pairs:
            column.header, column.role = match.header, None if match.role == "code" else match.role


def _title_column(code: Column, before: list[Column], after: list[Column], anchors: Anchors) -> Column | None:
    """None if the titles share the codes' own, beside or below the codes."""
    size = next(iter(anchors)).size
    below = sum(line not in anchors and line.size <= size and not line.bold for line in code.lines)
    if 2 * sum(len(cited.title) > 3 for cited in anchors.values()) > len(anchors) or below >= len(anchors):
        return None
    full = [it for it in before[-1:] if all(any(are_level(line, row) for line in it.lines) for row in anchors)]
    for column in [column for column in after if 2 * len(column.lines) >= len(anchors)][:1] + full:
        wordy = sum(any(map(str.isalpha, line.text)) and not citations(line.text) for line in column.lines)
        if column.role in (None, "title") and wordy > 0.7 * len(column.lines):
            return column
    return None


def _likely_location(after: list[Column], before: list[Column], rows: int) -> Column | None:
    """The first column with many pages or section numbers, or else the first with text."""
    free = [column for column in after if column.role in (None, "notes", "document")]
    for columns in (free, [column for column in before if column.role is None]):
        texts = {column: [line.text for line in column.lines] for column in columns}
        counts = {it: sum(bool(citations(text) or _SECTION_NUMBER.search(text)) for text in texts[it]) for it in texts}
        if 4 * (most := max(counts.values(), default=0)) >= rows:
            return next(column for column, count in counts.items() if 2 * count >= most)
    return next((column for column in free if 3 * len(column.lines) >= rows), None)
