"""The numbers in a table, each with its row, column, unit and year."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from gridx.figures.mentions import Context, Mention, context
from gridx.figures.quantities import PERCENT, Measure, Quantity, measures_in, quantities_in
from gridx.figures.sentences import prose_mentions
from gridx.figures.tokens import Token, tokenise
from gridx.figures.vocabulary import Vocabulary
from gridx.records import Paragraph, Table, TableRow

_DASH = re.compile(r"[-–—]+|none|nessuno|aucun|keine|ninguno", re.IGNORECASE)
_SIGNED = re.compile(r"\(?[-–−+<]")
_MOST_WORDS_BESIDE_A_VALUE = 4
_SCOPES = frozenset({"scope1", "scope2", "scope3"})
_PEOPLE = frozenset({"employees"})


@dataclass
class _Cell:
    text: str
    tokens: list[Token]
    values: list[Quantity] = field(default_factory=list)
    """None in a label or a sentence."""

    @property
    def years(self) -> list[int]:
        return list(dict.fromkeys(it.year for it in self.tokens if it.kind == "year"))

    @property
    def terms(self) -> frozenset[str]:
        return frozenset().union(*(it.terms for it in self.tokens))

    @property
    def measures(self) -> list[Measure]:
        return measures_in(self.tokens, self.text)


@dataclass
class _Row:
    source: TableRow
    label: _Cell
    """With the cells that hold its unit or more of its name."""
    parents: list[_Cell]
    cells: list[_Cell]
    columns: list[_Cell]


class TableReader:
    def __init__(self, vocabulary: Vocabulary, grouping: str) -> None:
        self._vocabulary, self._grouping = vocabulary, grouping

    def mentions(self, parts: list[tuple[Paragraph, Table]]) -> Iterator[Mention]:
        """Those of one table, which may fill several paragraphs."""
        paragraph, table = parts[0]
        caption, heading = self._cell(table.caption.replace("\n", " | ")), self._cell(paragraph.heading)
        placed = list(self._rows(parts))
        rows = [row for _, row in placed]
        for number, (paragraph, row) in enumerate(placed):
            yield from self._cell_mentions(paragraph, rows, number, caption, heading)
            yield from self._sentence_mentions(paragraph, row, caption, heading)

    def _cell(self, text: str, is_value: bool = False) -> _Cell:
        tokens = tokenise(text, self._vocabulary)
        if not is_value:
            return _Cell(text, tokens)
        found = quantities_in(tokens, text, self._grouping)
        taken = {position for it in found for position in range(it.start, it.end)}
        words = [it for position, it in enumerate(tokens) if position not in taken and it.kind == "word"]
        starts_with_number = found and all(
            it.has("rounded") or it.kind != "word" or it.unit for it in tokens[: found[0].start]
        )
        is_unit = (
            len(found) == 1
            and re.fullmatch(r"1?[.,' ]?000", found[0].printed)
            and (found[0].measure.unit or found[0].value == 0)
        )
        return _Cell(
            text,
            tokens,
            found if starts_with_number and not is_unit and len(words) <= _MOST_WORDS_BESIDE_A_VALUE else [],
        )

    def _rows(self, parts: list[tuple[Paragraph, Table]]) -> Iterator[tuple[Paragraph, _Row]]:
        columns = list(map(self._cell, parts[0][1].columns))
        subject: list[_Cell] = []
        for paragraph, source in ((paragraph, row) for paragraph, table in parts for row in table.rows):
            cells = [self._cell(text, is_value=True) for text in source.cells]
            *parents, name = source.label.split(" > ")
            if not any(it.values for it in cells) and sum(bool(it.years) and len(it.tokens) < 6 for it in cells) > 1:
                columns, subject = cells, [self._cell(name)]
                continue
            for cell, column in zip(cells, columns, strict=False):
                if column.years and cell.years and cell.text.isdecimal():
                    cell.tokens[0].kind = "number"
                    cell.values = quantities_in(cell.tokens, cell.text, self._grouping)
            first = next((position for position, it in enumerate(cells) if it.values), 0)
            words = [
                it.text for position, it in enumerate(cells) if not it.values and (position < first or _is_unit(it))
            ]
            label = self._cell(" | ".join(filter(None, [name, *words])))
            above = [self._cell(it) for it in reversed(parents)]
            subjects = label.terms & self._vocabulary.subjects
            is_continued = (
                subjects <= _PEOPLE
                and "total" not in label.terms
                and not any(it.terms & self._vocabulary.subjects for it in above)
            )
            yield paragraph, _Row(source, label, [*above, *(subject if is_continued else [])], cells, columns)
            if subjects - _PEOPLE or (subjects and "total" in label.terms):
                subject = [label]

    def _cell_mentions(
        self, paragraph: Paragraph, rows: list[_Row], number: int, caption: _Cell, heading: _Cell
    ) -> Iterator[Mention]:
        row = rows[number]
        filled = [
            position
            for position, it in enumerate(row.cells[: len(row.columns)])
            if it.values or _DASH.fullmatch(it.text)
        ]
        headers = [row.columns[position] for position in filled]
        shared = set.intersection(*({it.text for it in header.tokens} for header in headers)) if headers else set()
        for position in filled:
            cell, column = row.cells[position], row.columns[position]
            own = [it for it in column.tokens if it.text not in shared or (len(filled) == 1 and it.terms)]
            addends = _addends(rows, number, position)
            scopes = _SCOPES & frozenset().union(
                *(it.terms for addend in addends for it in (addend.label, *addend.parents[:1]))
            )
            contexts = [
                context("row", row.label.tokens, *(["scopes"] if len(scopes) > 1 else [])),
                context("column", own),
                context("clause", cell.tokens),
                *(context("parent", it.tokens) for it in row.parents),
                context("caption", [it for it in column.tokens if it not in own]),
                context("caption", caption.tokens),
                context("heading", heading.tokens),
            ]
            dated = next((it.years for it in (cell, column, row.label, *row.parents) if it.years), None)
            year = max(dated) if dated else next((it.years[0] for it in (caption, heading) if len(it.years) == 1), None)
            doubt = _doubt(column, headers)
            quote = _quote(caption, row)
            if not cell.values:
                yield Mention(
                    0,
                    1,
                    cell.text,
                    Measure(),
                    year,
                    contexts,
                    quote,
                    paragraph,
                    row.source.line,
                    is_nil=True,
                    doubt=doubt + 0.1,
                )
            for value in cell.values if not _SIGNED.match(cell.text) else []:
                is_second = value is not cell.values[0] and value.measure.unit == cell.values[0].measure.unit
                for measure, more_doubt in _measures(value, cell, rows, number, column, caption, heading):
                    yield Mention(
                        value.value,
                        value.step,
                        value.printed,
                        measure,
                        year,
                        contexts,
                        quote,
                        paragraph,
                        row.source.line,
                        is_rounded="rounded" in cell.terms,
                        is_sum=bool(addends),
                        doubt=doubt + more_doubt + 0.4 * is_second,
                    )

    def _sentence_mentions(self, paragraph: Paragraph, row: _Row, caption: _Cell, heading: _Cell) -> Iterator[Mention]:
        name = self._cell(row.source.label)
        for cell, column in zip([name, *row.cells], [caption, *row.columns], strict=False):
            if cell.values or len(cell.tokens) < 2:
                continue
            around: list[Context] = [
                context("parent", it.tokens) for it in (name, column) if it is not cell and len(it.tokens) < 20
            ]
            around += [context("heading", heading.tokens)]
            for mention in prose_mentions(cell.text, paragraph, around, self._vocabulary, self._grouping):
                mention.year = mention.year or (column.years[0] if len(column.years) == 1 else None)
                mention.line = row.source.line
                if not (cell is name and any(it.values for it in row.cells)):
                    yield mention


def _is_unit(cell: _Cell) -> bool:
    return len(cell.tokens) < 9 and bool(cell.measures)


def _measures(
    value: Quantity, cell: _Cell, rows: list[_Row], number: int, column: _Cell, caption: _Cell, heading: _Cell
) -> Iterator[tuple[Measure, float]]:
    """The nearest unit that is named for a value, with the doubt that its distance raises."""
    if value.measure.unit:
        yield value.measure, 0
        return
    row, scale = rows[number], value.measure
    if any(it.measure.unit == PERCENT for it in cell.values):
        yield scale, 0
        return
    above = next((it.label for it in reversed(rows[:number]) if it.label.measures), None)
    in_column = [it for it in column.measures if it.unit == PERCENT]
    places = [
        (column if in_column else row.label, 0.0),
        (column, 0.0),
        *((it, 0.0) for it in row.parents),
        (caption, 0.0),
        (above, 0.08),
        (heading, 0.05),
    ]
    for distance, (place, doubt) in enumerate(places):
        measures = place.measures if place else []
        units = list({it.unit: it for it in measures if it.unit}.values())
        if not units and measures and scale.scale == 1:
            scale = measures[0]
        if units and distance > 1:
            # A row of people may stand in a table that is headed "EUR million".
            yield (
                (scale if scale is value.measure else Measure()),
                0.15 if place in row.parents or units[0].unit != "money" else 0,
            )
        for it in units:
            is_scaled = it.scale == 1 and scale.scale != 1
            yield (Measure(it.unit, scale.scale, f"{scale.printed} {it.printed}") if is_scaled else it), doubt
        if units:
            return
    yield scale, 0


def _doubt(column: _Cell, headers: list[_Cell]) -> float:
    """A column without a year among dated ones holds something else, and equal headers leave the period open."""
    if len(column.years) > 1 or (not column.years and any(it.years for it in headers)):
        return 0.4
    return 0.3 if sum(it.text == column.text for it in headers) > 1 and not column.years else 0


def _addends(rows: list[_Row], number: int, position: int) -> list[_Row]:
    """The rows above or below whose cells add up to this one, or else the totals above that do."""

    def value(row: _Row) -> Quantity | None:
        return next(iter(row.cells[position].values), None) if position < len(row.cells) else None

    total = value(rows[number])
    if not total or not total.value:
        return []
    above, below = ([it for it in part if value(it)] for part in (rows[:number][::-1][:25], rows[number + 1 :][:25]))
    for run in (above, below, [it for it in above if "total" in it.label.terms or it.label.terms & _SCOPES]):
        sums = accumulate(it.value for row in run if (it := value(row)))
        for count, added in enumerate(sums, 1):
            if (
                count > 1
                and added
                and math.isclose(added, total.value, abs_tol=total.step * min(count / 2, total.value / total.step / 50))
            ):
                return run[:count]
    return []


def _quote(caption: _Cell, row: _Row) -> str:
    header = " | ".join(it.text for it in (caption, *row.columns) if it.text)
    return "\n".join(filter(None, [header, " | ".join(filter(None, [row.source.label, *row.source.cells]))]))


def table_of(paragraph: Paragraph) -> Table:
    """Its cells, or for a paragraph that was stored without any, what its "a | b" lines give."""
    if paragraph.table:
        return paragraph.table
    lines = [[cell.strip() for cell in line.split("|")] for line in paragraph.text.split("\n")]
    width = max(map(len, lines))
    first = next((number for number, cells in enumerate(lines) if len(cells) > 1), 0)
    has_header = not any(re.fullmatch(r"(?!(?:19|20)\d\d\b)[\d.,% ]+", cell) for cell in lines[first][1:])
    header = lines[first] if has_header else [""]
    caption = [*(cells[0] for cells in lines[:first]), header[0]]
    rows, parent = [], ""
    for number, (name, *cells) in list(enumerate(lines))[first + has_header :]:
        if not cells:
            parent = f"{name} > " if name[:1].isupper() else parent
        rows.append(TableRow(label=parent + name if cells else name, cells=_padded(cells, width), line=number))
    return Table(caption="\n".join(filter(None, caption)), columns=_padded(header[1:], width), rows=rows)


def _padded(cells: list[str], width: int) -> list[str]:
    return cells + [""] * (width - 1 - len(cells))
