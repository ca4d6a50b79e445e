"""Finds the index among the pages that hold GRI codes, such as assurance letters and tagged body text."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from gridx.reading.content_index.anchors import Anchors, CodeColumn, code_columns, disclosure_anchors, standard_anchors
from gridx.reading.content_index.citations import citations
from gridx.reading.content_index.headers import names_location
from gridx.reading.content_index.regions import find_regions, upright_lines
from gridx.reading.content_index.tables import IndexTable
from gridx.reading.layout.lines import baselines
from gridx.reading.layout.numbering import Numbering
from gridx.reading.layout.tables.ruled import row_rules
from gridx.reading.pdf.page import Line, Page
from gridx.reading.vocabulary.languages import words
from gridx.taxonomy.codes import is_g4

_FEWEST_ON_A_PAGE, _LONGEST_INTERRUPTION = 3, 3
# The fewest codes that make an index: with both a title and a header, with one of them, and with neither.
_FEWEST_TITLED, _FEWEST_HEADED, _FEWEST_UNMARKED = 2, 8, 15

_TITLE = re.compile(
    rf"(?:GRI|G4|global reporting initiative)\b.{{0,30}}(?:{words('index_title')}|content|indicators|disclosures)"
    rf"|{words('index_title')}.{{0,40}}\bGRI"
    r"|content index|^[\d. ]*global reporting initiative",
    re.IGNORECASE,
)
_MAY_BE_TITLE = re.compile(r"GRI|G4|I(?:nitiative|NITIATIVE|ndex|NDEX)|index")
_LONGEST_TITLE, _SMALL_PRINT = 80, 10
_NAMES_GRI = re.compile(r"\bGRI|\bG4\b|(?i:global reporting)")
_NAMES_G3 = re.compile(r"\bG3\b")
_YEAR_COLUMN = re.compile(r"(?:FY ?)?20\d\d(?:/\d+)?")


def find_index(pages: Sequence[Page], numbering: Numbering) -> list[IndexTable]:
    """The index's tables in reading order; none if the report has no index."""
    lines = {page: list(upright_lines(page)) for page in pages}
    for find_anchors in (disclosure_anchors, standard_anchors):
        if runs := [run for run in _runs(lines, numbering, find_anchors) if _is_index(run, pages)]:
            tables = _without_lookalikes(_joined(runs))
            # Some indexes set tables of whole standards between the general and the topic disclosures.
            gaps = (pages[a.page.number : b.page.number - 1] for a, b in pairwise(tables))
            for page in [page for gap in gaps if len(gap) <= _LONGEST_INTERRUPTION for page in gap]:
                columns = code_columns(standard_anchors(lines[page]), lines[page])
                for table in _tables(page, lines[page], columns, numbering, None) if columns else ():
                    table.rows = [row for row in table.rows if row.leads_somewhere]
                    tables += [table] if table.rows else []
            return sorted(tables, key=lambda table: table.page.number)
    return []


def _runs(
    lines: dict[Page, list[Line]], numbering: Numbering, find_anchors: Callable[[Sequence[Line]], Anchors]
) -> list[list[IndexTable]]:
    """The tables of codes and locations, grouped where they follow one another."""
    anchors = {page.number: find_anchors(found) for page, found in lines.items()}
    runs: list[list[IndexTable]] = []
    for page in lines:
        gap = page.number - runs[-1][-1].page.number - 1 if runs else _LONGEST_INTERRUPTION + 1
        previous = runs[-1][-1] if gap <= 1 else None
        columns = code_columns(anchors[page.number], lines[page])
        if columns and (previous or _may_start_index(page, columns[0], len(anchors.get(page.number + 1, ())))):
            tables = list(_tables(page, lines[page], columns, numbering, previous))
            runs += [runs.pop() + tables] if gap <= _LONGEST_INTERRUPTION else [tables] if tables else []
    return runs


def _may_start_index(page: Page, column: CodeColumn, codes_overleaf: int) -> bool:
    """A cheap test that spares most body pages the reading of their columns."""
    if (is_titled := _has_title(page)) or (column.count < _FEWEST_ON_A_PAGE and codes_overleaf < _FEWEST_HEADED):
        return is_titled
    rows = (line for line in page.lines if column.top - 1.5 * line.size < line.y < column.bottom + 1.5 * line.size)
    is_headed = any(names_location(line.text) for line in page.lines if line.y < column.bottom)
    return is_headed or 2 * sum(bool(citations(line.text)) for line in rows) >= column.count >= _FEWEST_ON_A_PAGE


def _tables(
    page: Page, lines: list[Line], columns: list[CodeColumn], numbering: Numbering, previous: IndexTable | None
) -> Iterator[IndexTable]:
    """Those that say where their codes are, rather than giving their figures year by year."""
    rules = row_rules(page, visible_only=True)
    for region in find_regions(page, lines, columns, rules, numbering):
        table, top = IndexTable(page, region, rules, previous), min(line.y for line in region.anchors)
        years = [line for line in lines if line.y < top and _YEAR_COLUMN.fullmatch(line.text)]
        filled = [bool(row.text) for row in table.rows if row.codes]
        if table.header or (len(baselines(years)) == len(years) and 2 * sum(filled) >= len(filled)):
            yield (previous := table)


def _has_title(page: Page) -> bool:
    """Whether the page is titled as an index, other than in a navigation bar."""
    lines = (it for it in page.lines if len(it.text) < _LONGEST_TITLE and not (it.furniture and it.size < _SMALL_PRINT))
    return any(_TITLE.search(line.text) for line in lines if _MAY_BE_TITLE.search(line.text))


def _is_index(run: list[IndexTable], pages: Sequence[Page]) -> bool:
    rows = [row for table in run for row in table.rows if row.codes]
    count = len({code for row in rows for code in row.codes})
    is_paged = 2 * sum(row.leads_somewhere for row in rows) >= len(rows)
    is_headed, nearby = any(table.header for table in run), pages[max(run[0].page.number - 2, 0) : run[-1].page.number]
    is_titled = any(_has_title(page) for page in nearby if page.number <= run[0].page.number)
    text = " ".join(line.text for page in nearby for line in page.lines)
    # G3 numbered its indicators unlike G4, and no mapping leads from them to today's standards.
    if _NAMES_G3.search(text) and "G4" not in text and all(is_g4(row.codes[0]) for row in rows):
        return False
    if not _NAMES_GRI.search(text):
        return is_headed and count >= _FEWEST_UNMARKED
    if is_headed or (is_titled and is_paged):
        return count >= (_FEWEST_TITLED if is_titled and is_headed else _FEWEST_HEADED)
    return count >= _FEWEST_UNMARKED and (is_paged or is_titled)


def _codes(tables: Iterable[IndexTable], *, paged: bool = False) -> set[str]:
    return {code for table in tables for code in (table.paged_codes if paged else table.codes)}


def _joined(runs: list[list[IndexTable]]) -> list[IndexTable]:
    """The largest run, with any other that adds to it: an index can be split between chapters."""
    main = max(runs, key=lambda run: len(_codes(run)) + len(_codes(run, paged=True)))
    headers = {table.header for table in main if table.header}
    alike = [run for run in runs if _has_title(run[0].page) or any(table.header in headers for table in run)]
    adding = [run for run in alike if 2 * len(_codes(run) - _codes(main)) > len(_codes(run))]
    return [table for run in runs if run is main or run in adding for table in run]


def _without_lookalikes(tables: list[IndexTable]) -> list[IndexTable]:
    """Drops a neighbouring table with another header that repeats the index's codes, such as a Global Compact index."""
    sizes: Counter[str] = Counter()
    for table in tables:
        sizes[table.header] += len(table.anchors) + len(table.paged_codes)
    usual = max(sizes, key=sizes.__getitem__)
    codes = {header: _codes(table for table in tables if table.header == header) for header in sizes}
    kept: list[IndexTable] = []
    for table in tables:
        known = table.codes & _codes(kept, paged=True)
        repeats = not table.region.header and len(known) > max(1, 0.8 * len(table.codes))
        is_stray = not table.header and len(table.anchors) < _FEWEST_ON_A_PAGE
        is_new = 2 * len(codes[table.header] & codes[usual]) <= len(codes[table.header])
        kept += [table] if not repeats and (table.header == usual or (is_new and not is_stray)) else []
    return kept
