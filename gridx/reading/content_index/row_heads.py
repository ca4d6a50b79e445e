"""The left of a table: each row's code and title, and the rows that have no code."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from gridx.reading.content_index.anchors import Anchor
from gridx.reading.content_index.columns import Column
from gridx.reading.layout.lines import PARAGRAPH_GAP, are_level, baselines
from gridx.reading.layout.tables.alignment import Slot
from gridx.reading.layout.tables.cells import Grid
from gridx.reading.pdf.page import Line, Rule
from gridx.reading.vocabulary.languages import whole_words

_CODE_LABEL, _MANAGEMENT = whole_words("code_label"), whole_words("management_approach")


@dataclass(eq=False)
class Row(Slot):
    """A row with codes, or one without: a heading, or an indicator that is not GRI's."""

    line: Line
    anchor: Anchor | None = None
    title: list[Line] = field(default_factory=list)

    @classmethod
    def at(cls, line: Line, anchor: Anchor | None = None) -> "Row":
        return cls(line.y, line.y, line.y, anchor is not None, line, anchor)

    def extend_title(self, lines: Sequence[Line]) -> None:
        self.title += lines
        self.top = min([self.top, *(line.y for line in lines)])
        self.bottom = max([self.bottom, *(line.y for line in lines)])


def index_grid(columns: list[Column], anchors: Sequence[Anchor], rules: Sequence[Rule]) -> tuple[Grid, list[Row]]:
    """The grid, and its rows from the top down with their titles."""
    coded = [Row.at(anchor.line, anchor) for anchor in anchors]
    code = next(column for column in columns if column.role == "code")
    title = next((column for column in columns if column.role == "title"), None)
    grid = Grid(coded, [column.lines for column in (code, title) if column], rules)
    last = max(columns.index(code), columns.index(title or code))
    labels = [line for column in columns[: last + 1] for line in column.lines]
    rows = coded + _uncoded_rows(coded, code, labels, grid.edges, is_ruled=grid.is_ruled, holds_titles=not title)
    rows += _titled_rows(title, rows, is_ruled=grid.is_ruled) if title else []
    grid.rows = rows = sorted(rows, key=lambda row: row.y)
    titles = grid.cells(title.lines).of if title and title.lines else {}
    for row in rows:
        row.extend_title([line for line in titles.get(row, ()) if line is not row.line])
    return grid, rows


def _uncoded_rows(
    coded: Sequence[Row], code: Column, labels: list[Line], edges: list[float], *, is_ruled: bool, holds_titles: bool
) -> list[Row]:
    """The rows that `labels` open. Other lines in the codes' column are added to the titles that they continue."""
    bands: dict[int, list[Row]] = defaultdict(list)
    for row in coded:
        bands[bisect(edges, row.y)].append(row)
    in_code_column = set(code.lines)
    for line in sorted(labels, key=lambda line: line.y):
        rows = bands[bisect(edges, line.y)]
        is_coded = any(row.anchor for row in rows)
        if is_coded and not (line in in_code_column or line.x0 < code.x0 < line.x1):
            continue
        if any(are_level(line, row.line) and line.x0 <= row.line.x0 + 1 for row in rows if row.anchor):
            continue
        owner = max((row for row in rows if row.y < line.y + line.size / 2), key=lambda row: row.y, default=None)
        if is_coded and is_ruled and not _is_apart_from(owner or rows[0], line):
            (owner or rows[0]).extend_title([line] if holds_titles else [])
        elif owner and _continues(owner, line, code, holds_titles=holds_titles):
            owner.extend_title([line])
        elif _opens_row(line):
            rows.append(Row.at(line))
    return [row for rows in bands.values() for row in rows if not row.anchor]


def _titled_rows(title: Column, rows: Sequence[Row], *, is_ruled: bool) -> list[Row]:
    """The titles that stand apart with nothing in the codes' column. Between rules, only a management approach does."""
    titles: list[list[Line]] = []
    for level in baselines(title.lines):
        if titles and _wraps(titles[-1][-1], level[0], title):
            titles[-1] += level
        else:
            titles.append(level)
    return [
        Row.at(lines[0])
        for lines in titles
        if (_MANAGEMENT.match(lines[0].text) if is_ruled else _opens_row(lines[0]))
        and not any(lines[0].y0 - 1 < row.y < lines[-1].y1 + 1 for row in rows)
    ]


def _is_apart_from(row: Row, line: Line) -> bool:
    """Whether a line that no rule parts from the row is nevertheless no part of it."""
    is_far = max(line.y - row.bottom, row.top - line.y) > PARAGRAPH_GAP * line.size
    is_heading = is_far and line.bold and line.style != row.line.style
    return not row.anchor or is_heading or (line.y < row.y and bool(_MANAGEMENT.match(line.text)))


def _continues(row: Row, line: Line, code: Column, *, holds_titles: bool) -> bool:
    """Whether the line is more of the row's title."""
    if line.y - row.bottom > PARAGRAPH_GAP * line.size:
        return False
    if are_level(row.line, line) or not line.text[:1].isupper():
        return True
    if row.anchor and not row.title and not row.anchor.cited.title:
        return holds_titles
    last = row.title[-1] if row.title else row.line
    return line.style == last.style and _wraps(last, line, code) and not line.text.startswith("GRI ")


def _wraps(above: Line, below: Line, column: Column) -> bool:
    """A capital starts a new title if its word would have fitted on the line above."""
    word = below.width * (len(below.text.partition(" ")[0]) + 1) / len(below.text)
    is_new = below.text[:1].isupper() and above.width + word + below.size < column.x1 - column.x0
    return below.y - above.y <= PARAGRAPH_GAP * below.size and not is_new


def _opens_row(line: Line) -> bool:
    is_numbered = line.text[:1].isdigit() and len(line.text) > 4
    return (line.text[:1].isupper() or is_numbered) and not _CODE_LABEL.fullmatch(line.text)
