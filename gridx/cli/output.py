"""Rows to stdout, in the format that the user chose."""

import json
import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from gridx.cli.terminal import printable

Row = Mapping[str, Any]
Columns = Mapping[str, str | Callable[[Any], object]]
"""A table's headers, each with the field that fills it or a function of the row."""


def print_rows(rows: Iterable[Any], format: str, columns: Columns | None = None, title: str | None = None) -> None:
    """Print records or dicts. JSON and CSV hold every field; the table holds `columns`, given the row as a dict."""
    plain = (row if isinstance(row, Mapping) else row.model_dump(mode="json") for row in rows)
    if format == "table":
        _print_table(list(plain), columns, title)
    elif format == "csv":
        from gridx.spreadsheets.writer import write_csv

        write_csv(plain, sys.stdout)
    elif format == "jsonl":
        for row in plain:
            print(json.dumps(row))
    else:
        print("[", end="")
        for number, row in enumerate(plain):
            print("," if number else "", json.dumps(row), sep="\n", end="")
        print("\n]")


def _print_table(rows: list[Row], columns: Columns | None, title: str | None) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    if not rows:
        print("Nothing found.", file=sys.stderr)
        return
    columns = columns or {field: field for field in rows[0]}
    cells = [[_cell(get(row) if callable(get) else row[get]) for get in columns.values()] for row in rows]
    table = Table(
        *(Column(Text(header), overflow="fold") for header in columns),
        title=Text(printable(title)) if title else None,
        box=box.ROUNDED,
        show_lines=any(len(cell) > 80 or "\n" in cell for row in cells for cell in row),
    )
    for row_cells in cells:
        # Text, not str: rich would read square brackets as markup.
        table.add_row(*map(Text, row_cells))
    Console(width=None if sys.stdout.isatty() else 160).print(table)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    if isinstance(value, list | tuple):
        return ", ".join(map(_cell, value))
    return "" if value is None else printable(str(value))
