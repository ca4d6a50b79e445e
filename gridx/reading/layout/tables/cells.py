"""Which lines of a column belong to each row. A merged cell belongs to every row it spans."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise, takewhile
from statistics import median

from gridx.reading.layout.lines import PARAGRAPH_GAP
from gridx.reading.layout.tables.alignment import Slot, align, is_aligned
from gridx.reading.pdf.geometry import Box
from gridx.reading.pdf.page import Line

_MOSTLY, _LARGEST_UNRULED_MERGE = 0.6, 8


@dataclass
class Cells:
    """One column's lines, row by row."""

    of: dict[Slot, list[Line]] = field(default_factory=lambda: defaultdict(list))
    carried_over: list[Line] = field(default_factory=list)
    """The lines above the first row, which end the last row of the page before."""
    merged: set[Slot] = field(default_factory=set)
    """The rows that share a cell because of its rules."""
    centred: set[Slot] = field(default_factory=set)
    """And those that share one because it is centred on them."""


class Grid:
    def __init__(self, rows: Iterable[Slot], keys: Sequence[Sequence[Line]], rules: Sequence[Box]) -> None:
        """Of the `keys` columns, that with the most rules shows how rows are parted."""
        self.rows, self._rules = sorted(rows, key=lambda row: row.y), rules
        self._certain = [row for row in self.rows if row.is_certain]
        self.edges = max((self._edges_in(column) for column in keys if column), key=self._parted)
        self.is_ruled = self._parted(self.edges) >= _MOSTLY * (len(self._certain) - 1) and len(self.edges) > 1

    def cells(self, column: Sequence[Line]) -> Cells:
        edges = self._edges_in(column)
        # Rules that stop short of a well-filled column still part its cells.
        if not self._parted(edges) and self.is_ruled and _LARGEST_UNRULED_MERGE < len(self._certain) < 2 * len(column):
            edges = self.edges
        cells = Cells()
        for band, found in groupby(sorted(column, key=lambda line: line.y), lambda line: bisect(edges, line.y)):
            lines, rows = list(found), [row for row in self.rows if bisect(edges, row.y) == band]
            is_closed = 0 < band < len(edges)
            if not rows:
                self._add_subrow(cells, lines, is_closed=is_closed)
            elif self.is_ruled and not any(row.is_certain for row in rows[1:]) and len(self._bands_of(rows)) == 1:
                for line in lines:
                    # The first row takes the whole of a ruled band, up to a heading below it.
                    cells.of[next((it for it in rows[::-1] if it.y < line.y + line.size / 2), rows[0])].append(line)
            else:
                self._share_out(cells, rows, lines, is_boxed=is_closed or (band > 0 and self.is_ruled))
        return cells

    def _edges_in(self, column: Sequence[Line]) -> list[float]:
        """The heights at which rules cross the column, other than through its text."""
        x = median(line.x for line in column)
        heights = [rule.y0 for rule in self._rules if rule.x0 <= x <= rule.x1]
        middles = [(line.y - line.size / 4, line.y + line.size / 4) for line in column]
        return [y for y in heights if not any(top < y < bottom for top, bottom in middles)]

    def _parted(self, edges: list[float]) -> int:
        """How many neighbouring rows have an edge between them."""
        return sum(bisect(edges, above.y) != bisect(edges, below.y) for above, below in pairwise(self._certain))

    def _bands_of(self, rows: Sequence[Slot]) -> set[int]:
        return {bisect(self.edges, row.y) for row in rows}

    def _add_subrow(self, cells: Cells, lines: list[Line], *, is_closed: bool) -> None:
        """Lines in a ruled cell with no row beside it."""
        y = lines[0].y
        beside = [row for row in self.rows if bisect(self.edges, row.y) == bisect(self.edges, y)]
        above = [row for row in self.rows if row.y < y]
        if beside and self.is_ruled:
            cells.of[max(beside, key=lambda row: (row.y < y, -abs(row.y - y)))] += lines
        elif not above:
            cells.carried_over += lines
        elif is_closed:
            cells.of[above[-1]] += lines

    def _share_out(self, cells: Cells, rows: list[Slot], lines: list[Line], *, is_boxed: bool) -> None:
        """Lines beside several rows are one merged cell, unless each row has its own."""
        certain = [row for row in rows if row.is_certain]
        own = dict(zip(rows, align(rows, lines), strict=True))
        fits = all(is_aligned(row, own[row]) for row in certain) and not _runs_on([own[row] for row in certain])
        is_one_block = all(below.y - above.y <= PARAGRAPH_GAP * below.size for above, below in pairwise(lines))
        if len(certain) > 1 and len(self._bands_of(certain)) == len(certain):
            is_merged = not fits or (is_one_block and len(certain) == 2)
        else:
            is_small = len(certain) <= _LARGEST_UNRULED_MERGE
            is_merged = is_boxed and not fits and (self.is_ruled or (is_one_block and is_small))
        if is_merged:
            own = dict.fromkeys(certain, lines)
            cells.merged.update(certain if len(certain) > 1 else ())
        else:
            cells.centred.update(_share_centred(rows, own))
            first = min([rows[0].top, *(line.y for cell in own.values() for line in cell)])
            cells.carried_over += [line for line in lines if line.y < first - 1 and rows[0] is self.rows[0]]
        for row, cell in own.items():
            cells.of[row] += cell


def _runs_on(cells: list[list[Line]]) -> bool:
    """Whether one row's text carries on into the next, which shows that they only happen to line up."""
    return any(a[-1].text.endswith((",", "and")) or b[0].text.startswith("and ") for a, b in pairwise(cells))


def _share_centred(rows: list[Slot], own: dict[Slot, list[Line]]) -> Iterator[Slot]:
    """A cell that is level with no row, but is centred on a few that are otherwise empty, belongs to them all."""
    for number, row in enumerate(rows):
        if (cell := own[row]) and row.is_certain and not is_aligned(row, cell):
            sides = rows[:number][::-1], rows[number + 1 :]
            up, down = (len([*takewhile(lambda it: it.is_certain and not own[it], side)]) for side in sides)
            spans = (rows[number - a : number + b + 1] for a in range(up, -1, -1) for b in range(down, -1, -1))
            middle = cell[0].y + cell[-1].y
            span = next((it for it in spans if abs(it[0].top + it[-1].bottom - middle) < cell[0].size), [])
            own.update(dict.fromkeys(span, cell))
            yield from span
