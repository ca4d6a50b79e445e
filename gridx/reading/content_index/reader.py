"""Reads a report's content index, from its own pages or from a file that the user gives."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gridx.errors import GridxError
from gridx.reading.content_index.documents import Identity
from gridx.reading.content_index.editions import report_year
from gridx.reading.content_index.entries import build_entries
from gridx.reading.content_index.finder import ReadTable, find_index
from gridx.reading.content_index.lines import cell_text, one_line
from gridx.reading.content_index.resolver import Resolver
from gridx.reading.content_index.rows import IndexRow
from gridx.reading.content_index.sections import Sections, halves_of
from gridx.reading.content_index.spreadsheet import read_typed_index
from gridx.reading.layout.numbering import Numbering, infer_numbering
from gridx.reading.pdf.extraction import extract_page
from gridx.reading.pdf.opening import open_pdf
from gridx.reading.pdf.page import Page
from gridx.records import ContentIndex, IndexEntry, Place

_MOST_OTHER_TEXT = 1200
"""In characters. With more than this outside the index's tables, a page still yields paragraphs."""
_CODES_LISTED = 5

log = logging.getLogger(__name__)


def read_content_index(
    pages: Sequence[Page],
    numbering: Numbering,
    outline: Sequence[Sequence[Any]],
    headings: Sequence[tuple[str, Place]],
    source: Path | None = None,
) -> tuple[ContentIndex | None, list[Place]]:
    """The index, and the places that the report's own index fills, even when `source` takes its place."""
    tables = find_index(pages, numbering)
    if not tables and not source:
        return None, []
    filled = _filled_places(tables, numbering)
    filled_pages = {place.pdf_page for place in filled}
    sections = Sections(pages, numbering, outline, headings, filled_pages)
    rows, labels = _read_source(source) if source else _rows_and_labels(tables)
    resolver = Resolver(rows, pages, numbering, Identity(pages, numbering, filled_pages), sections)
    entries = build_entries(rows, resolver, labels, report_year(pages))
    if source:
        _warn_of_missing_pages(source, entries, numbering)
    pdf_pages = [] if source else sorted({read.page.number for read in tables})
    return ContentIndex(pdf_pages=pdf_pages, entries=entries), filled


def _rows_and_labels(tables: list[ReadTable]) -> tuple[list[IndexRow], str]:
    labels = " ".join(one_line(cell_text(column.lines)) for read in tables for column in read.columns)
    return [row for read in tables for row in read.rows], labels


def _read_source(path: Path) -> tuple[list[IndexRow], str]:
    if path.suffix.lower() != ".pdf":
        return read_typed_index(path)

    with open_pdf(path) as pdf:
        pages = [extract_page(page) for page in pdf]
        rows, labels = _rows_and_labels(find_index(pages, infer_numbering(pages)))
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
