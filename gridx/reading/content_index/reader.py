"""Reads a report's content index, from its own pages or from a file that the user gives."""

import logging
from collections.abc import Sequence
from pathlib import Path

from gridx.errors import GridxError
from gridx.reading.content_index.cell_text import cell_text, one_line
from gridx.reading.content_index.data_tables import data_table_rows
from gridx.reading.content_index.editions import report_year
from gridx.reading.content_index.entries import build_entries
from gridx.reading.content_index.finder import ReadTable, find_index
from gridx.reading.content_index.identity import Identity
from gridx.reading.content_index.resolver import Resolver
from gridx.reading.content_index.rows import IndexRow
from gridx.reading.content_index.sections import Sections, halves_of
from gridx.reading.content_index.spreadsheet import read_typed_index
from gridx.reading.layout.numbering import Numbering, infer_numbering
from gridx.reading.layout.sheets import Sheet
from gridx.reading.pdf.opening import Pdf, open_pdf
from gridx.records import ContentIndex, IndexEntry, Place

_MOST_OTHER_TEXT = 1200
"""In characters. With more than this outside the index's tables, a page still yields paragraphs."""
_CODES_LISTED = 5

log = logging.getLogger(__name__)


def read_content_index(
    pdf: Pdf,
    numbering: Numbering,
    headings: Sequence[tuple[str, Place]],
    sheets: Sequence[Sheet],
    source: Path | None = None,
) -> tuple[ContentIndex | None, list[Place]]:
    """The index, and the places that the report's own index fills, even when `source` takes its place."""
    pages = pdf.pages
    tables = find_index(pages, numbering)
    rows, labels = _read_source(source) if source else _rows_and_labels(tables)
    if not (rows := rows or data_table_rows(sheets)):
        return None, []
    filled = _filled_places(tables, numbering)
    filled_pages = {place.pdf_page for place in filled}
    sections = Sections(pages, numbering, pdf.outline, headings, filled_pages)
    resolver = Resolver(rows, pages, numbering, Identity(pages, numbering, filled_pages, rows), sections)
    entries = build_entries(rows, resolver, labels, report_year(pages))
    # A publisher's index may well cite pages beyond this file, when that is one chapter.
    if source and source.suffix.lower() != ".pdf":
        _warn_of_missing_pages(source, entries, numbering)
    own_pages = {read.page.number for read in tables} | {row.place.pdf_page for row in rows if row.place}
    return ContentIndex(pdf_pages=[] if source else sorted(own_pages), entries=entries), filled


def _rows_and_labels(tables: list[ReadTable]) -> tuple[list[IndexRow], str]:
    labels = " ".join(one_line(cell_text(column.lines)) for read in tables for column in read.columns)
    return [row for read in tables for row in read.rows], labels


def _read_source(path: Path) -> tuple[list[IndexRow], str]:
    if path.suffix.lower() != ".pdf":
        return read_typed_index(path)

    with open_pdf(path) as pdf:
        rows, labels = _rows_and_labels(find_index(pdf.pages, infer_numbering(pdf.pages)))
    if not rows:
        raise GridxError(f"{path}: no GRI content index was found in it. Give its codes and pages as a CSV or XLSX.")
    for row in rows:
        # Its internal links lead to its own pages, not the report's.
        row.links = [link for link in row.links if link.uri]
    return rows, labels


def _warn_of_missing_pages(source: Path, entries: list[IndexEntry], numbering: Numbering) -> None:
    """Short words in a given index that lead nowhere are more likely a slip than an answer."""
    codes = [
        entry.code
        for entry in entries
        if not all(map(numbering.places, entry.printed_pages))
        or (entry.status in ("answered", "unresolved") and len(entry.location.split()) == 1)
    ]
    if codes:
        listed = ", ".join(codes[:_CODES_LISTED]) + (" and others" if len(codes) > _CODES_LISTED else "")
        log.warning("%s cites pages that the report does not have, for %s. Give printed numbers.", source, listed)


def _filled_places(tables: list[ReadTable], numbering: Numbering) -> list[Place]:
    """The pages and halves that hold little but the index."""
    in_tables = {line for read in tables for line in read.table.header + read.table.body}
    filled = []
    for page in dict.fromkeys(read.page for read in tables):
        for half in halves_of(page.number, numbering):
            lines = [line for line in page.lines if half in (None, page.half(line))]
            inside = sum(len(line.text) for line in lines if line in in_tables)
            outside = sum(len(line.text) for line in lines) - inside
            if inside and outside < max(_MOST_OTHER_TEXT, inside):
                filled.append(Place(pdf_page=page.number, half=half))
    return filled
