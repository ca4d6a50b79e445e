"""Finds the index among the pages that hold GRI codes, such as assurance letters and tagged body text."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from gridx.reading.content_index.anchors import Anchor, CodeColumn, code_columns, disclosure_anchors, standard_anchors
from gridx.reading.content_index.cell_text import cites_pages
from gridx.reading.content_index.columns import LOCATING, Column, assign_roles, split_columns
from gridx.reading.content_index.headers import names_location
from gridx.reading.content_index.page_lists import page_lists
from gridx.reading.content_index.regions import Table, find_tables
from gridx.reading.content_index.rows import IndexRow, Location, read_rows
from gridx.reading.layout.lines import baselines
from gridx.reading.layout.numbering import Numbering
from gridx.reading.layout.tables.ruling import row_rules
from gridx.reading.pdf.page import Line, Page
from gridx.reading.vocabulary.codes import is_management
from gridx.reading.vocabulary.languages import words
from gridx.reading.vocabulary.text_kinds import plain
from gridx.taxonomy.codes import is_g4

_FEWEST_ON_A_PAGE = 3
_LONGEST_INTERRUPTION = 3
_MOSTLY = 0.8
# The fewest codes that make an index: with both a title and a header, with one of them, and with neither.
_FEWEST_TITLED, _FEWEST_HEADED, _FEWEST_UNMARKED = 2, 8, 15

_TITLE = re.compile(
    rf"(?:GRI|G4|global reporting initiative)\b.{{0,30}}(?:{words('index_title')}|content|indicators|disclosures)"
    rf"|{words('index_title')}.{{0,40}}\bGRI"
    r"|content index|^[\d. ]*global reporting initiative",
    re.IGNORECASE,
)
_MAY_BE_TITLE = re.compile(r"GRI|G4|I(?:nitiative|NITIATIVE|ndex|NDEX)|index")
_LONGEST_TITLE = 80
_SMALL_PRINT = 10
_NAMES_GRI = re.compile(r"\bGRI|\bG4\b|(?i:global reporting)")
_NAMES_G3 = re.compile(r"\bG3\b")
_YEAR_COLUMN = re.compile(r"(?:FY ?)?20\d\d(?:/\d+)?")


@dataclass(eq=False)
class ReadTable:
    table: Table
    columns: list[Column]
    rows: list[IndexRow]

    @property
    def page(self) -> Page:
        return self.table.page

    @cached_property
    def codes(self) -> set[str]:
        return {code for row in self.rows for code in row.codes if not is_management(code)}

    @cached_property
    def paged_codes(self) -> set[str]:
        """The codes that it gives pages or links for."""
        return self.codes & {code for row in self.rows if row.leads_somewhere for code in row.codes}

    @property
    def header(self) -> str:
        """Of the location columns, and empty if they were told by their content."""
        return plain(" ".join(column.header for column in self.columns if column.role in LOCATING))


def find_index(pages: Sequence[Page], numbering: Numbering) -> list[ReadTable]:
    """The index's tables in reading order; none if the report has no index."""
    for find_anchors in (disclosure_anchors, standard_anchors):
        runs = [run for run in _runs(pages, numbering, find_anchors) if _is_index(run, pages)]
        if runs:
            tables = _without_lookalikes(_joined(runs))
            return sorted([*tables, *_topic_tables(tables, pages, numbering)], key=lambda read: read.page.number)
    return []


def _topic_tables(tables: list[ReadTable], pages: Sequence[Page], numbering: Numbering) -> Iterator[ReadTable]:
    """Tables of whole standards, which some indexes set between the general and the topic disclosures."""
    numbers = sorted({read.page.number for read in tables})
    gaps = [range(last + 1, first) for last, first in pairwise(numbers) if first - last - 1 <= _LONGEST_INTERRUPTION]
    for page in pages:
        anchors = standard_anchors(page.lines) if any(page.number in gap for gap in gaps) else []
        columns = code_columns(anchors, page.lines)
        for read in _read_page(page, columns, numbering, None) if columns else ():
            if rows := [row for row in read.rows if row.leads_somewhere]:
                yield ReadTable(read.table, read.columns, rows)


def _runs(
    pages: Sequence[Page], numbering: Numbering, find_anchors: Callable[[Sequence[Line]], list[Anchor]]
) -> list[list[ReadTable]]:
    """The tables of codes and locations, grouped where they follow one another."""
    anchors = {page.number: find_anchors([line for line in page.lines if line.upright]) for page in pages}
    runs: list[list[ReadTable]] = []
    for page in pages:
        last = runs[-1][-1] if runs else None
        gap = page.number - last.page.number - 1 if last else _LONGEST_INTERRUPTION + 1
        previous = last if gap <= 1 else None
        if not anchors[page.number] or not (columns := code_columns(anchors[page.number], page.lines)):
            continue
        is_next_to_index = previous or len(anchors.get(page.number + 1, ())) >= _FEWEST_HEADED
        if len(columns[0]) < _FEWEST_ON_A_PAGE and not is_next_to_index and not _has_title(page):
            continue
        if not (previous or _may_locate(page, columns[0])):
            continue
        if tables := list(_read_page(page, columns, numbering, previous)):
            if gap > _LONGEST_INTERRUPTION:
                runs.append([])
            runs[-1] += tables
    return runs


def _may_locate(page: Page, column: CodeColumn) -> bool:
    """A cheap test that spares most body pages the reading of their drawings."""
    if _has_title(page) or any(names_location(line.text) for line in page.lines if line.y < column[-1].y):
        return True
    rows = [line for line in page.lines if column[0].line.y0 - line.size < line.y < column[-1].line.y1 + line.size]
    return 2 * sum(cites_pages(line.text) for line in rows) >= len(column) >= _FEWEST_ON_A_PAGE


def _read_page(
    page: Page, code_columns: list[CodeColumn], numbering: Numbering, previous: ReadTable | None
) -> Iterator[ReadTable]:
    rules = row_rules(page, visible_only=True)
    for table in find_tables(page, code_columns, rules, numbering):
        columns = split_columns(page, table.body, table.header, table.anchors)
        assign_roles(columns, table.anchors, previous.columns if previous else ())
        cut_row = previous.rows[-1] if previous and _is_overleaf(table, previous) else None
        rows = read_rows(table, columns, rules, cut_row)
        if not any(column.role in LOCATING for column in columns):
            _locate_in_titles(rows)
        read = ReadTable(table, columns, rows)
        if _is_located(read):
            previous = read
            yield read


def _is_overleaf(table: Table, previous: ReadTable) -> bool:
    """Whether the table starts the next page or the next column, so that a row may have been cut."""
    if previous.page is table.page:
        return previous.table.anchors[-1].y > table.anchors[0].y
    return previous.page.number + 1 == table.page.number


def _locate_in_titles(rows: list[IndexRow]) -> None:
    """For an index set as a list: "305-1 Direct emissions, page 12"."""
    for row in rows:
        if first := next((pages for pages in page_lists(row.title) if pages.worded), None):
            row.title, row.locations = row.title[: first.start].rstrip(" ,:(-–"), [Location(row.title)]


def _is_located(read: ReadTable) -> bool:
    """Whether the table says where its codes are, rather than giving their figures year by year."""
    if read.header:
        return True
    first = read.table.anchors[0].y
    years = [line for line in read.page.lines if line.y < first and _YEAR_COLUMN.fullmatch(line.text)]
    coded = [row for row in read.rows if row.codes]
    return len(baselines(years)) == len(years) and 2 * sum(bool(row.text) for row in coded) >= len(coded)


def _has_title(page: Page) -> bool:
    """Whether the page is titled as an index, other than in a navigation bar."""
    lines = (it for it in page.lines if len(it.text) < _LONGEST_TITLE and not (it.furniture and it.size < _SMALL_PRINT))
    return any(_TITLE.search(line.text) for line in lines if _MAY_BE_TITLE.search(line.text))


def _is_index(run: list[ReadTable], pages: Sequence[Page]) -> bool:
    rows = [row for read in run for row in read.rows if row.codes]
    count = len({code for row in rows for code in row.codes})
    is_paged = 2 * sum(row.leads_somewhere for row in rows) >= len(rows)
    is_headed = any(read.header for read in run)
    first = run[0].page.number
    is_titled = any(_has_title(page) for page in pages if first - 1 <= page.number <= first)
    nearby = [page for page in pages if first - 1 <= page.number <= run[-1].page.number]
    text = " ".join(line.text for page in nearby for line in page.lines)
    # G3 numbered its indicators unlike G4, and no mapping leads from them to today's standards.
    if _NAMES_G3.search(text) and "G4" not in text and all(is_g4(row.codes[0]) for row in rows):
        return False
    if not _NAMES_GRI.search(text):
        return is_headed and count >= _FEWEST_UNMARKED
    if is_titled and is_headed:
        return count >= _FEWEST_TITLED
    if is_headed or (is_titled and is_paged):
        return count >= _FEWEST_HEADED
    return count >= _FEWEST_UNMARKED and (is_paged or is_titled)


def _codes(tables: Sequence[ReadTable]) -> set[str]:
    return {code for read in tables for code in read.codes}


def _paged_codes(tables: Sequence[ReadTable]) -> set[str]:
    return {code for read in tables for code in read.paged_codes}


def _joined(runs: list[list[ReadTable]]) -> list[ReadTable]:
    """The largest run, with any other that adds to it: an index can be split between chapters."""
    main = max(runs, key=lambda run: len(_codes(run)) + len(_paged_codes(run)))
    headers = {read.header for read in main if read.header}
    alike = [
        run for run in runs if run is main or _has_title(run[0].page) or any(read.header in headers for read in run)
    ]
    parts = [run for run in alike if run is main or 2 * len(_codes(run) - _codes(main)) > len(_codes(run))]
    return [read for run in parts for read in run]


def _without_lookalikes(tables: list[ReadTable]) -> list[ReadTable]:
    """Drops a neighbouring table with another header that repeats the index's codes, such as a Global Compact index."""
    sizes: Counter[str] = Counter()
    for read in tables:
        sizes[read.header] += len(read.table.anchors) + len(read.paged_codes)
    usual = sizes.most_common(1)[0][0]
    known = _codes([read for read in tables if read.header == usual])
    kept: list[ReadTable] = []
    for read in tables:
        if not read.table.header and len(read.codes & _paged_codes(kept)) > max(1, _MOSTLY * len(read.codes)):
            continue
        alike = _codes([other for other in tables if other.header == read.header])
        is_stray = not read.header and len(read.table.anchors) < _FEWEST_ON_A_PAGE
        if read.header == usual or (2 * len(alike & known) <= len(alike) and not is_stray):
            kept.append(read)
    return kept
