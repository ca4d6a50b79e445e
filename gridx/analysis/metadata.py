"""The company, year and sector of each report, as a table gives them."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from typing import TypedDict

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
    first_rows: dict[str, Row] = {}
    for row in read_table(path, _REPORT, _DETAILS):
        if not any(field in row for field in _DETAILS):
            raise row.error('the table has no "company", "year" or "sector" column.')
        if not row["report"]:
            raise row.error("the report's file name is missing.")
        first = first_rows.setdefault(_comparable(row["report"]), row)
        if table.setdefault(first["report"], _details(row)) != _details(row):
            raise row.error(f"{row['report']} has other values in row {first.number}. Keep one of the two rows.")
    return table


def metadata_for(table: Mapping[str, Metadata], file_name: str) -> Metadata:
    """A report's entry, or an empty one."""
    return next((details for name, details in table.items() if same_report(name, file_name)), {})


def same_report(typed: str, file_name: str) -> bool:
    """Whether a name is this file's, apart from letter case, folders and a missing ".pdf"."""
    return _comparable(typed) == _comparable(file_name)


def _comparable(name: str) -> str:
    # A Windows path splits at both kinds of slash. macOS stores accented letters decomposed.
    return unicodedata.normalize("NFC", PureWindowsPath(name).name).casefold().removesuffix(".pdf")


def _details(row: Row) -> Metadata:
    details = Metadata()
    if row["company"]:
        details["company"] = " ".join(row["company"].split())
    if row["sector"]:
        details["sector"] = " ".join(row["sector"].split())
    if row["year"]:
        if not (year := _YEAR.fullmatch(row["year"])):
            raise row.error(f"the year is {row['year']!r}. Give one year in four digits, such as 2023.")
        details["year"] = int(year[1])
    return details
