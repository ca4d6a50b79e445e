"""A content index that a person typed: a table of codes and their printed pages."""

import re
from pathlib import Path

from gridx.errors import GridxError, UsageError
from gridx.reading.content_index.rows import IndexRow, Location
from gridx.reading.vocabulary.codes import leading_codes, standard_of
from gridx.spreadsheets.reader import Row, read_table
from gridx.taxonomy.catalog import load_catalog
from gridx.taxonomy.codes import parse_gri

_REQUIRED = {
    "code": ("gri", "gri code", "disclosure number", "disclosure", "gri disclosure", "indicator", "gri standard"),
    "pages": ("page", "printed pages", "page number", "page numbers", "page reference", "location", "reference"),
}
_OPTIONAL = {
    "title": ("disclosure title", "description", "name"),
    "edition": ("year", "version"),
    "notes": ("omission", "reason", "comment", "comments", "remarks"),
}


def read_typed_index(path: Path) -> tuple[list[IndexRow], str]:
    """The rows, and the editions that they state, in the form "GRI 303 2018"."""
    rows, editions = [], []
    for row in read_table(path, _REQUIRED, _OPTIONAL):
        rows.append(_index_row(row))
        # A spreadsheet may show a year as "2,016".
        if year := re.search(r"20[12]\d", re.sub(r"\W", "", row["edition"]) or row["code"]):
            editions += [f"GRI {standard_of(code)} {year[0]}" for code in rows[-1].codes]
    if not any(row.codes for row in rows):
        raise GridxError(f"{path} lists no GRI code. Give a row for each, such as 305-1 with the pages 12-14.")
    return rows, " ".join(editions)


def _index_row(row: Row) -> IndexRow:
    typed, pages = row.code("code"), row.code("pages")
    if row.is_number("pages") and not pages.isdecimal():
        raise row.error(f"pages is the number {pages}. Format the column as Text and type the pages again.")
    if not pages and not row["notes"] and not any(map(str.isdigit, typed)):
        return IndexRow((), typed)
    codes, title = _codes(row, typed)
    return IndexRow(codes, row["title"] or title, [Location(pages)], notes=row["notes"])


def _codes(row: Row, typed: str) -> tuple[tuple[str, ...], str]:
    if not typed:
        raise row.error("it has pages but no code. Give one such as 305-1.")
    if cited := leading_codes(typed.upper() if len(typed.split()) == 1 else typed):
        return cited.codes, cited.title if any(map(str.isalpha, cited.title)) else ""
    try:
        meant = load_catalog().find(typed)
    except UsageError as error:
        raise row.error(str(error)) from error
    parsed = parse_gri(typed)
    return (parsed.code if parsed else meant[0].code,), ""
