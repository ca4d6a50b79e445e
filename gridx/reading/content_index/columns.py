"""An index's columns, and what each holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from gridx.reading.content_index.anchors import Anchor
from gridx.reading.content_index.cell_text import cell_text, cites_pages, one_line
from gridx.reading.content_index.documents import mentions
from gridx.reading.content_index.headers import Role, role_of
from gridx.reading.layout.lines import are_level
from gridx.reading.layout.tables.columns import column_extents
from gridx.reading.pdf.page import Line, Page, Word

LOCATING: tuple[Role, ...] = ("pages", "location")

_BULLET = re.compile(r"[^\w/–—-]")
_SAME_PLACE = 12
_WIDE_SPACE = 0.5
_SECTION_NUMBER = re.compile(r"\b\d{1,2}\.\d")


@dataclass(eq=False)
class Column:
    x0: float
    x1: float
    lines: list[Line] = field(default_factory=list)
    header: str = ""
    role: Role | None = None

    @property
    def x(self) -> float:
        """A point that the column's own rules cross."""
        return median(line.x for line in self.lines) if self.lines else (self.x0 + self.x1) / 2


def split_columns(page: Page, body: list[Line], header: list[Line], anchors: Sequence[Anchor]) -> list[Column]:
    """From left to right, each with its lines and its header."""
    edge = max(anchor.line.x0 for anchor in anchors) + 1
    # Headings start at the left and run across the gutters.
    in_rows = [line for line in body if line.x0 > edge or any(abs(line.y - it.y) < line.size / 2 for it in anchors)]
    columns = _columns_of([line for line in in_rows + header if not _BULLET.fullmatch(line.text)])
    coded = {anchor.line: anchor for anchor in anchors}
    for line in body:
        parts = _unfused(line, columns, page)
        if line in coded and len(parts) > 1:
            coded[line].shorten(parts[0])
        for part in parts:
            _home(part, columns).lines.append(part)
    for column in columns:
        column.header = one_line(cell_text([it for it in header if _heads(it, column, columns)]))
    return _with_stray_headers(columns)


def _heads(line: Line, column: Column, columns: list[Column]) -> bool:
    shared = {it: min(it.x1, line.x1) - max(it.x0, line.x0) for it in columns}
    return shared[column] > 0 and (shared[column] > line.size or shared[column] == max(shared.values()))


def assign_roles(columns: list[Column], anchors: Sequence[Anchor], earlier: Sequence[Column]) -> None:
    """By their headers, by the columns of the table that this one continues, or else by their content."""
    coded = {anchor.line for anchor in anchors}
    code = max(columns, key=lambda column: len(coded.intersection(column.lines)))
    if any(column.header for column in columns):
        for column in columns:
            column.role = role_of(column.header) or ("location" if _names_document(column.header) else None)
    elif earlier:
        _inherit(columns, code, earlier)
    code.role = "code"
    filled = [column for column in columns if column.lines]
    before, after = filled[: filled.index(code)], filled[filled.index(code) + 1 :]
    _choose_title(code, before, after, anchors)
    for column in before:
        if 4 * sum(line.text.startswith("GRI") for line in column.lines) >= len(column.lines):
            column.role = None
    for left, right in pairwise(after):
        # A cell that sets its page numbers at a tab stop.
        if left.role in LOCATING and right.role is None and _page_share(right) > 0.6 and _page_share(left) < 0.15:
            right.role = "pages"
    is_located = any(column.role in LOCATING for column in after)
    if not is_located and not any(column.role in LOCATING and _page_share(column) for column in before):
        _guess_location(after, before, len(anchors))


def _choose_title(code: Column, before: list[Column], after: list[Column], anchors: Sequence[Anchor]) -> None:
    """The column of titles, unless they share the codes' own, beside or below the codes."""
    coded = {anchor.line for anchor in anchors}
    below = [line for line in code.lines if line not in coded and line.style.size <= anchors[0].line.size]
    beside = [anchor for anchor in anchors if len(anchor.cited.title) > 3]
    has_titles = 2 * len(beside) > len(anchors) or sum(not line.bold for line in below) >= len(anchors)
    full = [it for it in before[-1:] if all(any(are_level(line, row) for line in it.lines) for row in coded)]
    next_over = [column for column in after if 2 * len(column.lines) >= len(anchors)][:1]
    title = None if has_titles else next((column for column in next_over + full if _is_titles(column)), None)
    for column in before + after:
        if column is title or column.role == "title":
            column.role = "title" if column is title else None


def _columns_of(lines: list[Line]) -> list[Column]:
    """A line with nothing beside it may be a centred heading, so it counts only where it bridges no gutter."""
    ordered = sorted(lines, key=lambda line: line.y)
    paired = {line for above, below in pairwise(ordered) if below.y0 < above.y1 - 1 for line in (above, below)}
    columns = list(column_extents([line for line in lines if line in paired] or lines))
    within = [it for it in lines if it in paired or not any(it.x0 < x1 and x0 < it.x1 for x0, x1 in columns)]
    return [Column(*extent) for extent in column_extents(within or lines)]


def _home(line: Line, columns: list[Column]) -> Column:
    """The column that the line starts at, or else the one that it lies in most."""
    starting = [column for column in columns if abs(column.x0 - line.x0) < 2]
    return starting[0] if starting else max(columns, key=lambda it: min(it.x1, line.x1) - max(it.x0, line.x0))


def _unfused(line: Line, columns: list[Column], page: Page) -> list[Line]:
    """A long title runs so close to the next cell that they come as one line; cut it where that cell starts."""
    crossed = [column for column in columns if line.x0 < column.x0 - 2 and column.x0 < line.x1]
    words = _words_of(line, page) if crossed else []
    cuts = [
        number
        for number, (before, word) in enumerate(pairwise(words), 1)
        if any(_starts_cell(word, word.x0 - before.x1 > _WIDE_SPACE * line.size, column) for column in crossed)
    ]
    if not cuts:
        return [line]
    level = min(words, key=lambda word: abs(word.y0 + word.y1 - 2 * line.y)).y1
    parts = [words[start:end] for start, end in pairwise([0, *cuts, len(words)])]
    return [
        line.part(" ".join(word.text for word in part), part[0].x0, part[-1].x1, lower=part[0].y1 - level)
        for part in parts
    ]


def _starts_cell(word: Word, is_set_apart: bool, column: Column) -> bool:
    """A footnote across the table can have a word at a column's edge by chance, but seldom a capital or a number."""
    is_opening = not word.text.islower() or role_of(word.text) == "pages"
    return (is_opening and abs(word.x0 - column.x0) < 0.7) or (is_set_apart and column.x0 - 1 < word.x0 < column.x1)


def _words_of(line: Line, page: Page) -> list[Word]:
    """They follow one another in the file, though not always on one baseline."""
    words: list[Word] = []
    for word in page.words:
        is_near = abs((word.y0 + word.y1) / 2 - line.y) < line.size and word.x0 < line.x1
        if words and not (is_near and word.x0 > words[-1].x0):
            break
        if words or (is_near and abs(word.x0 - line.x0) < line.size and line.text.startswith(word.text[:3])):
            words.append(word)
    return words


def _with_stray_headers(columns: list[Column]) -> list[Column]:
    """A centred header can miss the short cells below it, and so form a column of its own."""
    for number, stray in enumerate(columns):
        if stray.header and not stray.lines:
            bare = [it for it in columns[max(0, number - 1) : number + 2] if it.lines and not it.header]
            if bare:
                nearest = min(bare, key=lambda column: abs(column.x - stray.x))
                nearest.header, stray.header = stray.header, ""
    return [column for column in columns if column.lines or column.header]


def _inherit(columns: list[Column], code: Column, earlier: Sequence[Column]) -> None:
    """Columns are matched by their distance from the codes, since margins change from page to page."""
    shift = code.x0 - next(column.x0 for column in earlier if column.role == "code")

    def overlap(column: Column, other: Column) -> float:
        return min(column.x1, other.x1 + shift) - max(column.x0, other.x0 + shift)

    matches = {column: max(earlier, key=lambda other: overlap(column, other)) for column in columns}
    matches = {column: match for column, match in matches.items() if overlap(column, match) > -_SAME_PLACE}
    if len(columns) == len(earlier) and earlier[columns.index(code)].role == "code":
        matches = dict(zip(columns, earlier, strict=True))
    # Pages in a column that had none mean that the layout changed.
    if not any(_is_unlike(column, match) for column, match in matches.items()):
        for column, match in matches.items():
            column.header, column.role = match.header, None if match.role == "code" else match.role


def _is_unlike(column: Column, earlier: Column) -> bool:
    return earlier.role in (None, "title") and _page_share(earlier) < 0.1 and _page_share(column) > 0.5


def _page_share(column: Column) -> float:
    return sum(cites_pages(line.text) for line in column.lines) / max(len(column.lines), 1)


def _names_document(header: str) -> bool:
    """As over a column of pages for each of two reports."""
    return any(mention.end - mention.start == len(header) for mention in mentions(header))


def _is_titles(column: Column) -> bool:
    wordy = sum(any(map(str.isalpha, line.text)) and not cites_pages(line.text) for line in column.lines)
    return column.role in (None, "title") and wordy > 0.7 * len(column.lines)


def _guess_location(after: list[Column], before: list[Column], rows: int) -> None:
    """The first column with many pages or section numbers, or else the first with text."""
    free = [column for column in after if column.role in (None, "notes", "document")]
    for candidates in (free, [column for column in before if column.role is None]):
        counts = [
            sum(cites_pages(line.text) or bool(_SECTION_NUMBER.search(line.text)) for line in column.lines)
            for column in candidates
        ]
        if 4 * max(counts, default=0) >= rows:
            next(it for it, count in zip(candidates, counts, strict=True) if 2 * count >= max(counts)).role = "location"
            return
    if texts := [column for column in free if 3 * len(column.lines) >= rows]:
        texts[0].role = "location"
