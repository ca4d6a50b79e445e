"""Tables as people save them: CSV, TSV, XLSX and JSON Lines."""

import json
import logging
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from gridx.errors import GridxError
from gridx.spreadsheets.grids import Grid, read_grids, read_text
from gridx.spreadsheets.guards import looks_like_date

Fields = Mapping[str, Sequence[str]]
"""Each field with the other headers that may stand for it, best first."""

TEXT_COLUMN = {
    "text": ("paragraph", "passage", "sentence", "statement", "content", "texts", "texte", "texto", "textos")
}
JSON_LINES_SUFFIXES = (".jsonl", ".ndjson")
_ROWS_SEARCHED_FOR_HEADER = 50
_WHOLE_NUMBER = re.compile(r"\d+\.0")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Row:
    """One row of a table. `number` is the one that a spreadsheet shows beside it."""

    source: str
    number: int
    cells: Mapping[str, object]

    def __contains__(self, field: str) -> bool:
        """Whether the table has this column."""
        return field in self.cells

    def __getitem__(self, field: str) -> str:
        """The cell as trimmed text, which is empty if the cell or the column is missing."""
        text = _text(self.cells.get(field))
        return text.removesuffix(".0") if _WHOLE_NUMBER.fullmatch(text) else text

    def code(self, field: str) -> str:
        """A cell that holds codes or page numbers, refused if a spreadsheet has turned it into a date."""
        if looks_like_date(self[field]):
            raise self.error(
                f"{field} is the date {self[field].removesuffix(' 00:00:00')}, which is what a spreadsheet makes "
                "of a value such as 2-7. Format the column as Text and type the value again."
            )
        return self[field]

    def filled(self, field: str) -> str:
        if not self[field]:
            raise self.error(f"there is no {field}. Fill it in or delete the row.")
        return self[field]

    def is_number(self, field: str) -> bool:
        """Whether the cell is stored as a number, in which case 16.1 may have been typed as 16.10."""
        return isinstance(self.cells.get(field), int | float)

    def error(self, message: str) -> GridxError:
        return GridxError(f"{self.source}, row {self.number}: {message}")


@dataclass(frozen=True)
class _Header:
    grid: Grid
    position: int
    columns: dict[str, int]

    @property
    def cells(self) -> Sequence[object]:
        return self.grid.rows[self.position]


def read_table(path: Path, required: Fields, optional: Fields | None = None) -> list[Row]:
    """The rows under the header that names these fields, wherever it is. Rows with no letter or digit are left out."""
    fields = {**required, **(optional or {})}
    if path.suffix.lower() in JSON_LINES_SUFFIXES:
        return _json_rows(path, fields, required)
    header = _find_header(path, fields, required)
    source = f"{path}, sheet {header.grid.sheet}" if header.grid.sheet else str(path)
    if header.grid.fault:
        raise Row(source, len(header.grid.rows) + 1, {}).error(header.grid.fault)
    _refuse_repeated_columns(source, header)
    return _rows_under(source, header)


def _find_header(path: Path, fields: Fields, required: Fields) -> _Header:
    headers = [
        _Header(grid, position, _columns(cells, fields))
        for grid in read_grids(path)
        for position, cells in enumerate(grid.rows[:_ROWS_SEARCHED_FOR_HEADER])
        if any(map(_text, cells))
    ]
    if not headers:
        raise GridxError(f"{path} is empty. It needs a header row with {_wanted(required)}.")

    def fit(header: _Header) -> tuple[bool, int, int]:
        width = 0 if header.grid.sheet or not header.columns else len(header.cells)
        return header.columns.keys() >= required.keys(), len(header.columns), width

    best = max(headers, key=fit)
    if missing := {field: names for field, names in required.items() if field not in best.columns}:
        seen = ", ".join(filter(None, map(_text, best.cells)))
        raise GridxError(f"{path} needs a header row with {_wanted(missing)}. Row {best.position + 1} has: {seen:.200}")
    if others := {header.grid.sheet for header in headers if fit(header) == fit(best)} - {best.grid.sheet}:
        log.warning("%s: read sheet %s only, not %s.", path, best.grid.sheet, ", ".join(sorted(map(str, others))))
    return best


def _refuse_repeated_columns(source: str, header: _Header) -> None:
    names = [_plain(cell) for cell in header.cells]
    for column in header.columns.values():
        if names.count(names[column]) > 1:
            raise GridxError(f"{source} has two columns named {header.cells[column]}. Rename or remove one.")


def _rows_under(source: str, header: _Header) -> list[Row]:
    rows = []
    for number, cells in enumerate(header.grid.rows[header.position + 1 :], header.position + 2):
        # Tables copied from several pages repeat their header. A ruled line or a Markdown fence holds nothing.
        if not any(map(_has_content, cells)) or cells == header.cells:
            continue
        row = Row(source, number, {field: cells[i] if i < len(cells) else None for field, i in header.columns.items()})
        if not header.grid.sheet and any(map(_text, cells[len(header.cells) :])):
            raise row.error("it has more cells than the header. Put quotes around text that holds the separator.")
        rows.append(row)
    return rows


def _json_rows(path: Path, fields: Fields, required: Fields) -> list[Row]:
    lines = enumerate(read_text(path).split("\n"), 1)
    return [_json_row(Row(str(path), number, {}), line, fields, required) for number, line in lines if line.strip()]


def _json_row(place: Row, line: str, fields: Fields, required: Fields) -> Row:
    try:
        # As a float, 16.10 would lose its zero.
        record = json.loads(line, parse_float=str, strict=False)
    except json.JSONDecodeError as error:
        raise place.error(f"it is not valid JSON ({error.msg}). Write one object on each line.") from error
    if not isinstance(record, dict):
        raise place.error(f"it is not a JSON object. Write one object on each line, with {_wanted(required)}.")
    values = list(record.values())
    cells = {field: values[i] for field, i in _columns(list(record), fields).items()}
    if missing := {field: names for field, names in required.items() if field not in cells}:
        raise place.error(f"it needs {_wanted(missing)}, and has: {', '.join(record):.200}")
    return Row(place.source, place.number, cells)


def _columns(cells: Sequence[object], fields: Fields) -> dict[str, int]:
    """Where each field is, if these cells are the header."""
    names = [_plain(cell) for cell in cells]
    columns: dict[str, int] = {}
    for field, aliases in fields.items():
        found = (names.index(name) for name in map(_plain, (field, *aliases)) if name in names)
        if (column := next((i for i in found if i not in columns.values()), None)) is not None:
            columns[field] = column
    return columns


def _wanted(fields: Fields) -> str:
    return " and ".join(f'"{field}"' for field in fields)


def _text(cell: object) -> str:
    if isinstance(cell, list):
        return ", ".join(map(_text, cell))
    return "" if cell is None else str(cell).strip()


def _has_content(cell: object) -> bool:
    return any(map(str.isalnum, _text(cell)))


def _plain(header: object) -> str:
    """A header without its case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", _text(header)).casefold()))
