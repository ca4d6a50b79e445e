"""Rows to CSV, XLSX, JSON Lines or Parquet, without holding them all."""

import csv
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import IO, Any

from gridx.errors import UsageError
from gridx.spreadsheets.atomic import replacing
from gridx.spreadsheets.cells import Columns, Rows, flatten, with_header
from gridx.spreadsheets.guards import guard, guard_formula


def write_csv(rows: Rows, stream: IO[str], columns: Columns | None = None) -> None:
    """CSV for programs: codes are exact, and only text that a spreadsheet would run is marked."""
    csv.writer(stream, lineterminator="\n").writerows(_lines(rows, columns, guard_formula))


def write_rows(rows: Rows, path: Path, columns: Columns | None = None) -> int:
    """Write a file in the format that its suffix names, and count the rows."""
    suffix = path.suffix.lower()
    if suffix not in _WRITERS:
        raise UsageError(f"Cannot tell the format of {path}. End its name with one of {', '.join(_WRITERS)}.")
    count = 0

    def counted() -> Iterator[Mapping[str, Any]]:
        nonlocal count
        for row in rows:
            count += 1
            yield row

    with replacing(path) as temporary:
        _WRITERS[suffix](counted(), temporary, columns)
    return count


def _lines(rows: Rows, columns: Columns | None, mark: Callable[[str], str]) -> Iterator[list[object]]:
    header, rows = with_header(rows, columns)
    values: Iterable[Iterable[object]] = ((flatten(row.get(field)) for field in header) for row in rows)
    for line in chain([header] if header else [], values):
        yield [mark(value) if isinstance(value, str) else value for value in line]


def _csv(rows: Rows, path: Path, columns: Columns | None) -> None:
    # Without the byte order mark, Excel reads the file in a legacy encoding.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(_lines(rows, columns, guard))


def _json_lines(rows: Rows, path: Path, columns: Columns | None) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)


def _xlsx(rows: Rows, path: Path, columns: Columns | None) -> None:
    from gridx.spreadsheets.workbook import Sheet, write_workbook

    write_workbook([Sheet("gridx", rows, columns)], path)


def _parquet(rows: Rows, path: Path, columns: Columns | None) -> None:
    from gridx.spreadsheets.arrow import write_parquet

    write_parquet(rows, path, columns)


_WRITERS = {".csv": _csv, ".xlsx": _xlsx, ".jsonl": _json_lines, ".parquet": _parquet}
