"""A table as passages: groups of rows, each under the caption and the column headers."""

from collections.abc import Iterator

from gridx.reading.cues import is_value, word_count
from gridx.reading.pages import Line
from gridx.reading.spelling import Speller
from gridx.reading.tables.grid import Row, Table, lines_of

# One table can cover a dozen disclosures, so a group holds few words, however many figures.
_GROUP_WORDS = 45
_GROUP_ROWS = 12
_FEWEST_WORDS = 4


def table_passages(table: Table, caption: str, speller: Speller) -> Iterator[tuple[str, list[Line]]]:
    """Each passage's text, a row a line with " | " between cells, and the lines of its rows."""
    for context, rows in _groups(table.rows):
        lines = lines_of(rows)
        if sum(word_count(line.text) + 3 * is_value(line.text) for line in lines) < _FEWEST_WORDS:
            continue
        used = [
            at
            for at in range(len(rows[0]))
            if at == 0 or any(row[at] for row in rows) or (table.header and table.header[at])
        ]
        body = [_row_text([row[at] for at in used], speller) for row in (table.header, *context, *rows) if row]
        yield "\n".join(filter(None, [caption, *body])), lines


def _row_text(row: Row, speller: Speller) -> str:
    cells = [speller.text(cell) for cell in row]
    if _is_section(row):
        return cells[0]
    return " | ".join(cells).replace("  ", " ").rstrip("| ").lstrip()


def _is_section(row: Row) -> bool:
    """A row that only names the rows below it."""
    return bool(row) and not any(row[1:]) and _words(row) <= 15


def _words(row: Row) -> int:
    return sum(word_count(line.text) for line in lines_of([row]))


def _groups(rows: list[Row]) -> Iterator[tuple[list[Row], list[Row]]]:
    """Each group, after the section row that it continues, if any."""
    section: list[Row] = []
    context: list[Row] = []
    group: list[Row] = []
    label: list[Line] = []
    for at, row in enumerate(rows):
        if _is_full(group, row, rows_left=len(rows) - at):
            yield context, group
            context, group = [] if _is_section(row) else section, []
            # A first cell that is merged down over several rows names them all.
            row = row if row[0] or not _words(row) else [label, *row[1:]]
        group.append(row)
        label = row[0] or label
        section = [row] if _is_section(row) else section
    yield context, group


def _is_full(group: list[Row], row: Row, rows_left: int) -> bool:
    data = [other for other in group if not _is_section(other)]
    if not data or _is_section(group[-1]):
        return False
    words = sum(map(_words, group))
    if _is_section(row):
        return rows_left > 1 and (len(data) > 2 or words > _GROUP_WORDS / 3)
    is_small_remainder = rows_left <= 2 and _words(row) < 10
    return not is_small_remainder and (words + _words(row) > _GROUP_WORDS or len(data) >= _GROUP_ROWS)
