"""A table's rows, with their labels, units and values told apart."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

from gridx.figures.quantities import Measure, Quantity, measures_in, quantities_in
from gridx.figures.tokens import Token, tokenise
from gridx.figures.vocabulary import Vocabulary
from gridx.records import Paragraph, Table, TableRow

_DASH = re.compile(r"[-–—]+|none|nessuno|aucun|keine|ninguno", re.IGNORECASE)
_CODE = re.compile(r"[A-Z]+\d*-\w*\d[\w.-]*|[A-Z]+\d+-\w+")
_THOUSAND = re.compile(r"1?[.,' ]?000")
_NUMBER_BUT_A_YEAR = re.compile(r"(?!(?:19|20)\d\d\b)[\d.,% ]+")
_MOST_WORDS_BESIDE_A_VALUE = 4
_LONGEST_DATE = 5
_LONGEST_UNIT = 8
_PEOPLE = frozenset({"employees"})
_OF_PEOPLE = frozenset({"death", "injury", "illness", "training", "hires", "leavers", "leave"})


@dataclass(frozen=True)
class Cell:
    text: str
    tokens: list[Token]
    values: Sequence[Quantity] = ()
    """None in a label or a sentence."""

    @cached_property
    def years(self) -> list[int]:
        return list(dict.fromkeys(it.year for it in self.tokens if it.kind == "year"))

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset().union(*(it.terms for it in self.tokens))

    @cached_property
    def measures(self) -> list[Measure]:
        return measures_in(self.tokens, self.text)

    @property
    def is_dash(self) -> bool:
        return bool(_DASH.fullmatch(self.text))


@dataclass(frozen=True)
class Row:
    paragraph: Paragraph
    source: TableRow
    label: Cell
    """With the cells that hold its unit or more of its name."""
    parents: list[Cell]
    """Nearest first."""
    cells: list[Cell]
    columns: list[Cell]

    @property
    def is_bare_total(self) -> bool:
        words = [it for it in self.label.tokens if it.kind == "word" and not it.unit and not it.has("employees")]
        return len(words) == 1 and words[0].has("total", "group")

    def value(self, column: int) -> Quantity | None:
        return next(iter(self.cells[column].values), None) if column < len(self.cells) else None


class RowReader:
    def __init__(self, vocabulary: Vocabulary, grouping: str) -> None:
        self._vocabulary, self._grouping = vocabulary, grouping
        self.words = cache(self._words)
        self._value = cache(self._read_value)

    def rows(self, parts: Sequence[tuple[Paragraph, Table]]) -> Iterator[Row]:
        """Those of one table, which may fill several paragraphs."""
        columns = list(map(self.words, parts[0][1].columns))
        subject: list[Cell] = []
        for paragraph, source in ((paragraph, row) for paragraph, table in parts for row in table.rows):
            cells = list(map(self._value, source.cells))
            *parents, name = source.label.split(" > ")
            dates = sum(bool(it.years) and len(it.tokens) <= _LONGEST_DATE for it in cells)
            if dates > 1 and not any(it.values for it in cells):
                columns, subject = cells, [self.words(name)]
                continue
            cells = [
                self._under_year(cell) if column.years else cell for cell, column in zip(cells, columns, strict=False)
            ]
            first = next((position for position, it in enumerate(cells) if it.values), 0)
            more = [
                it.text
                for position, it in enumerate(cells)
                if not it.values and ((position < first and not _CODE.fullmatch(it.text)) or _is_unit(it))
            ]
            # A first column of topics or codes stands over the rows' own names, as a sub-header does.
            if name and any(self._is_name(it) for it in cells[:first]):
                parents, name = [*parents, name], ""
            label, above = self.words(" | ".join(filter(None, [name, *more]))), list(map(self.words, reversed(parents)))
            subjects, is_total = label.terms & self._vocabulary.subjects, "total" in label.terms
            is_placed = (
                is_total
                or subjects - _PEOPLE
                or not label.text
                or any(it.terms & self._vocabulary.subjects for it in above)
            )
            # Under "Fatalities", a row "Employees" is about fatalities; under "Revenue" it is not.
            is_placed = is_placed or (subjects and not any(it.terms & _OF_PEOPLE for it in subject))
            yield Row(paragraph, source, label, above if is_placed else [*above, *subject], cells, columns)
            if subjects - _PEOPLE or (subjects and is_placed):
                subject = [label]

    def _is_name(self, cell: Cell) -> bool:
        """As against a unit, such as "t CO2e" or "% of total employees"."""
        is_unit = any(it.unit or it.scale or it.kind == "number" for it in cell.tokens[:2])
        return not is_unit and bool(cell.terms & (self._vocabulary.subjects | {"total"}) - {"ghg"})

    def _words(self, text: str) -> Cell:
        return Cell(text, tokenise(text, self._vocabulary))

    def _read_value(self, text: str) -> Cell:
        cell = self.words(text)
        found = quantities_in(cell.tokens, text, self._grouping)
        if not found or not all(
            it.has("rounded") or it.kind != "word" or it.unit for it in cell.tokens[: found[0].start]
        ):
            return cell
        words = sum(it.kind == "word" for it in cell.tokens) - sum(it.end - it.start - 1 for it in found)
        is_unit = (
            len(found) == 1 and _THOUSAND.fullmatch(found[0].printed) and (found[0].measure.unit or not found[0].value)
        )
        return cell if is_unit or words > _MOST_WORDS_BESIDE_A_VALUE else Cell(text, cell.tokens, found)

    def _under_year(self, cell: Cell) -> Cell:
        """Under a year, "2040" is a number."""
        if not (cell.years and cell.text.isdecimal()):
            return cell
        tokens = [replace(cell.tokens[0], kind="number")]
        return Cell(cell.text, tokens, quantities_in(tokens, cell.text, self._grouping))


def _is_unit(cell: Cell) -> bool:
    return len(cell.tokens) <= _LONGEST_UNIT and bool(cell.measures)


def with_tables(paragraphs: Iterable[Paragraph]) -> Iterator[tuple[Paragraph, Table | None]]:
    """Each paragraph with its cells. A table that goes on without its header gets the columns of the one before."""
    columns: list[str] = []
    page = 0
    for paragraph in paragraphs:
        table = _table_of(paragraph) if paragraph.kind == "table" else None
        if table:
            if not any(table.columns) and len(table.columns) == len(columns) and paragraph.pdf_page <= page + 1:
                table = table.model_copy(update={"columns": columns})
            columns, page = table.columns, paragraph.pdf_page
        yield paragraph, table


def _table_of(paragraph: Paragraph) -> Table:
    """Its cells, or for a paragraph that was stored without any, what its "a | b" lines give."""
    if paragraph.table:
        return paragraph.table
    lines = [[cell.strip() for cell in line.split("|")] for line in paragraph.text.split("\n")]
    width = max(map(len, lines))
    first = next((number for number, cells in enumerate(lines) if len(cells) > 1), 0)
    has_header = not any(map(_NUMBER_BUT_A_YEAR.fullmatch, lines[first][1:]))
    header = lines[first] if has_header else [""]
    caption = [*(cells[0] for cells in lines[:first]), header[0]]
    rows, parent = [], ""
    for number, (name, *cells) in list(enumerate(lines))[first + has_header :]:
        if not cells and name[:1].isupper():
            parent = f"{name} > "
        rows.append(TableRow(label=parent + name if cells else name, cells=_padded(cells, width), line=number))
    return Table(caption="\n".join(filter(None, caption)), columns=_padded(header[1:], width), rows=rows)


def _padded(cells: list[str], width: int) -> list[str]:
    return cells + [""] * (width - 1 - len(cells))
