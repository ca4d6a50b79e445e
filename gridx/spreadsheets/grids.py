"""A file's text, or its cells in each way that it can be laid out."""

import csv
import io
import logging
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import ParseError

from gridx.errors import GridxError
from gridx.spreadsheets.guards import unguard

ONE_COLUMN = "\x1f"
"""A separator that no file uses, so that the commas in a single column of sentences stay in them."""
_SEPARATORS = (ONE_COLUMN, ",", ";", "\t", "|")
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[,;]*\n', re.IGNORECASE)
_LONGEST_CELL = 2**31 - 1
# What a file without a byte order mark may be in. The second is Excel's plain "CSV" in the West.
_UNMARKED_ENCODINGS = ["utf-8", "windows-1252"]
_NOT_ASCII = re.compile(r"\w{0,20}[^\x00-\x7f]\w{0,20}")
_OTHER_FORMATS = {
    ".xls": "an old Excel workbook",
    ".xlsb": "a binary Excel workbook",
    ".ods": "an OpenDocument spreadsheet",
    ".numbers": "a Numbers document",
    ".pdf": "a PDF",
    ".docx": "a Word document",
}
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")

# It takes an empty file for one that it could not decode, and says so.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


@dataclass(frozen=True)
class Grid:
    """One worksheet, or a text file split at one separator."""

    rows: list[Sequence[object]]
    sheet: str | None = None
    fault: str | None = None
    """Why the rows stop early."""


def read_text(path: Path) -> str:
    """The file's text, with every line ending as a newline."""
    if kind := _OTHER_FORMATS.get(path.suffix.lower()):
        raise GridxError(f"{path} is {kind}, which cannot be read here. Save it as XLSX or CSV.")
    return decode_text(path.read_bytes(), str(path))


def decode_text(content: bytes, source: str) -> str:
    """As `read_text`, for bytes that messages call `source`."""
    from bs4 import UnicodeDammit

    decoded = UnicodeDammit(content, user_encodings=_UNMARKED_ENCODINGS)
    text, encoding = decoded.unicode_markup or "", decoded.original_encoding or ""
    is_known = encoding.startswith(("utf", *_UNMARKED_ENCODINGS)) and not decoded.contains_replacement_characters
    if text and ("\0" in text or not is_known):
        raise GridxError(f"{source} is not text: it has NUL bytes or an unknown encoding. Save it as UTF-8 text.")
    if not encoding.startswith("utf") and (word := _NOT_ASCII.search(text)):
        logging.getLogger(__name__).warning(
            '%s is not UTF-8, so its encoding is taken to be Windows-1252. If "%s" is misspelt, save it as UTF-8.',
            source,
            word[0],
        )
    return re.sub(r"\r*\n|\r", "\n", text)


def read_grids(path: Path) -> list[Grid]:
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        return _worksheets(path)
    text = read_text(path)
    if declared := _DECLARED_SEPARATOR.match(text):
        return [_split(text[declared.end() :], separator) for separator in (ONE_COLUMN, declared[1])]
    return [_split(text, separator) for separator in _SEPARATORS]


def _split(text: str, separator: str) -> Grid:
    csv.field_size_limit(_LONGEST_CELL)
    rows: list[Sequence[object]] = []
    try:
        for cells in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True):
            rows.append([unguard(cell) for cell in cells])
    except csv.Error:
        return Grid(rows, fault='a quotation mark is not closed. Quote the whole cell and double each " inside it.')
    return Grid(rows)


def _worksheets(path: Path) -> list[Grid]:
    try:
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            return list(_visible_sheets(file))
    except (zipfile.BadZipFile, KeyError, ValueError, ParseError) as error:
        raise GridxError(
            f"{path} is not a readable XLSX workbook: it is damaged, has a password or is in another format. "
            "Open it and save it again as XLSX or CSV."
        ) from error


def _visible_sheets(file: io.BufferedReader) -> Iterator[Grid]:
    from openpyxl import load_workbook

    for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
        if sheet.sheet_state == "visible":
            # Some programs record a wrong size, which would hide rows.
            sheet.reset_dimensions()
            yield Grid(list(sheet.iter_rows(values_only=True)), sheet.title)
