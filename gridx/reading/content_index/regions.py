"""Cuts a page into the tables that its codes stand in."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from statistics import median

from gridx.reading.content_index.anchors import Anchor, CodeColumn, are_stacked, left_edge, side_by_side
from gridx.reading.content_index.cell_text import cites_pages
from gridx.reading.content_index.headers import find_headers
from gridx.reading.layout.lines import are_level
from gridx.reading.layout.numbering import Numbering
from gridx.reading.pdf.page import Line, Page, Rule

_MARGIN = 0.1
_WIDEST_ROW_GAP = 3.0
"""Between baselines, as a share of the font size."""
_STANDARD_NAME = re.compile(r"GRI \d+:")
_LEADER = re.compile(r" ?(?:[._…] ?){4,}")


@dataclass(eq=False)
class Table:
    page: Page
    anchors: list[Anchor]
    header: list[Line]
    body: list[Line]


def find_tables(page: Page, columns: list[CodeColumn], rules: Sequence[Rule], numbering: Numbering) -> list[Table]:
    """In reading order."""
    anchors = [anchor for column in columns for anchor in column]
    lines = _table_lines(page, anchors, numbering)
    panels = side_by_side(columns, lines, page.width)
    cuts = [_cut_between(left, right, lines, rules) for left, right in pairwise(panels)]
    tables: list[Table] = []
    for panel, (x0, x1) in zip(panels, pairwise([-inf, *cuts, inf]), strict=True):
        inside = [line for line in lines if x0 <= line.x0 < x1]
        if numbering.is_spread(page.number):
            inside = _within_half(page, panel[0], inside, rules)
        tables += _stacked_tables(page, panel, inside)
    return tables


def _table_lines(page: Page, anchors: list[Anchor], numbering: Numbering) -> list[Line]:
    """The upright lines without the running head or foot that holds the page number, cut at dot leaders."""
    numbers = {numbering.printed(page.number, half) for half in ("left", "right")}
    folio = re.compile(rf"(?:^|\s)0*(?:{'|'.join(map(str, numbers))})(?:\s|$)")
    folios = [
        line
        for line in page.lines
        if min(line.y, page.height - line.y) < _MARGIN * page.height
        and folio.search(line.text)
        and not any(abs(line.y - anchor.y) < 1.5 * line.size for anchor in anchors)
    ]
    lines = [line for line in page.lines if line.upright and not any(are_level(line, it) for it in folios)]
    return [part for line in lines for part in _without_leader(line, anchors)]


def _without_leader(line: Line, anchors: list[Anchor]) -> list[Line]:
    leader = _LEADER.search(line.text)
    if not leader:
        return [line]
    head, tail = line.text[: leader.start()], line.text[leader.end() :]
    parts = [
        line.part(head, line.x0, line.x0 + min(len(head) * line.size / 2, line.width / 2)),
        line.part(tail, line.x1 - len(tail) * line.size / 2, line.x1),
    ]
    for anchor in anchors:
        if anchor.line is line:
            anchor.shorten(parts[0])
    return [part for part in parts if part.text]


def _cut_between(left: list[CodeColumn], right: list[CodeColumn], lines: list[Line], rules: Sequence[Rule]) -> float:
    """Where the right table starts: where its rules do, or as far before its codes as the left table does."""
    first, second = (min(anchor.line.x0 for column in panel for anchor in column) for panel in (left, right))
    middle, codes = (first + second) / 2, right[0]
    between = [line for line in lines if middle < line.x0 < second]
    paged = [line.x1 for line in between if cites_pages(line.text) and _is_beside_rows(line, left[0])]
    pages_lead = sum(cites_pages(line.text) for line in lines if line.x1 < first) > len(left[0]) / 2
    # The left table keeps its column of pages, whatever else is drawn there.
    earliest = median(paged) if paged and not pages_lead else middle
    crossing = [it.x0 for it in rules if it.x0 < left_edge(codes) + 2 < it.x1 and _is_beside_rows(it, codes)]
    starts = {line.x0 for line in lines if line.x0 < first and _is_beside_rows(line, left[0])}
    mirrored = [line.x0 for line in between if any(abs(line.x0 - second - (x - first)) < 1.5 for x in starts)]
    named = [line.x0 for line in between if _STANDARD_NAME.match(line.text)]
    return min(x for x in (second, *crossing, *mirrored, *named) if x > earliest or x == second) - 2


def _is_beside_rows(item: Line | Rule, column: CodeColumn) -> bool:
    reach = 2 * column[0].line.size
    return column[0].y - reach < item.y0 < column[-1].y + reach


def _within_half(page: Page, column: CodeColumn, lines: list[Line], rules: Sequence[Rule]) -> list[Line]:
    """Leaves out the other half of a spread, unless the table's rows run across to it."""
    half = page.half(column[0].line)
    facing = [line for line in lines if page.half(line) != half]
    level = sum(any(abs(line.y - anchor.y) < 0.5 for line in facing) for anchor in column)
    crossing = sum(rule.x0 < 0.4 * page.width and rule.x1 > 0.6 * page.width for rule in rules)
    if half == "left" and 2 * max(level, crossing) > len(column) > 3:
        return lines
    return [line for line in lines if page.half(line) == half]


def _stacked_tables(page: Page, panel: list[CodeColumn], lines: list[Line]) -> Iterator[Table]:
    """A new table starts at each header, and where the codes move to another column for good."""
    anchors = sorted((anchor for column in panel for anchor in column), key=lambda anchor: anchor.y)
    lines = lines + [anchor.line for anchor in anchors if anchor.line not in lines]
    headers = find_headers(lines, [anchor.line for anchor in anchors])
    moves = {column[0] for column in panel if all(it is column or are_stacked(column, it) for it in panel)}
    tables: list[Table] = []
    for previous, anchor in zip([None, *anchors], anchors, strict=False):
        above = [header for header in headers if (previous.y if previous else -inf) < header[0].y < anchor.y]
        if above or not previous or anchor in moves:
            tables.append(Table(page, [], above[-1] if above else [], []))
        tables[-1].anchors.append(anchor)
    ceiling = -inf
    for table, following in zip(tables, [*tables[1:], None], strict=True):
        floor = min(line.y0 for line in following.header or [following.anchors[0].line]) if following else inf
        ceiling = max([ceiling, *(line.y1 for line in table.header)])
        table.body = _body(table, [line for line in lines if ceiling < line.y < floor])
        ceiling = max(line.y for line in table.body)
        yield table


def _body(table: Table, lines: list[Line]) -> list[Line]:
    """The lines from the first code to the last, and those that follow on without a break at either end."""
    gap = _WIDEST_ROW_GAP * median(anchor.line.size for anchor in table.anchors)
    top, bottom = table.anchors[0].y, table.anchors[-1].y
    lines = [line for line in lines if not (line.furniture and line.y > bottom + gap / 2)]
    heights = sorted(line.y for line in lines)
    for y in heights:
        bottom = y if 0 < y - bottom <= gap else bottom
    for y in reversed(heights):
        top = y if 0 < top - y <= gap or (table.header and y < top) else top
    return list(dict.fromkeys([*(it for it in lines if top <= it.y <= bottom), *(it.line for it in table.anchors)]))
