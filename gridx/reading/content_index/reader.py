"""Reads a report's content index, from its own pages or from a file that the user gives."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from gridx.errors import GridxError
from gridx.reading.content_index.editions import report_year
from gridx.reading.content_index.entries import build_entries
from gridx.reading.content_index.finder import find_index
from gridx.reading.content_index.identity import Identity
from gridx.reading.content_index.resolver import Resolver
from gridx.reading.content_index.rows import IndexRow, Location, cell_text, one_line
from gridx.reading.content_index.section_names import SectionNames
from gridx.reading.content_index.spreadsheet import read_typed_index
from gridx.reading.content_index.tables import IndexTable
from gridx.reading.layout.numbering import Numbering
from gridx.reading.layout.sheets import Sheet
from gridx.reading.layout.tables.table import Table
from gridx.reading.paragraphs.sections import Sections
from gridx.reading.pdf.opening import open_pdf
from gridx.reading.pdf.page import Page
from gridx.reading.vocabulary.codes import leading_codes, standard_of
from gridx.records import ContentIndex, IndexEntry, Place

_MOST_OTHER_TEXT = 1200
"""In characters. With more than this outside the index's tables, a page still yields paragraphs."""
_FEWEST_GENERAL, _CODES_LISTED = 12, 5

log = logging.getLogger(__name__)


def read_content_index(
    pages: Sequence[Page], numbering: Numbering, sheets: Sequence[Sheet], sections: Sections, source: Path | None
) -> tuple[ContentIndex | None, list[Place]]:
    """The index, and the places that the report's own index fills, even when `source` takes its place."""
    tables = find_index(pages, numbering)
    rows, labels = _read_source(source) if source else _rows_and_labels(tables)
    if not (rows := rows or _data_table_rows(sheets)):
        return None, []
    filled = list(_filled_places(tables, numbering))
    names = SectionNames(sections, {place.pdf_page for place in filled})
    resolver = Resolver(rows, pages, numbering, Identity(pages, numbering, names, rows), names)
    entries = build_entries(rows, resolver, labels, report_year(pages))
    # A publisher's index may well cite pages beyond this file, when that is one chapter.
    if source and source.suffix.lower() != ".pdf":
        _warn_of_missing_pages(source, entries, numbering)
    own_pages = {table.page.number for table in tables} | {row.place.pdf_page for row in rows if row.place}
    return ContentIndex(pdf_pages=[] if source else sorted(own_pages), entries=entries), filled


def _rows_and_labels(tables: list[IndexTable]) -> tuple[list[IndexRow], str]:
    labels = one_line(cell_text(*(column.lines for table in tables for column in table.columns)))
    return [row for table in tables for row in table.rows], labels


def _data_table_rows(sheets: Sequence[Sheet]) -> list[IndexRow]:
    """Tables of data with a column of GRI codes are an index if they also go through the general disclosures."""
    rows = []
    for sheet, table in ((it, item) for it in sheets for item in it.items if isinstance(item, Table)):
        column = next((at for at, cell in enumerate(table.header) if any("GRI" in line.text for line in cell)), -1)
        for row in table.unmerged if column >= 0 else ():
            if cited := leading_codes(one_line(cell_text(row[column]))):
                title, *cells = row[:column] + row[column + 1 :]
                # Only its words can point elsewhere; its figures would be taken for pages.
                lines = [line for cell in cells[:1] for line in cell if line.text[-1].isalpha() or len(line.text) > 20]
                links = [link for link in sheet.page.links if any(map(link.covers, lines))]
                located = [Location(cell_text(lines))]
                rows.append(IndexRow(cited.codes, one_line(cell_text(title)), located, links=links, place=sheet.place))
    general = {code for row in rows for code in row.codes if standard_of(code) in ("2", "102") or code[3:].isdecimal()}
    return rows if len(general) >= _FEWEST_GENERAL else []


def _read_source(path: Path) -> tuple[list[IndexRow], str]:
    if path.suffix.lower() != ".pdf":
        return read_typed_index(path)
    with open_pdf(path) as pdf:
        rows, labels = _rows_and_labels(find_index(pdf.pages, Numbering(pdf.pages)))
    if not rows:
        raise GridxError(f"{path}: no GRI content index was found in it. Give its codes and pages as a CSV or XLSX.")
    for row in rows:
        # Its internal links lead to its own pages, not the report's.
        row.links = [link for link in row.links if link.uri]
    return rows, labels


def _warn_of_missing_pages(source: Path, entries: list[IndexEntry], numbering: Numbering) -> None:
    """Short words in a given index that lead nowhere are more likely a slip than an answer."""
    slips = [it for it in entries if it.status in ("answered", "unresolved") and len(it.location.split()) == 1]
    if codes := [it.code for it in entries if it in slips or not all(map(numbering.places, it.printed_pages))]:
        listed = ", ".join(codes[:_CODES_LISTED]) + (" and others" if len(codes) > _CODES_LISTED else "")
        log.warning("%s cites pages that the report does not have, for %s. Give printed numbers.", source, listed)


def _filled_places(tables: list[IndexTable], numbering: Numbering) -> Iterator[Place]:
    """The pages and halves that hold little but the index."""
    for page in dict.fromkeys(table.page for table in tables):
        in_tables = [line for table in tables if table.page is page for line in table.region.header + table.region.body]
        for half in numbering.halves(page.number):
            inside = sum(len(line.text) for line in in_tables if half in (None, page.half(line)))
            whole = sum(len(line.text) for line in page.lines if half in (None, page.half(line)))
            if inside and whole - inside < max(_MOST_OTHER_TEXT, inside):
                yield Place(pdf_page=page.number, half=half)
