"""A table's lines, sorted into header, rows and cells."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gridx.reading.layout.blocks import Block
from gridx.reading.layout.lines import baselines
from gridx.reading.layout.tables.alignment import Slot
from gridx.reading.layout.tables.cells import Grid
from gridx.reading.layout.tables.columns import column_at, find_columns
from gridx.reading.layout.tables.headers import column_headers
from gridx.reading.layout.tables.rows import find_rows
from gridx.reading.pdf.geometry import Box, columns_of
from gridx.reading.pdf.page import Line, Page
from gridx.reading.vocabulary.text_kinds import AGE_GROUP, CURRENCIES, is_value, is_year, starts_lower, word_count

Cell = list[Line]
Row = list[Cell]

_MOST_MERGED_LINES = 6
_COUNT = re.compile(r"\d{1,3} [a-z]")
# A header's "(in %)" or "000 t", which is thousands of tonnes.
_UNIT = re.compile(r"\(.*%\)$|000")


class Table(Block):
    def __init__(self, lines: list[Line], header: Row, rows: list[Row], rules: Sequence[Box]) -> None:
        """The header has a cell for each column, or none. In `unmerged`, a cell is in each row that it spans."""
        super().__init__(lines)
        unmerged = _merged_down(rows, rules)
        # A merged label that falls between two of its rows is no row itself.
        spanning = {line for row in unmerged if any(row[1:]) for line in row[0]}
        kept = [at for at, row in enumerate(rows) if not spanning.issuperset(lines_of([row])) or any(unmerged[at][1:])]
        self.header, self.rows, self.unmerged = header, [rows[at] for at in kept], [unmerged[at] for at in kept]
        self.caption: list[Block] = []
        self.is_prose = self.is_sentence = False


def lines_of(rows: Sequence[Row]) -> list[Line]:
    return [line for row in rows for cell in row for line in cell]


def build_tables(lines: Sequence[Line], region: Box, rules: Sequence[Box], page: Page) -> Iterator[Table]:
    """The tables in a region, which may be several, one under another. Their captions are left out."""
    cuts = [rule.y0 for rule in rules if rule.overlap(region) > 0.45 * region.width]
    is_ruled = len({bisect(cuts, line.y) for line in lines}) > 2
    for rows in _stacked(list(find_rows(lines, _has_figures, cuts, is_ruled))):
        start = _header_length(rows)
        headers = baselines(line for row in rows[:start] for line in row)
        bare = [[line for line in row if line.text not in CURRENCIES] or row for row in rows[start:]]
        columns = find_columns(bare, headers, are_exact=True)
        if len(columns) > 1:
            top, bottom = min(line.y0 for line in rows[0]), rows[start][0].y
            near = [it for it in page.rules if it.y1 > region.y0 and it.y0 < bottom] if len(headers) > 1 else []
            sideways = [it for it in page.lines if it.turn in (90, 270) and top - 3 * it.size < it.y1 < bottom]
            header = column_headers(headers, columns, near, sideways)
            body = _with_wraps_lifted([_cells(row, columns) for row in rows[start:]])
            yield Table([line for row in rows for line in row], header, body, rules)


def _has_figures(lines: Sequence[Line]) -> bool:
    figures = [line for line in lines if is_value(line.text) and not is_year(line.text) and not _UNIT.match(line.text)]
    if not figures or len({it.text[0] for it in figures if it.text[0] in "<>≤≥" and AGE_GROUP.fullmatch(it.text)}) > 1:
        return False
    return max(line.x0 for line in figures) > min(line.x1 for line in lines) or len(figures) == len(lines)


def _stacked(rows: list[list[Line]]) -> Iterator[list[list[Line]]]:
    """Cuts the rows wherever column headers come again between rows of figures."""
    data = [at for at, row in enumerate(rows) if _has_figures(row)]
    start = 0
    for before, after in pairwise(data if len(data) > 0.4 * (len(rows) - 4) else ()):
        if headers := [at for at in range(before + 1, after) if _is_header(rows[at], rows[after])]:
            yield rows[start : before + 1]
            start = headers[0]
    yield from [rows[start:]] if rows else []


def _is_header(row: list[Line], data: list[Line]) -> bool:
    values_start, label_end = min(it.x0 for it in data if is_value(it.text)), min(it.x1 for it in data)
    over = [line for line in row if line.x1 > values_start and line.x0 > label_end]
    set_off = (it for it in over if is_year(it.text) or (it.style != data[-1].style and not _COUNT.match(it.text)))
    return 0 < len(over) == sum(word_count(line.text) <= 5 for line in set_off)


def _header_length(rows: list[list[Line]]) -> int:
    """The rows before the first figures; in a table of words, a first row that is short and set in its own style."""
    data = [at for at, row in enumerate(rows) if _has_figures(row)]
    if data and not any(word_count(line.text) > 8 for row in rows[1 : data[0]] for line in row):
        left = min(line.x1 for line in rows[data[0]])
        headers = [at for at, row in enumerate(rows[: min(data[0], 5)]) if any(line.x0 > left for line in row)]
        if len(data) >= 0.3 * (len(rows) - len(headers)):
            return headers[-1] + 1 if headers else 0
    if len(rows) < 2 or any(sum(word_count(line.text) for line in cell) > 10 for cell in columns_of(rows[0])):
        return 0
    last_styles = [max(row, key=lambda line: line.x0).style for row in rows]
    return int(last_styles.count(last_styles[0]) <= max(1, len(rows) // 3))


def _cells(lines: list[Line], columns: list[Box]) -> Row:
    cells: Row = [[] for _ in columns]
    for level in baselines(lines):
        for line, following in zip(level, [*level[1:], level[-1]], strict=True):
            cells[column_at(following if line.text in CURRENCIES else line, columns)].append(line)
    return cells


def _with_wraps_lifted(rows: list[Row]) -> list[Row]:
    """A cell that is merged down over several rows has a line in each; they belong to the first."""
    for column in zip(*rows, strict=True):
        above: Cell = []
        for cell in filter(None, column):
            if above and starts_lower(cell[0].text) and _is_wrap(above[-1], cell[0]):
                above += cell
                cell.clear()
            above = cell or above
    return [row for row in rows if any(row)]


def _is_wrap(above: Line, line: Line) -> bool:
    is_unit = " " not in line.text and (line.text == above.text or starts_lower(above.text) or not line.text.isalpha())
    return line.y - above.y < 1.5 * line.size and not is_unit and not is_value(above.text)


def _merged_down(rows: list[Row], rules: Sequence[Box]) -> list[Row]:
    """The rows with a label or a unit in each of those that its cell runs past."""
    slots = {Slot(next(filter(None, reversed(row)))[0], is_certain=any(row[1:])): list(row) for row in rows}
    columns = [[line for cell in column for line in cell] for column in zip(*rows, strict=True)]
    grid = None
    for at, lines in enumerate(columns[:-1]):
        has_gaps = lines and any(slot.is_certain and not row[at] for slot, row in slots.items())
        if has_gaps and not any(is_value(line.text) or line.text in "xX•●" for line in lines):
            grid = grid or Grid(slots, columns, rules)
            cells = grid.cells(lines)
            for slot in cells.merged | cells.centred:
                # A column of units that is filled only where the unit changes is no merged cell.
                cell = cells.of[slot]
                is_one = len(cell) <= _MOST_MERGED_LINES and all(b.y - a.y < 1.5 * b.size for a, b in pairwise(cell))
                spanned = [row[at:] for it, row in zip(slots, rows, strict=True) if cells.of[it] == cell]
                if is_one and not _are_named_apart(spanned):
                    slots[slot][at] = cell
    return list(slots.values())


def _are_named_apart(rows: list[Row]) -> bool:
    """Rows that share a label are told apart by the next column. If that holds figures, each line is a label."""
    labels = [row[0][0] for row in rows if row[0] and not starts_lower(row[0][0].text)]
    beside = [row[1][0].text for row in rows if row[1]]
    has_names = any(it[0].isalpha() or is_year(it) or AGE_GROUP.fullmatch(it) for it in beside)
    return min(len(labels), len(beside)) > 1 and not has_names
