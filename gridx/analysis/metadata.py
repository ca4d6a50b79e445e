"""The company, year and sector of each report, as a table gives them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import takewhile
from operator import eq
from pathlib import Path, PureWindowsPath
from typing import TypedDict, cast

from gridx.errors import GridxError, UsageError
from gridx.spreadsheets.reader import Row, read_table

_REPORT = {"report": ("file", "file name", "report file", "pdf", "document", "path")}
_DETAILS = {
    "company": ("company name", "organisation", "organization", "issuer", "entity"),
    "year": ("reporting year", "report year", "fiscal year", "financial year", "fy"),
    "sector": ("industry",),
}
_YEAR = re.compile(r"(?:FY ?)?((?:19|20)\d\d)", re.IGNORECASE)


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
    if field not in _DETAILS:
        raise UsageError(f"{field!r} is no metadata. Choose from {', '.join(_DETAILS)}.")
    text = "" if value is None else " ".join(str(value).split())
    if field != "year" or not text:
        return text or None
    if not (year := _YEAR.fullmatch(text)):
        raise UsageError(f"{text!r} is no year. Give one in four digits, such as 2023.")
    return int(year[1])
