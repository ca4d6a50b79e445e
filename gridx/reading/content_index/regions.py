"""Cuts a page into the tables that its codes stand in."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf
from statistics import median
from typing import NamedTuple

from gridx.reading.content_index.anchors import Anchors, CodeColumn, side_by_side
from gridx.reading.content_index.citations import citations
from gridx.reading.content_index.headers import find_headers
from gridx.reading.layout.lines import are_level
from gridx.reading.layout.numbering import Numbering
from gridx.reading.pdf.geometry import Box
from gridx.reading.pdf.page import Line, Page

_MARGIN = 0.1
_WIDEST_ROW_GAP = 3.0
"""Between baselines, as a share of the font size."""
_STANDARD_NAME = re.compile(r"GRI \d+:")
_LEADER = re.compile(r" ?(?:[._…] ?){4,}")


class Region(NamedTuple):
    anchors: Anchors
    header: list[Line]
    body: list[Line]


def upright_lines(page: Page) -> Iterator[Line]:
    """Cut at their dot leaders."""
    for line in (line for line in page.lines if line.upright):
        text = line.text
        if not (leader := (".." in text or ". ." in text or "__" in text or "…" in text) and _LEADER.search(text)):
            yield line
            continue
        head, tail = text[: leader.start()], text[leader.end() :]
        yield from [line.moved(head, line.x0, line.x0 + min(len(head) * line.size, line.width) / 2)] if head else []
        yield from [line.moved(tail, line.x1 - len(tail) * line.size / 2, line.x1)] if tail else []


def find_regions(
    page: Page, lines: list[Line], columns: list[CodeColumn], rules: Sequence[Box], numbering: Numbering
) -> Iterator[Region]:
    """In reading order, and without the running head or foot that holds the page number."""
    numbers = {str(numbering.printed(page.number, half)) for half in ("left", "right")}
    outer = (line for line in lines if min(line.y, page.height - line.y) < _MARGIN * page.height)
    folios = [line for line in outer if numbers & {word.lstrip("0") for word in line.text.split()}]
    folios = [it for it in folios if all(abs(it.y - at.y) >= 1.5 * it.size for one in columns for at in one.lines)]
    lines = [line for line in lines if not any(are_level(line, folio) for folio in folios)]
    panels = side_by_side(columns, lines, page.width)
    cuts = [_cut_between(left, right, lines, rules) for left, right in pairwise(panels)]
    for panel, (x0, x1) in zip(panels, pairwise([-inf, *cuts, inf]), strict=True):
        inside = [line for line in lines if x0 <= line.x0 < x1]
        is_spread = len(numbering.halves(page.number)) > 1
        yield from _stacked(panel, _within_half(page, panel[0], inside, rules) if is_spread else inside)


def _cut_between(left: list[CodeColumn], right: list[CodeColumn], lines: list[Line], rules: Sequence[Box]) -> float:
    """Where the right table starts: where its rules do, or as far before its codes as the left table does."""
    first, second = (min(line.x0 for column in panel for line in column.lines) for panel in (left, right))
    between = [line for line in lines if (first + second) / 2 < line.x0 < second]
    paged = [line.x1 for line in between if citations(line.text) and _is_beside_rows(line, left[0])]
    pages_lead = sum(bool(citations(line.text)) for line in lines if line.x1 < first) > left[0].count / 2
    # The left table keeps its column of pages, whatever else is drawn there.
    earliest = median(paged) if paged and not pages_lead else (first + second) / 2
    crossing = [it.x0 for it in rules if it.x0 < right[0].left + 2 < it.x1 and _is_beside_rows(it, right[0])]
    starts = {line.x0 for line in lines if line.x0 < first and _is_beside_rows(line, left[0])}
    mirrored = [line.x0 for line in between if any(abs(line.x0 - second - (x - first)) < 1.5 for x in starts)]
    named = [line.x0 for line in between if _STANDARD_NAME.match(line.text)]
    return min([second, *(x for x in (*crossing, *mirrored, *named) if x > earliest)]) - 2


def _is_beside_rows(box: Box, column: CodeColumn) -> bool:
    return column.top - 2 * column.lines[0].size < box.y0 < column.bottom + 2 * column.lines[0].size


def _within_half(page: Page, column: CodeColumn, lines: list[Line], rules: Sequence[Box]) -> list[Line]:
    """Leaves out the other half of a spread, unless the table's rows run across to it."""
    half = page.half(column.lines[0])
    level = sum(any(abs(it.y - at.y) < 0.5 for it in lines if page.half(it) != half) for at in column.lines)
    crossing = sum(rule.x0 < 0.4 * page.width and rule.x1 > 0.6 * page.width for rule in rules)
    runs_across = half == "left" and 2 * max(level, crossing) > column.count > 3
    return [line for line in lines if runs_across or page.half(line) == half]


def _stacked(panel: list[CodeColumn], lines: list[Line]) -> Iterator[Region]:
    """A new table starts at each header, and where the codes move to another column for good."""
    anchors = dict(sorted((it for column in panel for it in column.anchors.items()), key=lambda it: it[0].y))
    lines = list(dict.fromkeys([*lines, *anchors]))
    headers = find_headers(lines, list(anchors))
    moves = {column.lines[0] for column in panel if all(it is column or column.is_clear_of(it) for it in panel)}
    regions: list[Region] = []
    for above, line in zip([-inf, *(line.y for line in anchors)], anchors, strict=False):
        header = next((it for it in reversed(headers) if above < it[0].y < line.y), [])
        if header or not regions or line in moves:
            regions.append(Region({}, header, []))
        regions[-1].anchors[line] = anchors[line]
    ceiling, floors = -inf, [min(line.y0 for line in it.header or it.anchors) for it in regions[1:]]
    for region, floor in zip(regions, [*floors, inf], strict=True):
        ceiling = max([ceiling, *(line.y1 for line in region.header)])
        body = _body(region, [line for line in lines if ceiling < line.y < floor])
        ceiling = max(line.y for line in body)
        yield region._replace(body=body)


def _body(region: Region, lines: list[Line]) -> list[Line]:
    """The lines from the first code to the last, and those that follow on without a break at either end."""
    gap = _WIDEST_ROW_GAP * median(line.size for line in region.anchors)
    top, bottom = min(line.y for line in region.anchors), max(line.y for line in region.anchors)
    lines = [line for line in lines if not (line.furniture and line.y > bottom + gap / 2)]
    heights = sorted(line.y for line in lines)
    for down, up in zip(heights, reversed(heights), strict=True):
        bottom = down if 0 < down - bottom <= gap else bottom
        top = up if 0 < top - up <= (inf if region.header else gap) else top
    return list(dict.fromkeys([*(line for line in lines if top <= line.y <= bottom), *region.anchors]))
