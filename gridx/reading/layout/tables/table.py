"""A table's lines, sorted into header, rows and cells."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from gridx.reading.layout.blocks import Block
from gridx.reading.layout.lines import baselines
from gridx.reading.layout.tables.alignment import Slot
from gridx.reading.layout.tables.cells import Grid
from gridx.reading.layout.tables.columns import Extent, column_at
from gridx.reading.layout.tables.headers import column_headers
from gridx.reading.layout.tables.regions import Region, columns_of
from gridx.reading.pdf.page import Line, Rule, bounds, overlap
from gridx.reading.vocabulary.text_kinds import (
    CURRENCIES,
    breaks_off,
    is_age_group,
    is_value,
    is_year,
    starts_lower,
    word_count,
)

Cell = list[Line]
Row = list[Cell]

_WORDY_ROW = 20
_MOST_MERGED_LINES = 6
_COUNT = re.compile(r"\d{1,3} [a-z]")
_SHARE = re.compile(r"\(.*%\)")


@dataclass(eq=False)
class Table:
    header: Row
    """A cell for each column; empty if the table has no header."""
    rows: list[Row]
    unmerged: list[Row]
    """The same rows, with a cell that is merged down over several repeated in each."""
    lines: list[Line]
    caption: list[Block] = field(default_factory=list)
    x0: float = field(init=False)
    y0: float = field(init=False)
    x1: float = field(init=False)
    y1: float = field(init=False)

    def __post_init__(self) -> None:
        self.x0, self.y0, self.x1, self.y1 = bounds(self.lines)


def lines_of(rows: Sequence[Row]) -> list[Line]:
    return [line for row in rows for cell in row for line in cell]


def build_tables(
    lines: Sequence[Line], region: Region, rules: Sequence[Rule], drawn: Sequence[Rule]
) -> Iterator[Table]:
    """The tables in a region, which may be several, one under another. Their captions are left out."""
    cuts = [rule.y0 for rule in rules if overlap(rule, region) > 0.45 * (region.x1 - region.x0)]
    bands = defaultdict(list)
    for line in sorted(lines, key=lambda line: line.y):
        bands[bisect(cuts, line.y)].append(line)
    levels = [baselines(band) for band in bands.values()]
    counts = [count for band in levels if (count := sum(map(_is_data, band)))]
    is_boxed = len(counts) > 1 and counts.count(1) > 0.7 * len(counts)
    for rows in _stacked([row for band in levels for row in _rows(band, is_ruled=len(bands) > 2, is_boxed=is_boxed)]):
        start = _header_length(rows)
        columns = _columns(rows[start:])
        if len(columns) > 1:
            headers = baselines(line for row in rows[:start] for line in row)
            columns = _without_twins(columns, rows[start:], headers)
            body = _with_wraps_lifted([_cells(row, columns) for row in rows[start:]])
            near = [it for it in drawn if it.y1 > region.y0 and it.y0 < rows[start][0].y] if len(headers) > 1 else []
            header = column_headers(headers, columns, near)
            yield Table(header, body, _merged_down(body, rules), [line for row in rows for line in row])


def _stacked(rows: list[list[Line]]) -> Iterator[list[list[Line]]]:
    """Cuts the rows wherever column headers come again between rows of figures."""
    data = [at for at, row in enumerate(rows) if _is_data(row)]
    start = 0
    for before, after in pairwise(data):
        values = min((line.x0 for line in rows[after] if is_value(line.text)), default=0)
        headers = [at for at in range(before + 1, after) if _is_header(rows[at], values, rows[after])]
        if headers and len(data) > 0.4 * (len(rows) - 4):
            yield rows[start : before + 1]
            start = headers[0]
    if rows:
        yield rows[start:]


def _is_header(row: list[Line], values_start: float, data: list[Line]) -> bool:
    over_values = [line for line in row if line.x1 > values_start and line.x0 > min(cell.x1 for cell in data)]
    return bool(over_values) and all(
        word_count(line.text) <= 5
        and (is_year(line.text) or (line.style != data[-1].style and not _COUNT.match(line.text)))
        for line in over_values
    )


def _with_wraps_lifted(rows: list[Row]) -> list[Row]:
    """A cell that is merged down over several rows has a line in each; they belong to the first."""
    for column in range(len(rows[0])):
        above: Cell = []
        for row in rows:
            cell = row[column]
            if cell and above and starts_lower(cell[0].text) and _is_wrap(above[-1], cell[0]):
                above += cell
                row[column] = []
            else:
                above = cell or above
    return [row for row in rows if any(row)]


def _is_wrap(above: Line, line: Line) -> bool:
    is_unit = " " not in line.text and (line.text == above.text or starts_lower(above.text) or not line.text.isalpha())
    return line.y - above.y < 1.5 * line.size and not is_unit and not is_value(line.text) and not is_value(above.text)


def _is_data(lines: Sequence[Line]) -> bool:
    left = min(line.x1 for line in lines)
    # "000 t" is a header's "in thousands of tonnes".
    figures = [line for line in lines if is_value(line.text) and not is_year(line.text) and line.text[:3] != "000"]
    if not figures or all(_SHARE.fullmatch(line.text) for line in figures):
        return bool(figures) and len(figures) == 1
    if len({line.text[0] for line in figures if line.text[0] in "<>≤≥" and is_age_group(line.text)}) > 1:
        return False
    return any(line.x0 > left for line in figures) or len(figures) == len(lines)


def _rows(levels: list[list[Line]], *, is_ruled: bool, is_boxed: bool) -> list[list[Line]]:
    """A band between two rules is one row, unless it holds several rows of figures or starts with a heading.

    In a table that `is_boxed`, nearly every row of figures has rules of its own.
    """
    band = sorted((line for level in levels for line in level), key=lambda line: line.y)
    with_figures = sum(map(_is_data, levels))
    is_dated = sum(is_year(line.text) and line.text[-1] != "/" for line in levels[0]) > 1 and not _is_data(levels[0])
    if is_ruled and with_figures == 1 and (is_dated or _is_subheading(levels)):
        return [levels[0], *_rows(levels[1:], is_ruled=True, is_boxed=is_boxed)]
    is_close = all(below[0].y - above[0].y < 1.7 * below[0].size for above, below in pairwise(levels))
    is_one_row = len(levels) < 4 or (is_boxed and is_close) or sum(word_count(line.text) for line in band) > _WORDY_ROW
    if is_ruled and (with_figures == 0 or (with_figures == 1 and is_one_row)):
        return [band]
    rows: list[list[Line]] = [list(levels[0])]
    for above, level, below in zip_longest(levels[:-1], levels[1:], levels[2:]):
        if _wraps(rows[-1], above, level, below):
            rows[-1] += level
        else:
            rows.append(list(level))
    return rows


def _is_subheading(levels: list[list[Line]]) -> bool:
    if len(levels) < 2 or len(levels[0]) > 1 or _is_data(levels[0]):
        return False
    first, label = levels[0][0], levels[1][0]
    return (
        first.x0 <= label.x0 < first.x1
        and first.style != label.style
        and word_count(label.text) > 0
        and label.text[0] != "("
        and not starts_lower(label.text)
    )


def _wraps(row: list[Line], above: list[Line], level: list[Line], below: list[Line] | None) -> bool:
    """Whether a level continues the row above it."""
    first, pitch = level[0], level[0].y - above[0].y
    if pitch > 1.7 * first.size or (_is_data(level) and _is_data(row) and pitch > 0.8 * first.size):
        return False
    if pitch < 0.85 * first.size or breaks_off(above[0].text):
        return True
    if _is_data(level):
        return starts_lower(first.text) or first.text.startswith("(")
    if starts_lower(first.text) or first.text.startswith("(") or first.x0 > min(line.x1 for line in row):
        return True
    is_closer_above = below is not None and pitch < 0.85 * (below[0].y - first.y)
    return is_closer_above and first.style == above[0].style


def _header_length(rows: list[list[Line]]) -> int:
    """The rows before the first figures; in a table of words, a first row that is short and set in its own style."""
    first_data = next((at for at, row in enumerate(rows) if _is_data(row)), None)
    if first_data is not None and not any(word_count(line.text) > 8 for row in rows[1:first_data] for line in row):
        left = min(line.x1 for line in rows[first_data])
        headers = [at for at, row in enumerate(rows[: min(first_data, 5)]) if any(line.x0 > left for line in row)]
        if sum(map(_is_data, rows)) >= 0.3 * (len(rows) - len(headers)):
            return headers[-1] + 1 if headers else 0
    if len(rows) < 2 or any(sum(word_count(line.text) for line in cell) > 10 for cell in columns_of(rows[0])):
        return 0
    last_styles = [max(row, key=lambda line: line.x0).style for row in rows]
    return int(last_styles.count(last_styles[0]) <= max(1, len(rows) // 3))


def _columns(rows: list[list[Line]]) -> list[Extent]:
    """The extents of the columns, taken first from the fullest rows so that a merged cell does not join two.

    Cutting at gutters would run figures together wherever such cells are many.
    """
    extents: list[Extent] = []
    for cells in sorted(
        (columns_of([line for line in row if line.text not in CURRENCIES]) for row in rows), key=len, reverse=True
    ):
        if len(cells) < 2:
            break
        for cell in cells:
            x0, _, x1, _ = bounds(cell)
            met = [at for at, (left, right) in enumerate(extents) if x0 < right and x1 > left]
            if not met:
                extents.append((x0, x1))
            elif len(met) == 1:
                extents[met[0]] = min(x0, extents[met[0]][0]), max(x1, extents[met[0]][1])
    return sorted(extents)


def _without_twins(columns: list[Extent], rows: list[list[Line]], headers: list[list[Line]]) -> list[Extent]:
    """Short cells that are centred or ragged can miss each other, and make two columns that no row has both of."""
    filled = [{column_at(line, columns) for line in row} for row in (*rows, *headers)]
    kept = columns[:1]
    last = {0}
    for at, (x0, x1) in enumerate(columns[1:], 1):
        if at > 1 and x0 - kept[-1][1] < 3 * rows[0][0].size and not any(at in row and last & row for row in filled):
            x0, last = kept.pop()[0], last | {at}
        else:
            last = {at}
        kept.append((x0, x1))
    return kept


def _cells(lines: list[Line], columns: list[Extent]) -> Row:
    cells: Row = [[] for _ in columns]
    for level in baselines(lines):
        for line, following in zip(level, [*level[1:], level[-1]], strict=True):
            cells[column_at(following if line.text in CURRENCIES else line, columns)].append(line)
    return cells


def _merged_down(rows: list[Row], rules: Sequence[Rule]) -> list[Row]:
    """The rows with a label or a unit in each of those that its cell runs past."""
    filled = [list(row) for row in rows]
    heights = [next(cell for cell in reversed(row) if cell)[0].y for row in rows]
    slots = {Slot(y, y, y, is_certain=any(row[1:])): row for y, row in zip(heights, filled, strict=True)}
    columns = [[line for cell in column for line in cell] for column in zip(*rows, strict=True)]
    grid = None
    for at, lines in enumerate(columns[:-1]):
        has_gaps = lines and any(slot.is_certain and not row[at] for slot, row in slots.items())
        if has_gaps and not any(is_value(line.text) or line.text in "xX•●" for line in lines):
            grid = grid or Grid(sorted(slots, key=lambda slot: slot.y), columns, rules)
            cells = grid.cells(lines)
            for slot in cells.merged | cells.centred:
                # A column of units that is filled only where the unit changes is no merged cell.
                cell = cells.of[slot]
                if len(cell) <= _MOST_MERGED_LINES and all(b.y - a.y < 1.5 * b.size for a, b in pairwise(cell)):
                    slots[slot][at] = cell
    return filled
