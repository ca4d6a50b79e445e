"""A table's columns: where they are, from the gutters between their text, and what each holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median

import numpy as np

from gridx.reading.content_index.anchors import Anchor
from gridx.reading.content_index.headers import Role, role_of
from gridx.reading.content_index.lines import cell_text, cites_pages, one_line, with_text
from gridx.reading.pages import Line, Page

LOCATING: tuple[Role, ...] = ("pages", "location")

_STEPS_PER_POINT = 2
_MOST_CROSSINGS = 0.3
"""Of a gutter, as a share of the lines in the emptier column beside it."""
_SAME_PLACE = 12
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
    columns = list(_split([line for line in in_rows + header if any(map(str.isalnum, line.text))]))
    coded = {anchor.line for anchor in anchors}
    for line in body:
        for part in [line] if line in coded and len(columns) < 2 else _unfused(line, columns, page):
            _home(part, columns).lines.append(part)
    for column in columns:
        column.header = one_line(cell_text([it for it in header if it.x0 < column.x1 and column.x0 < it.x1]))
    return _with_stray_headers(columns)


def assign_roles(columns: list[Column], anchors: Sequence[Anchor], earlier: Sequence[Column]) -> None:
    """By their headers, by the columns of the table that this one continues, or else by their content."""
    code = _home(anchors[len(anchors) // 2].line, columns)
    if any(column.header for column in columns):
        for column in columns:
            column.role = role_of(column.header)
    elif earlier:
        _inherit(columns, code, earlier)
    code.role = "code"
    after = [column for column in columns[columns.index(code) + 1 :] if column.lines]
    has_titles = 2 * sum(len(anchor.cited.title) > 3 for anchor in anchors) > len(anchors) or _titles_below(code)
    title = None if has_titles else next((column for column in after if _is_titles(column)), None)
    for column in columns:
        if column is title or column.role == "title":
            column.role = "title" if column is title else None
    for left, right in zip(columns, columns[1:], strict=False):
        if left.role == "location" and not right.header and right.role is None and _page_share(right) > 0.6:
            right.role = "pages"
    if not any(column.role in LOCATING and column.lines for column in columns):
        _guess_location(after, columns[: columns.index(code)], len(anchors))


def _split(lines: list[Line]) -> Iterator[Column]:
    """Cuts at the cleanest gutter, and again on each side of it."""
    left, right = min(line.x0 for line in lines), max(line.x1 for line in lines)
    cover = np.zeros(int((right - left) * _STEPS_PER_POINT) + 2)
    for line in lines:
        cover[int((line.x0 - left) * _STEPS_PER_POINT) : int((line.x1 - left) * _STEPS_PER_POINT) + 1] += 1
    beside = np.minimum(np.maximum.accumulate(cover), np.maximum.accumulate(cover[::-1])[::-1])
    crossings = np.where(beside > 0, cover / np.maximum(beside, 1), 1)
    gutter = left + (int(crossings.argmin()) + 0.5) / _STEPS_PER_POINT
    sides = [line for line in lines if line.x1 <= gutter], [line for line in lines if line.x0 >= gutter]
    if crossings.min() > _MOST_CROSSINGS or not all(sides):
        yield Column(left, right)
        return
    for side in sides:
        yield from _split(side)


def _home(line: Line, columns: list[Column]) -> Column:
    """The column that the line starts at, or else the one that it lies in most."""
    starting = [column for column in columns if abs(column.x0 - line.x0) < 2]
    return starting[0] if starting else max(columns, key=lambda it: min(it.x1, line.x1) - max(it.x0, line.x0))


def _unfused(line: Line, columns: list[Column], page: Page) -> list[Line]:
    """A long title runs so close to the next cell that they come as one line; cut it where that cell starts."""
    crossed = [column for column in columns if line.x0 < column.x0 - 2 and column.x0 < line.x1]
    if not crossed:
        return [line]
    words = [word for word in page.words if word.y0 < line.y < word.y1 and line.x0 - 1 < word.x0 < line.x1]
    words.sort()
    for number, word in enumerate(words[1:], 1):
        gap = word.x0 - words[number - 1].x1
        starts = abs(word.x0 - crossed[0].x0) < 0.7
        if starts or (gap > 0.5 * line.size and words[number - 1].x1 < crossed[0].x0 < word.x1):
            head, tail = (" ".join(it.text for it in part) for part in (words[:number], words[number:]))
            rest = with_text(line, tail, word.x0, line.x1)
            return [with_text(line, head, line.x0, words[number - 1].x1), *_unfused(rest, columns, page)]
    return [line]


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
    matches = {}
    for column in columns:
        overlaps = {it: min(column.x1, it.x1 + shift) - max(column.x0, it.x0 + shift) for it in earlier}
        best = max(overlaps, key=overlaps.__getitem__)
        if overlaps[best] > -_SAME_PLACE:
            matches[column] = best
    # A column full of pages where there were none means that the layout changed.
    if all(_page_share(it) > 0.3 or _page_share(new) < 0.5 or it.role in LOCATING for new, it in matches.items()):
        for column, match in matches.items():
            column.header, column.role = match.header, None if match.role == "code" else match.role


def _page_share(column: Column) -> float:
    return sum(cites_pages(line.text) for line in column.lines) / max(len(column.lines), 1)


def _titles_below(code: Column) -> bool:
    """Whether the titles are in the codes' column, on lines of their own."""
    return 2 * sum(line.text[:1].islower() or line.text[-1:].islower() for line in code.lines) > len(code.lines) * 0.9


def _is_titles(column: Column) -> bool:
    wordy = sum(any(map(str.isalpha, line.text)) and not cites_pages(line.text) for line in column.lines)
    return column.role in (None, "title") and wordy > 0.7 * len(column.lines)


def _guess_location(after: list[Column], before: list[Column], rows: int) -> None:
    """The first column with many pages or section numbers, or else the first with text."""
    free = [column for column in after if column.role in (None, "notes")]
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
