"""The CSV tables of a taxonomy folder."""

import csv
from collections.abc import Mapping, Sequence
from pathlib import Path

from gridx.errors import GridxError

Table = list[dict[str, str]]

COLUMNS = {
    "standards": ("standard", "edition", "title"),
    "disclosures": ("disclosure", "title", "needs_figure", "description"),
    "sdgs": ("code", "title", "description"),
    "mapping": ("disclosure", "link", "targets"),
    "successors": ("retired", "link", "successors"),
    "replacements": ("code", "text"),
}
OPTIONAL = ("replacements",)
REMEDY = "Build the folder again with `gridx taxonomy build`."


def read_tables(folder: Path) -> dict[str, Table]:
    paths = {name: folder / f"{name}.csv" for name in COLUMNS}
    return {
        name: [] if name in OPTIONAL and not path.exists() else _read(path, COLUMNS[name])
        for name, path in paths.items()
    }


def write_tables(tables: Mapping[str, Table], folder: Path) -> None:
    from gridx.spreadsheets.atomic import replacing

    folder.mkdir(parents=True, exist_ok=True)
    for name, rows in tables.items():
        with replacing(folder / f"{name}.csv") as draft, draft.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, COLUMNS[name])
            writer.writeheader()
            writer.writerows(rows)


def _read(path: Path, columns: Sequence[str]) -> Table:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
    except (OSError, UnicodeDecodeError, csv.Error) as error:
        raise GridxError(f"{path} cannot be read: {error}. {REMEDY}") from error
    for number, row in enumerate(rows, start=2):
        if row.keys() != set(columns) or None in row.values():
            raise GridxError(f"{path}, row {number}: the columns must be {', '.join(columns)}. {REMEDY}")
    return rows
