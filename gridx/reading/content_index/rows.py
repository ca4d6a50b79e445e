"""An index's rows as text, whether they come from a table on a page or from a spreadsheet."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gridx.reading.content_index.cell_text import cell_text, cites_pages, one_line
from gridx.reading.content_index.columns import LOCATING, Column
from gridx.reading.content_index.documents import mentions
from gridx.reading.content_index.regions import Table
from gridx.reading.content_index.row_heads import Row, index_grid
from gridx.reading.layout.lines import baselines
from gridx.reading.layout.tables.cells import Cells
from gridx.reading.pdf.page import Line, Link, Rule
from gridx.records import Place


class Location(NamedTuple):
    text: str
    beside: str = ""
    """What the header or a neighbouring column says of it, which may name its document."""


@dataclass(eq=False)
class IndexRow:
    codes: tuple[str, ...]
    """Empty in a heading."""
    title: str
    locations: list[Location] = field(default_factory=list)
    names: str = ""
    """The sections and documents in columns beside the pages."""
    notes: str = ""
    links: list[Link] = field(default_factory=list)
    linked_out: str = ""
    """The lines that link to something outside the file."""
    is_merged: bool = False
    place: Place | None = None
    """Where the row itself is, if it gives the disclosure's figures."""

    @property
    def leads_somewhere(self) -> bool:
        return cites_pages(self.text) or bool(self.links)

    @property
    def text(self) -> str:
        return "\n\n".join(filter(None, [self.names, *(location.text for location in self.locations)]))


def read_rows(table: Table, columns: list[Column], rules: Sequence[Rule], previous: IndexRow | None) -> list[IndexRow]:
    """The table's rows. What it carries over from the page before is added to `previous`."""
    grid, heads = index_grid(columns, table.anchors, rules)
    cells = {it: grid.cells(it.lines) for it in columns if it.role in (*LOCATING, "document", "notes") and it.lines}
    paged = [column for column in cells if column.role == "pages"]
    main = [it for it in cells if it in paged or (it.role == "location" and (not paged or _has_pages(it)))]
    rows = [_index_row(table, row, cells, main) for row in heads]
    if previous and main:
        _carry_over(previous, rows, cells[main[0]])
    return rows


def _has_pages(column: Column) -> bool:
    return 3 * sum(cites_pages(line.text) for line in column.lines) > len(column.lines)


def _index_row(table: Table, row: Row, cells: dict[Column, Cells], main: list[Column]) -> IndexRow:
    opening = row.line.text
    if row.anchor:
        cited = row.anchor.cited
        before = row.line.text[: cited.start]
        opening = cited.title or (before.rstrip(" ([") if before.endswith(("(", "[")) else "")
    title = one_line(f"{opening}\n{cell_text(row.title)}")
    lines = {column: found.of[row] for column, found in cells.items()}
    named = [lines[column] for column in cells if column not in main and column.role != "notes"]
    locations = [it for column in main for it in _locations(lines[column], named, column.header)]
    located = [line for column in cells if column.role != "notes" for line in lines[column]]
    links = [link for link in table.page.links if any(covers(link, line) for line in located)]
    return IndexRow(
        codes=row.anchor.cited.codes if row.anchor else (),
        title=title,
        locations=locations,
        names="\n\n".join(filter(None, map(cell_text, named))),
        notes="\n\n".join(filter(None, (cell_text(lines[column]) for column in cells if column.role == "notes"))),
        links=links,
        linked_out=" ".join(line.text for line in located if any(it.uri and covers(it, line) for it in links)),
        is_merged=any(row in cells[column].merged for column in main),
    )


def _locations(lines: list[Line], named: list[list[Line]], header: str) -> list[Location]:
    """The cell's text, cut where the column beside it names another document."""
    if not lines:
        return []
    side = next((cell for cell in named if mentions(cell_text(cell))), [])
    levels = baselines(side)
    text = cell_text(side).replace("\n\n", "\n")
    starts = sorted({text.count("\n", 0, mention.start) for mention in mentions(text)})
    if len(starts) < 2 and not (starts and starts[0] and len(baselines(lines)) > 1):
        return [Location(cell_text(lines), text or header)]
    locations = []
    for start, end in zip([0, *starts], [*starts, len(levels)], strict=True):
        top = levels[start][0].y0 if start else 0
        part = [line for line in lines if top <= line.y and (end == len(levels) or line.y < levels[end][0].y0)]
        if part and (start < end):
            locations.append(Location(cell_text(part), cell_text([it for level in levels[start:end] for it in level])))
    return locations


def covers(link: Link, line: Line) -> bool:
    return link.y0 < line.y < link.y1 and link.x0 < line.x1 and line.x0 < link.x1


def _carry_over(previous: IndexRow, rows: list[IndexRow], cells: Cells) -> None:
    """Completes a row that the page break cut, or a merged cell that it did."""
    if cells.carried_over:
        last = previous.locations.pop() if previous.locations else Location("")
        previous.locations.append(last._replace(text=f"{last.text}\n{cell_text(cells.carried_over)}".strip()))
    for row in rows:
        if not previous.is_merged or not row.codes or row.text or row.notes:
            break
        row.locations, row.links, row.is_merged = previous.locations, previous.links, True
