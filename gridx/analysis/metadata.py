"""The company, year and sector of each report, as people give them."""

import logging
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import takewhile
from operator import eq
from pathlib import Path, PureWindowsPath
from typing import Any, TypedDict, cast

from gridx.arguments import require_among
from gridx.errors import GridxError, UsageError
from gridx.spreadsheets.reader import Row, read_table
from gridx.store.database import Database
from gridx.store.records import Report
from gridx.store.snapshot import Snapshot

_REPORT = {"report": ("file", "file name", "report file", "pdf", "document", "path")}
_DETAILS = {
    "company": ("company name", "organisation", "organization", "issuer", "entity"),
    "year": ("reporting year", "report year", "fiscal year", "financial year", "fy"),
    "sector": ("industry",),
}
_YEAR = re.compile(r"(?:FY ?)?((?:19|20)\d\d)", re.IGNORECASE)

log = logging.getLogger(__name__)


class Metadata(TypedDict, total=False):
    company: str
    year: int
    sector: str


def read_metadata(path: Path) -> dict[str, Metadata]:
    """The filled cells of each row, by the report's file name."""
    table: dict[str, Metadata] = {}
    first_rows: dict[tuple[str, ...], Row] = {}
    for row in read_table(path, _REPORT, _DETAILS):
        if not any(field in row for field in _DETAILS):
            raise row.error('the table has no "company", "year" or "sector" column.')
        if not row["report"]:
            raise row.error("the report's file name is missing.")
        first = first_rows.setdefault(_parts(row["report"]), row)
        if table.setdefault(first["report"], _details(row)) != _details(row):
            raise row.error(f"{row['report']} has other values in row {first.number}. Keep one of the two rows.")
    return table


def checked_metadata(values: Mapping[str, str | int | None]) -> dict[str, str | int | None]:
    """The values as the store keeps them, with None for an empty one."""
    return {field: _checked(field, value) for field, value in values.items()}


def set_metadata(database: Database, names: Iterable[str], values: Mapping[str, str | int | None]) -> list[Report]:
    snapshot, changes = Snapshot(database), checked_metadata(values)
    return _update(database, {snapshot.one(name).report_id: changes for name in names})


def import_metadata(database: Database, path: Path) -> list[Report]:
    reports, table = Snapshot(database).all_reports(), read_metadata(path)
    names = {r.report_id: name_for(table, r.unique_name) or name_for(table, r.path) for r in reports}
    if not any(names.values()):
        raise GridxError(f"{path} names none of the reports in {database.path}. `gridx reports` lists their names.")
    if unused := [name for name in table if name not in names.values()]:
        log.warning("%s: the store has no report for %s.", path, ", ".join(unused))
    return _update(database, {report_id: table[name] for report_id, name in names.items() if name})


def metadata_of_files(files: list[Path], table: str | Path | None, **given: Any) -> dict[Path, dict[str, Any]]:
    """Each file's row of the table, over what is given for all of them."""
    listed = read_metadata(Path(table)) if table else {}
    for_all = {field: value for field, value in checked_metadata(given).items() if value is not None}
    found = {path: metadata_for(listed, path) for path in files}
    if table and (missing := [path.name for path, details in found.items() if not details]):
        log.warning("%s has no row for %s.", table, ", ".join(missing))
    return {path: for_all | dict(details) for path, details in found.items()}


def metadata_for(table: Mapping[str, Metadata], path: str | Path) -> Metadata:
    """A report's entry, or an empty one."""
    name = name_for(table, path)
    return table[name] if name else {}


def name_for(names: Iterable[str], path: str | Path) -> str | None:
    """The name that stands for this file. Folders count only to tell equal file names apart."""
    parts = _parts(str(path))
    shared = {name: sum(takewhile(bool, map(eq, _parts(name), parts))) for name in names}
    most = max(shared.values(), default=0)
    best = [name for name, count in shared.items() if count and count == most]
    if len(best) > 1:
        raise GridxError(f"The metadata rows {' and '.join(best)} fit {path} equally. Give it a row with its folder.")
    return best[0] if best else None


def _update(database: Database, changes: Mapping[str, Mapping[str, Any]]) -> list[Report]:
    database.update_reports(changes)
    return [report for report in Snapshot(database).all_reports() if report.report_id in changes]


@cache
def _parts(name: str) -> tuple[str, ...]:
    """A path from its file name upwards, without letter case or ".pdf"."""
    # macOS stores accented letters decomposed, and a Windows path splits at both kinds of slash.
    return PureWindowsPath(unicodedata.normalize("NFC", name).casefold().removesuffix(".pdf")).parts[::-1]


def _details(row: Row) -> Metadata:
    try:
        return cast(Metadata, checked_metadata({field: row[field] for field in _DETAILS if row[field]}))
    except UsageError as error:
        raise row.error(str(error)) from error


def _checked(field: str, value: str | int | None) -> str | int | None:
    require_among(_DETAILS, "metadata", field)
    text = "" if value is None else " ".join(str(value).split())
    if field != "year" or not text:
        return text or None
    if not (year := _YEAR.fullmatch(text)):
        raise UsageError(f"{text!r} is no year. Give one in four digits, such as 2023.")
    return int(year[1])
