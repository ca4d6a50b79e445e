"""A table's rows, and which lines of each column belong to each. A merged cell belongs to every row it spans."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from gridx.reading.content_index.alignment import Slot, align, is_aligned
from gridx.reading.content_index.anchors import Anchor
from gridx.reading.content_index.columns import Column
from gridx.reading.content_index.lines import paragraphs
from gridx.reading.content_index.stubs import Row, titled_rows, uncoded_rows
from gridx.reading.pdf.page import Line, Rule

_MOSTLY = 0.6
_LARGEST_UNRULED_MERGE = 8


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
        rows = self._coded + uncoded_rows(
            self._coded, code, labels, self._edges, is_ruled=self._is_ruled, holds_titles=not title
        )
        if title:
            rows += titled_rows(title, rows, is_ruled=self._is_ruled)
        self.rows = sorted(rows, key=lambda row: row.y)
        if title:
            for row, lines in self.cells(title).of.items():
                row.extend_title([line for line in lines if line is not row.line])

    def cells(self, column: Column) -> Cells:
        edges = self._edges_in(column)
        # Rules that stop short of a well-filled column still part its cells.
        if (
            not self._parted(edges)
            and self._is_ruled
            and _LARGEST_UNRULED_MERGE < len(self._coded) < 2 * len(column.lines)
        ):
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
            elif self._is_ruled and not any(row.anchor for row in rows[1:]) and len(self._bands_of(rows)) == 1:
                for line in lines:
                    cells.of[_row_above(line, rows)].append(line)
            else:
                self._share_out(cells, rows, lines, is_boxed=is_closed or (band > 0 and self._is_ruled))
        return cells

    def _edges_in(self, column: Column) -> list[float]:
        """The heights at which rules cross the column, other than through its text."""
        x = column.x
        heights = [rule.y0 for rule in self._rules if rule.x0 <= x <= rule.x1]
        middles = [(line.y - line.size / 4, line.y + line.size / 4) for line in column.lines]
        return [y for y in heights if not any(top < y < bottom for top, bottom in middles)]

    def _parted(self, edges: list[float]) -> int:
        """How many neighbouring rows have an edge between them."""
        return sum(bisect(edges, above.y) != bisect(edges, below.y) for above, below in pairwise(self._coded))

    def _bands_of(self, rows: Sequence[Slot]) -> set[int]:
        return {bisect(self._edges, row.y) for row in rows}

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
            is_merged = not fits or (is_one_block and len(coded) == 2)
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


def _row_above(line: Line, rows: list[Row]) -> Row:
    """The first row takes the whole of a ruled band, up to a heading below it."""
    return next((row for row in reversed(rows) if row.y < line.y + line.size / 2), rows[0])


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
