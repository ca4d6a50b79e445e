"""A table as paragraphs: groups of rows, each under the caption and the column headers, as text and as cells."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gridx import records
from gridx.reading.layout.spelling import Speller
from gridx.reading.layout.tables.table import Cell, Row, Table, lines_of
from gridx.reading.pdf.geometry import around
from gridx.reading.pdf.page import Line, Page
from gridx.reading.vocabulary.text_kinds import is_value, is_year, word_count

# One table can cover a dozen disclosures, so a group holds few words, however many figures.
_GROUP_WORDS, _GROUP_ROWS, _FEWEST_WORDS = 45, 12, 4
_TYPED_MARK = re.compile(r"(?<=[\d%)])(?: ?\(?[*†‡^#]+\)?|[¹²³⁴⁵⁶⁷⁸⁹]+|(?<=\d) ?\((?:\d|[a-z])\))$")


def table_paragraphs(
    table: Table, caption: str, page: Page, speller: Speller
) -> Iterator[tuple[str, records.Table, list[Line]]]:
    """Each paragraph's text (a row a line, with " | " between cells), its cells, and the lines of its rows."""
    header = [_TYPED_MARK.sub("", speller.text(cell)) for cell in table.header] or [""] * len(table.rows[0])
    labels = _labels(table.unmerged, speller)
    for context, group in _groups(table.rows):
        rows = [table.rows[at] for at in group]
        lines = lines_of(rows)
        if sum(word_count(line.text) + 3 * is_value(line.text) for line in lines) < _FEWEST_WORDS:
            continue
        rows = [[_first_cell(table, at, group), *table.rows[at][1:]] for at in group]
        used = [at for at, name in enumerate(header) if at == 0 or name or any(row[at] for row in rows)]
        above = [_row_text([row[at] for at in used], speller) for row in (table.header, *context) if row]
        text = list(filter(None, [caption, *above]))
        cells = records.Table(caption="\n".join(filter(None, [caption, header[0]])), columns=header[1:], rows=[])
        for at, row in zip(group, rows, strict=True):
            if not _is_sub_header(table.rows[at]):
                values = [_TYPED_MARK.sub("", speller.text(cell)) for cell in table.unmerged[at][1:]]
                box = page.displayed(around(lines_of([table.rows[at]])))
                cells.rows.append(records.TableRow(label=labels[at], cells=values, box=box, line=len(text)))
            text += filter(None, [_row_text([row[column] for column in used], speller)])
        yield "\n".join(text), cells, lines


def _first_cell(table: Table, at: int, group: range) -> Cell:
    """In the text an empty first cell means "as above", so a merged one goes whole into the first row that it spans."""
    name = table.unmerged[at][0]
    if at > group.start:
        return [] if name == table.unmerged[at - 1][0] else name
    return next((row[0] for row in table.unmerged[at::-1] if row[0]), []) if _words(table.rows[at]) else name


class _Parent(NamedTuple):
    """A sub-header, or a row of figures with others indented under it."""

    name: str
    line: Line
    is_sub_header: bool
    indents: bool


def _labels(rows: list[Row], speller: Speller) -> list[str]:
    """Each row's name, after those of the rows that it stands under."""
    labels: list[str] = []
    parents: list[_Parent] = []
    firsts = [row[0][0] for row in rows if row[0]]
    # Labels that are centred or set to the right show nothing by where they start.
    starts, middles, ends = ({round(getattr(it, x) / 2) for it in firsts} for x in ("x0", "x", "x1"))
    is_flush = 2 * min(len(middles), len(ends)) > len(starts) + 1
    # Where the same labels come again under each bold row, that row sums up those below it.
    sums_down = [it.bold for it in firsts[:2]] == [True, False] and len({it.text for it in firsts}) < len(firsts) - 1
    for at, row in enumerate(rows):
        if not row[0]:
            # A row of bare figures is a total, or no part of the row above.
            is_named = any(word_count(it.text) or is_year(it.text) for it in lines_of([row]))
            labels.append(labels[-1] if labels and is_named else " > ".join(it.name for it in parents))
            continue
        line, is_sub_header = row[0][0], _is_sub_header(row)
        follows_sub_header = at > 0 and _is_sub_header(rows[at - 1])
        while parents and not _is_under(line, is_sub_header, parents, follows_sub_header):
            parents.pop()
        name = speller.text(row[0])
        labels.append(" > ".join([*(it.name for it in parents), name]))
        following = next((other[0][0] for other in rows[at + 1 :] if other[0]), line)
        indents = is_flush and _is_indented(following, line)
        if is_sub_header or indents or (sums_down and line.bold):
            parents.append(_Parent(name.rstrip(":"), line, is_sub_header, indents))
    return labels


def _is_indented(line: Line, other: Line) -> bool:
    return line.x0 - other.x0 > 0.35 * line.size or (line.text[0] in "-–•" and other.text[0] not in "-–•")


def _is_under(line: Line, is_sub_header: bool, parents: list[_Parent], follows_sub_header: bool) -> bool:
    parent = parents[-1]
    if parent.indents:
        return _is_indented(line, parent.line)
    if not is_sub_header:
        return parent.is_sub_header or not line.bold
    peers = (it.line for it in parents if it.is_sub_header and it.line.text.isupper() == line.text.isupper())
    is_lower = (parent.line.size, parent.line.bold) >= (line.size, line.bold)
    return follows_sub_header or (is_lower and all(peer.style != line.style for peer in peers))


def _row_text(row: Row, speller: Speller) -> str:
    cells = [speller.text(cell) for cell in row]
    return " | ".join(cells).replace("  ", " ").rstrip("| ").lstrip()


def _is_sub_header(row: Row) -> bool:
    """A row that only names the rows below it."""
    return not any(row[1:]) and _words(row) <= 15


def _words(row: Row) -> int:
    return sum(word_count(line.text) for cell in row for line in cell)


def _groups(rows: list[Row]) -> Iterator[tuple[list[Row], range]]:
    """The positions of each group's rows, after the sub-header that it continues, if any."""
    sub_header: list[Row] = []
    context: list[Row] = []
    start = 0
    for at, row in enumerate(rows):
        if _is_full(rows[start:at], row, rows_left=len(rows) - at):
            yield context, range(start, at)
            context, start = [] if _is_sub_header(row) else sub_header, at
        sub_header = [row] if _is_sub_header(row) else sub_header
    yield context, range(start, len(rows))


def _is_full(group: list[Row], row: Row, rows_left: int) -> bool:
    data = [other for other in group if not _is_sub_header(other)]
    if not data or _is_sub_header(group[-1]):
        return False
    words = sum(map(_words, group))
    if _is_sub_header(row):
        return rows_left > 1 and (len(data) > 2 or words > _GROUP_WORDS / 3)
    is_small_remainder = rows_left <= 2 and _words(row) < 10
    return not is_small_remainder and (words + _words(row) > _GROUP_WORDS or len(data) >= _GROUP_ROWS)
