"""A table's rows, and which lines of each column belong to each. A merged cell belongs to every row it spans."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from gridx.reading.content_index.alignment import Slot, align, is_aligned
from gridx.reading.content_index.anchors import Anchor
from gridx.reading.content_index.columns import Column
from gridx.reading.content_index.lines import PARAGRAPH_GAP, are_level, paragraphs
from gridx.reading.pages import Line, Rule

_MOSTLY = 0.6
_LARGEST_UNRULED_MERGE = 8
_CODE_LABEL = re.compile(r"GRI|Disclosures?|Informativa|Contenido|Indicator", re.IGNORECASE)


@dataclass(eq=False)
class Row(Slot):
    """A row with codes, or one without: a heading, or an indicator that is not GRI's."""

    line: Line
    anchor: Anchor | None = None
    title: list[Line] = field(default_factory=list)

    @classmethod
    def at(cls, line: Line, anchor: Anchor | None = None) -> "Row":
        return cls(line.y, line.y, line.y, anchor is not None, line, anchor)

    def extend_title(self, lines: Sequence[Line]) -> None:
        self.title += lines
        self.top = min([self.top, *(line.y for line in lines)])
        self.bottom = max([self.bottom, *(line.y for line in lines)])


@dataclass
class Cells:
    """One column's lines, row by row."""

    of: dict[Row, list[Line]] = field(default_factory=lambda: defaultdict(list))
    carried_over: list[Line] = field(default_factory=list)
    """The lines above the first row, which end the last row of the page before."""
    merged: set[Row] = field(default_factory=set)


class Grid:
    def __init__(self, columns: list[Column], anchors: Sequence[Anchor], rules: Sequence[Rule]) -> None:
        self._rules = rules
        self._coded = [Row.at(it.line, it) for it in anchors]
        code = next(column for column in columns if column.role == "code")
        title = next((column for column in columns if column.role == "title"), None)
        self._edges = max((self._edges_in(it) for it in (code, title) if it), key=self._parted)
        self._is_ruled = self._parted(self._edges) >= _MOSTLY * (len(anchors) - 1) and len(self._edges) > 1
        last = max(columns.index(code), columns.index(title or code))
        labels = [line for column in columns[: last + 1] for line in column.lines]
        rows = self._coded + self._uncoded_rows(code, labels, holds_titles=not title)
        if title and not self._is_ruled:
            rows += _titled_rows(title, rows)
        self.rows = sorted(rows, key=lambda row: row.y)
        if title:
            for row, lines in self.cells(title).of.items():
                row.extend_title([line for line in lines if line is not row.line])

    def cells(self, column: Column) -> Cells:
        edges = self._edges_in(column)
        if not self._parted(edges) and self._is_ruled and len(self._coded) > _LARGEST_UNRULED_MERGE:
            edges = self._edges
        bands: dict[int, list[Line]] = defaultdict(list)
        for line in column.lines:
            bands[bisect(edges, line.y)].append(line)
        cells = Cells()
        for band, lines in sorted(bands.items()):
            rows = [row for row in self.rows if bisect(edges, row.y) == band]
            is_closed = 0 < band < len(edges)
            if not rows:
                self._add_subrow(cells, lines, is_closed=is_closed)
            elif self._is_ruled and sum(bool(row.anchor) for row in rows) <= 1 and len(self._bands_of(rows)) == 1:
                for line in lines:
                    cells.of[_row_above(line, rows)].append(line)
            else:
                self._share_out(cells, rows, lines, is_boxed=is_closed or (band > 0 and self._is_ruled))
        return cells

    def _edges_in(self, column: Column) -> list[float]:
        """The heights at which rules cross the column, other than through its text."""
        x = column.x
        heights = [rule.y0 for rule in self._rules if rule.x0 <= x <= rule.x1]
        return [y for y in heights if not any(abs(y - line.y) < 0.25 * line.size for line in column.lines)]

    def _parted(self, edges: list[float], rows: Sequence[Row] | None = None) -> int:
        """How many neighbouring rows have an edge between them."""
        return sum(bisect(edges, above.y) != bisect(edges, below.y) for above, below in pairwise(rows or self._coded))

    def _bands_of(self, rows: Sequence[Slot]) -> set[int]:
        return {bisect(self._edges, row.y) for row in rows}

    def _uncoded_rows(self, code: Column, labels: list[Line], *, holds_titles: bool) -> list[Row]:
        """Finds the rows without codes; the other lines in the codes' column are the titles of the rows with."""
        bands: dict[int, list[Row]] = defaultdict(list)
        for row in self._coded:
            bands[bisect(self._edges, row.y)].append(row)
        in_code_column = set(code.lines)
        for line in sorted(labels, key=lambda line: line.y):
            rows = bands[bisect(self._edges, line.y)]
            is_coded = any(row.anchor for row in rows)
            if is_coded and not (line in in_code_column or line.x0 < code.x0 < line.x1):
                continue
            if any(are_level(line, row.line) and line.x0 <= row.line.x0 + 1 for row in rows if row.anchor):
                continue
            owner = max((row for row in rows if row.y < line.y + line.size / 2), key=lambda row: row.y, default=None)
            if is_coded and self._is_ruled and not _is_heading(line, owner or rows[0]):
                (owner or rows[0]).extend_title([line] if holds_titles else [])
            elif owner and _continues(owner, line, holds_titles=holds_titles):
                owner.extend_title([line])
            elif _opens_row(line):
                rows.append(Row.at(line))
        return [row for rows in bands.values() for row in rows if not row.anchor]

    def _add_subrow(self, cells: Cells, lines: list[Line], *, is_closed: bool) -> None:
        """Lines in a ruled cell with no row beside it."""
        y = lines[0].y
        beside = [row for row in self.rows if bisect(self._edges, row.y) == bisect(self._edges, y)]
        above = [row for row in self.rows if row.y < y]
        if beside and self._is_ruled:
            cells.of[max(beside, key=lambda row: (row.y < y, -abs(row.y - y)))] += lines
        elif not above:
            cells.carried_over += lines
        elif is_closed:
            cells.of[above[-1]] += lines

    def _share_out(self, cells: Cells, rows: list[Row], lines: list[Line], *, is_boxed: bool) -> None:
        """Lines beside several rows are one merged cell, unless each row has its own."""
        coded = [row for row in rows if row.anchor]
        own = dict(zip(rows, align(rows, lines), strict=True))
        fits = all(is_aligned(row, own[row]) for row in coded) and not _runs_on([own[row] for row in coded])
        is_one_block = len(paragraphs(lines)) == 1
        if len(coded) > 1 and len(self._bands_of(coded)) == len(coded):
            is_merged = not fits or is_one_block
        else:
            is_small = len(coded) <= _LARGEST_UNRULED_MERGE
            is_merged = is_boxed and not fits and (self._is_ruled or (is_one_block and is_small))
        if is_merged:
            own = dict.fromkeys(coded, lines)
            cells.merged.update(coded if len(coded) > 1 else ())
        else:
            _share_centred(rows, own)
        if not is_merged and rows[0] is self.rows[0]:
            first = min((line.y for cell in own.values() for line in cell), default=rows[0].top)
            cells.carried_over += [line for line in lines if line.y < min(first, rows[0].top) - 1]
        for row, cell in own.items():
            cells.of[row] += cell


def _titled_rows(title: Column, rows: list[Row]) -> list[Row]:
    """The titles that stand apart with nothing in the codes' column."""
    return [
        Row.at(lines[0])
        for lines in paragraphs(title.lines)
        if _opens_row(lines[0]) and not any(lines[0].y0 - lines[0].size < row.y < lines[-1].y1 + 1 for row in rows)
    ]


def _row_above(line: Line, rows: list[Row]) -> Row:
    """The row with the code takes the whole of a ruled band, up to a heading below it."""
    first = next((row for row in rows if row.anchor), rows[0])
    return next((row for row in reversed(rows) if first.y < row.y < line.y + line.size / 2), first)


def _runs_on(cells: list[list[Line]]) -> bool:
    """Whether one row's text carries on into the next, which shows that they only happen to line up."""
    return any(
        above[-1].text.endswith((",", "and")) or below[0].text.startswith("and ") for above, below in pairwise(cells)
    )


def _share_centred(rows: list[Row], own: dict[Row, list[Line]]) -> None:
    """A cell that is level with no row, but is centred on a few that are otherwise empty, belongs to them all."""
    for number, row in enumerate(rows):
        cell = own[row]
        if not cell or not row.anchor or is_aligned(row, cell):
            continue
        first, last = number, number
        while first and rows[first - 1].anchor and not own[rows[first - 1]]:
            first -= 1
        while last + 1 < len(rows) and rows[last + 1].anchor and not own[rows[last + 1]]:
            last += 1
        spans = [rows[start : end + 1] for start in range(first, number + 1) for end in range(last, number - 1, -1)]
        middle = cell[0].y + cell[-1].y
        span = next((it for it in spans if abs(it[0].top + it[-1].bottom - middle) < cell[0].size), [])
        own.update(dict.fromkeys(span, cell))


def _is_heading(line: Line, row: Row) -> bool:
    """Whether a line that no rule parts from the row is nevertheless a heading."""
    is_apart = max(line.y - row.bottom, row.top - line.y) > PARAGRAPH_GAP * line.size
    return not row.anchor or (is_apart and line.bold and line.style != row.line.style)


def _continues(row: Row, line: Line, *, holds_titles: bool) -> bool:
    """Whether the line is more of the row's title."""
    if line.y - row.bottom > PARAGRAPH_GAP * line.size:
        return False
    if not row.anchor or are_level(row.line, line) or not line.text[:1].isupper():
        return True
    last = row.title[-1] if row.title else row.line
    is_first = not row.title and not row.anchor.cited.title
    return holds_titles and (is_first or line.style == last.style) and not line.text.startswith("GRI ")


def _opens_row(line: Line) -> bool:
    return (line.text[:1].isupper() or (line.text[:1].isdigit() and len(line.text) > 4)) and not (
        _CODE_LABEL.fullmatch(line.text)
    )
