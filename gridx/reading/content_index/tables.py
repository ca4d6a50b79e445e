"""An index's table, read by the table engine with its codes as the keys of its rows."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise, takewhile
from math import inf
from statistics import median

from gridx.reading.content_index.anchors import Anchors, disclosure_anchors
from gridx.reading.content_index.documents import mentions
from gridx.reading.content_index.headers import role_of
from gridx.reading.content_index.page_lists import page_lists
from gridx.reading.content_index.regions import Region
from gridx.reading.content_index.roles import LOCATING, Column, assign_roles
from gridx.reading.content_index.rows import IndexRow, Location, cell_text, one_line
from gridx.reading.layout.lines import PARAGRAPH_GAP, baselines
from gridx.reading.layout.tables.alignment import Slot
from gridx.reading.layout.tables.cells import Cells, Grid
from gridx.reading.layout.tables.columns import find_columns
from gridx.reading.layout.tables.headers import column_headers
from gridx.reading.layout.tables.rows import find_rows
from gridx.reading.pdf.geometry import Box, strips_of
from gridx.reading.pdf.page import Line, Page
from gridx.reading.vocabulary.codes import is_management, leading_codes
from gridx.reading.vocabulary.languages import whole_words
from gridx.reading.vocabulary.text_kinds import plain

_CODE_LABEL = whole_words("code_label")
_BULLET = re.compile(r"[^\w/–—-]")


class IndexTable:
    def __init__(self, page: Page, region: Region, rules: Sequence[Box], previous: "IndexTable | None") -> None:
        """What it carries over from the page or the column before is added to `previous`."""
        self.page, self.region = page, region
        self.columns, self.anchors = _columns(page, region)
        assign_roles(self.columns, self.anchors, previous.columns if previous else ())
        self.header = plain(" ".join(column.header for column in self.columns if column.role in LOCATING))
        """Of the location columns, and empty if they were told by their content."""
        grid = _grid(self.columns, self.anchors, rules)
        read = (column for column in self.columns if column.role in (*LOCATING, "document", "notes") and column.lines)
        cells = {column: grid.cells(column.lines) for column in read}
        # Beside a column of pages, one of locations only names the sections, unless it has pages too.
        least = 1 / 3 if any(column.role == "pages" for column in cells) else -1
        main = [it for it in cells if it.role == "pages" or (it.role == "location" and it.paged > least)]
        self.rows = [self._row(slot, cells, main) for slot in grid.rows]
        if previous and main and self._is_overleaf(previous):
            _carry_over(previous.rows[-1], self.rows, cells[main[0]])

    @cached_property
    def codes(self) -> set[str]:
        return {code for row in self.rows for code in row.codes if not is_management(code)}

    @cached_property
    def paged_codes(self) -> set[str]:
        """The codes that it gives pages or links for."""
        return self.codes & {code for row in self.rows if row.leads_somewhere for code in row.codes}

    def _is_overleaf(self, previous: "IndexTable") -> bool:
        if previous.page is self.page:
            return max(line.y for line in previous.anchors) > min(line.y for line in self.anchors)
        return previous.page.number + 1 == self.page.number

    def _row(self, slot: Slot, cells: dict[Column, Cells], main: list[Column]) -> IndexRow:
        cited, opening = self.anchors.get(slot.line), slot.line.text
        if cited:
            before = opening[: cited.start]
            opening = cited.title or (before.rstrip(" ([") if before.endswith(("(", "[")) else "")
        row = IndexRow(cited.codes if cited else (), one_line(f"{opening}\n{cell_text(slot.title)}"))
        named = [cells[it].of[slot] for it in cells if it not in main and it.role != "notes"]
        located = [line for it in cells if it.role != "notes" for line in cells[it].of[slot]]
        row.locations = [found for it in main for found in _locations(cells[it].of[slot], named, it.header)]
        row.names, row.notes = cell_text(*named), cell_text(*(cells[it].of[slot] for it in cells if it.role == "notes"))
        row.links = [link for link in self.page.links if any(map(link.covers, located))]
        row.linked_out = " ".join(it.text for it in located if any(link.uri and link.covers(it) for link in row.links))
        row.is_merged = any(slot in cells[column].merged for column in main)
        # An index can be set as a list: "305-1 Direct emissions, page 12".
        is_list = not any(column.role in LOCATING for column in self.columns)
        if is_list and (first := next((pages for pages in page_lists(row.title) if pages.worded), None)):
            row.title, row.locations = row.title[: first.start].rstrip(" ,:(-–"), [Location(row.title)]
        return row


def _columns(page: Page, region: Region) -> tuple[list[Column], Anchors]:
    """Each column with its lines and its header, and the codes once they are cut from their neighbours."""
    edges = sorted(line.x0 for line in region.anchors)
    # Headings start at the left and run across the gutters.
    level = [it for it in region.body if any(abs(it.y - at.y) < it.size / 2 for at in region.anchors)]
    lines = [it for it in region.body if (it.x0 > edges[-1] + 1 or it in level) and not _BULLET.fullmatch(it.text)]
    lines += [it for it in region.header if any(it.overlap(line) > 0 for line in region.body)]
    boxes = find_columns(strips_of(lines, 1), [region.header], are_exact=False)
    header = baselines(part for line in region.header for part in _unfused(line, boxes, page))
    headers = column_headers(header, boxes) or [[] for _ in boxes]
    columns = [Column(box, one_line(cell_text(lines))) for box, lines in zip(boxes, headers, strict=True)]
    codes = Box(median(edges), 0, median(edges), 0)
    anchors: Anchors = {}
    for line in region.body:
        parts = _unfused(line, [*boxes, codes], page)
        for part in parts:
            # It is in the column that it starts at, or else in the one that it lies in most.
            max(columns, key=lambda it: (abs(it.x0 - part.x0) < 2, it.overlap(part))).lines.append(part)
        if parts[1:] and (cut := disclosure_anchors([it for it in parts if abs(it.x0 - codes.x) < 2 * it.size])):
            anchors |= cut
        elif line in region.anchors:
            anchors[parts[0]] = region.anchors[line]
    return columns, anchors


def _unfused(line: Line, columns: list[Box], page: Page) -> list[Line]:
    """A long title runs so close to the next cell that they come as one line; cut it where that cell starts."""
    crossed = [column for column in columns if line.x0 + 2 < column.x0 < line.x1]
    parts: list[list[Line]] = []
    for word in page.words_of(line) if crossed else ():
        # A footnote across the table can have a word at a column's edge by chance, but seldom a capital or a number.
        opens = not word.text.islower() or role_of(word.text) == "pages"
        reach = line.size if leading_codes(word.text) else 0.7 * opens
        is_apart = parts and word.x0 - parts[-1][-1].x1 > line.size / 2
        starts = (abs(word.x0 - it.x0) < reach or (is_apart and it.x0 - 1 < word.x0 < it.x1) for it in crossed)
        if not parts or any(starts):
            parts.append([])
        parts[-1].append(word)
    cut = [part[0].moved(" ".join(word.text for word in part), part[0].x0, part[-1].x1) for part in parts]
    return cut if cut[1:] else [line]


def _grid(columns: list[Column], anchors: Anchors, rules: Sequence[Box]) -> Grid:
    """A row for each code, and for each heading or indicator without one, with their titles."""
    code = next(column for column in columns if column.role == "code")
    title = next((column for column in columns if column.role == "title" and column.lines), code)
    slots = {line: Slot(line, is_certain=True) for line in anchors}
    grid = Grid(slots.values(), [code.lines, title.lines], rules)
    beside = [column for column in columns[: max(map(columns.index, (code, title))) + 1] if column is not code]
    for lines in _label_rows(code.lines, [line for column in beside for line in column.lines], anchors, grid):
        # A code can stand alone over its title.
        bare = (it for it, cited in anchors.items() if title is code and not cited.title and not slots[it].title)
        over = (it for it in bare if 0 < lines[0].y - it.y <= PARAGRAPH_GAP * it.size)
        key = next(chain((line for line in lines if line in anchors), over), lines[0])
        if (key in anchors and title is code) or (key not in anchors and _opens_row(key)):
            slots.setdefault(key, Slot(key, is_certain=False)).add_title(lines)
    for lines in find_rows(title.lines, lambda _: False, (), False) if title is not code and not grid.is_ruled else ():
        if _opens_row(lines[0]) and not any(lines[0].y0 - 1 < line.y < lines[-1].y1 + 1 for line in slots):
            slots[lines[0]] = Slot(lines[0], is_certain=False)
    grid.rows = sorted(slots.values(), key=lambda slot: slot.y)
    for slot, lines in grid.cells(title.lines).of.items() if title is not code else ():
        slot.add_title([line for line in lines if line not in slot.title])
    return grid


def _label_rows(code: list[Line], beside: list[Line], anchors: Anchors, grid: Grid) -> Iterator[list[Line]]:
    """The codes' column in rows, with the labels `beside` it wherever the rules enclose no code."""
    coded, styles = {bisect(grid.edges, line.y) for line in anchors}, {line.style for line in anchors}
    labels = sorted([*code, *(it for it in beside if bisect(grid.edges, it.y) not in coded)], key=lambda it: it.y)
    # No rule need part a bold heading from the row above it, nor two rows that have no code.
    apart = (below for above, below in pairwise(labels) if below.y - above.y > PARAGRAPH_GAP * below.size)
    cuts = [it.y0 for it in apart if (it.bold and it.style not in styles) or bisect(grid.edges, it.y) not in coded]
    return find_rows(labels, lambda level: any(it in anchors for it in level), sorted(grid.edges + cuts), grid.is_ruled)


def _opens_row(line: Line) -> bool:
    is_numbered = line.text[0].isdigit() and len(line.text) > 4
    return (line.text[0].isupper() or is_numbered) and not _CODE_LABEL.fullmatch(line.text)


def _locations(lines: list[Line], named: list[list[Line]], header: str) -> Iterator[Location]:
    """The cell's text, cut where the column beside it names another document."""
    side = next((cell for cell in named if mentions(cell_text(cell))), [])
    text, levels = cell_text(side).replace("\n\n", "\n"), baselines(side)
    starts = sorted({text.count("\n", 0, mention.start) for mention in mentions(text)} - {0})
    for start, end in pairwise([0, *(starts if len(lines) > 1 or len(mentions(text)) > 1 else ()), len(levels)]):
        top, bottom = levels[start][0].y0 if start else 0, levels[end][0].y0 if levels[end:] else inf
        if part := [line for line in lines if top <= line.y < bottom]:
            yield Location(cell_text(part), "\n".join(text.split("\n")[start:end]) or header)


def _carry_over(previous: IndexRow, rows: list[IndexRow], cells: Cells) -> None:
    """Completes a row that the page break cut, or a merged cell that it did."""
    if cells.carried_over:
        last = previous.locations.pop() if previous.locations else Location("")
        previous.locations.append(last._replace(text=f"{last.text}\n{cell_text(cells.carried_over)}".strip()))
    for row in takewhile(lambda row: previous.is_merged and row.codes and not (row.text or row.notes), rows):
        row.locations, row.links, row.is_merged = previous.locations, previous.links, True
