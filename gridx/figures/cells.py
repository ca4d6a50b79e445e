"""The numbers in a table, each with its row, column, unit and year."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import accumulate, takewhile

from gridx.figures.mentions import BESIDE_WHOLE, WHOLE, Context, Mention, context, has_complement
from gridx.figures.quantities import PERCENT, Measure, Quantity
from gridx.figures.sentences import ProseReader
from gridx.figures.tables import Cell, Row

_SIGNED = re.compile(r"\(?[-–−+<]")
_SCOPES = frozenset({"scope1", "scope2", "scope3"})
_MOST_ADDENDS = 25
_BEYOND_ROUNDING = 1.1
_LONGEST_LABEL = 20
_LONGEST_HEADER = 6


@dataclass(frozen=True)
class Grid:
    rows: Sequence[Row]
    caption: Cell
    heading: Cell

    def mentions(self, prose: ProseReader) -> Iterator[Mention]:
        # The sentences that lead into a table are often taken for its caption.
        if self.rows and ". " in self.caption.text:
            yield from prose.mentions(self.caption.text.rpartition(". ")[0], self.rows[0].paragraph, self._titles[1:])
        for number, row in enumerate(self.rows):
            filled = [position for position, it in enumerate(row.cells) if it.values or it.is_dash]
            if filled:
                yield from self._values(number, filled)
            yield from self._sentences(row, prose, has_values=bool(filled))

    def _values(self, number: int, filled: list[int]) -> Iterator[Mention]:
        row = self.rows[number]
        headers, quote = [row.columns[position] for position in filled], self._quote(row)
        parents = [context("outer parent" if depth else "parent", it.tokens) for depth, it in enumerate(row.parents)]
        for position in filled:
            cell, column = row.cells[position], row.columns[position]
            addends = self._addends(number, position)
            to_the_left = [it for place in reversed(range(position)) if (it := row.value(place))]
            is_row_sum = _count_to(to_the_left, row.value(position)) > 0
            own, shared = _column_contexts(column, headers, is_row_sum)
            over = [*parents[self._outgrows_parent(number, position) :], shared, *self._titles]
            contexts = [self._row_context(row, addends), own, context("clause", cell.tokens), *over]
            year = self._year(cell, column, row)
            mention = partial(
                Mention, year=year, contexts=contexts, quote=quote, paragraph=row.paragraph, line=row.source.line
            )
            doubt = 0 if is_row_sum and not column.years else _column_doubt(column, headers)
            if cell.is_dash:
                yield mention(0, 1, cell.text, Measure(), is_nil=True, doubt=doubt + 0.08)
            for value in [] if _SIGNED.match(cell.text) else cell.values:
                for measure, unit_doubt in self._measures(value, number, position):
                    yield mention(
                        value.value,
                        value.step,
                        value.printed,
                        measure,
                        is_rounded="rounded" in cell.terms,
                        is_sum=bool(addends),
                        has_complement=self._has_complement(value, measure, number, position),
                        doubt=doubt + unit_doubt + _cell_doubt(value, cell),
                    )

    @cached_property
    def _titles(self) -> list[Context]:
        return [context("caption", self.caption.tokens), context("heading", self.heading.tokens)]

    @cached_property
    def _has_total(self) -> bool:
        return any(it.is_bare_total for it in self.rows)

    def _row_context(self, row: Row, addends: list[Row]) -> Context:
        terms = row.label.terms
        scopes = {scope for it in addends for name in (it.label, *it.parents[:1]) for scope in name.terms & _SCOPES}
        implied = {
            "scopes": len(scopes) > 1 and not terms & _SCOPES,
            "change": "moved" in terms,
            BESIDE_WHOLE: self._has_total and not terms & WHOLE,
        }
        return context("row", row.label.tokens, *(term for term, holds in implied.items() if holds))

    def _sentences(self, row: Row, prose: ProseReader, has_values: bool) -> Iterator[Mention]:
        """Those in cells of prose, whose row and column are more like headings."""
        texts = list(zip(row.cells, row.columns, strict=True))
        if not has_values and not any(it.text and it.text in row.label.text for it in row.cells):
            texts.append((row.label, self.caption))
        for cell, column in texts:
            if cell.values or len(cell.tokens) < (_LONGEST_HEADER if has_values else 2):
                continue
            is_named = cell is not row.label and len(row.label.tokens) < _LONGEST_LABEL
            # A column of targets looks like one of results, but for its header.
            is_of_targets = "target" in column.terms and len(column.tokens) < _LONGEST_HEADER
            around = [
                context("outer parent", row.label.tokens if is_named else []),
                context("parent" if is_of_targets else "heading", column.tokens),
                self._titles[-1],
            ]
            for mention in prose.mentions(cell.text, row.paragraph, around):
                mention.year = mention.year or (column.years[0] if len(column.years) == 1 else None)
                mention.line = row.source.line
                yield mention

    def _year(self, cell: Cell, column: Cell, row: Row) -> int | None:
        if dated := next((it.years for it in (cell, column, row.label, *row.parents) if it.years), None):
            return max(dated)
        return next((it.years[0] for it in (self.caption, self.heading) if len(it.years) == 1), None)

    def _quote(self, row: Row) -> str:
        lines = ([it.text for it in (self.caption, *row.columns)], [row.source.label, *row.source.cells])
        return "\n".join(" | ".join(cells).rstrip(" |").lstrip() for cells in lines if any(cells))

    def _measures(self, value: Quantity, number: int, position: int) -> Iterator[tuple[Measure, float]]:
        """The nearest unit that is named for a value, with the doubt that its distance raises."""
        row, scale = self.rows[number], value.measure
        if scale.unit or any(it.measure.unit == PERCENT for it in row.cells[position].values):
            yield scale, 0
            return
        column = row.columns[position]
        own = [column] if any(it.unit == PERCENT for it in column.measures) else [row.label, column]
        above = [it.label for it in self.rows[:number] if it.label.measures][-1:]
        # A header that spans all the years may have been given to one of them.
        beside = [it for it in row.columns if column.years and it.years and it.measures and not _is_change(it)][:1]
        far = [*above, *beside, self.heading]
        for nearness, place in enumerate((*own, *row.parents, self.caption, *far)):
            is_far = nearness > len(own) + len(row.parents)
            units = {it.unit: it for it in place.measures if it.unit}
            if place.measures and not units and scale.scale == 1 and (not is_far or place is self.heading):
                scale = place.measures[0]
            if units and place not in own:
                # A row of people may stand in a table that is headed "EUR million" or "tonnes".
                yield scale, 0 if is_far or row.label.terms & {"count", "month", "death"} else 0.2
            for it in units.values():
                is_scaled = it.scale == 1 and scale.scale != 1
                measure = Measure(it.unit, scale.scale, f"{scale.printed} {it.printed}") if is_scaled else it
                yield measure, 0.06 * is_far
            if units:
                return
        yield scale, 0

    def _addends(self, number: int, position: int) -> list[Row]:
        """The rows above or below whose cells add up to this one, or else the totals above that do."""
        above = [it for it in self.rows[:number][::-1][:_MOST_ADDENDS] if it.value(position)]
        below = [it for it in self.rows[number + 1 :][:_MOST_ADDENDS] if it.value(position)]
        for run in (above, below, [it for it in above if it.label.terms & {"total", *_SCOPES}]):
            if count := _count_to(
                [value for it in run if (value := it.value(position))], self.rows[number].value(position)
            ):
                return run[:count]
        return []

    def _outgrows_parent(self, number: int, position: int) -> bool:
        """Whether it is a total of more than its sub-header's rows, as a table's last row often is."""
        row, total = self.rows[number], self.rows[number].value(position)
        if not total or not row.parents or "total" not in row.label.terms:
            return False
        if row is self.rows[-1] and number and self.rows[number - 1].label.text == row.parents[0].text:
            return True
        under = takewhile(lambda it: it.parents[:1] == row.parents[:1], reversed(self.rows[:number]))
        parts = [value.value for it in under if (value := it.value(position))]
        return 0 < len(parts) < number and total.value > _BEYOND_ROUNDING * sum(parts) and total.measure.unit != PERCENT

    def _has_complement(self, value: Quantity, measure: Measure, number: int, position: int) -> bool | None:
        if measure.unit != PERCENT:
            return None
        row = self.rows[number]
        beside = [cell for cell, column in zip(row.cells, row.columns, strict=False) if "men" in column.terms]
        near = self.rows[max(number - 3, 0) : number + 4]
        beside += [it.cells[position] for it in near if "men" in it.label.terms and position < len(it.cells)]
        return has_complement(value.value, [it.value for cell in beside for it in cell.values if it is not value])


def _count_to(values: list[Quantity], total: Quantity | None) -> int:
    """How many of the first values add up to the total, but for rounding: two or more, or else none."""
    if not total or not total.value:
        return 0
    for count, added in enumerate(accumulate(it.value for it in values), 1):
        if count > 1 and math.isclose(added, total.value, abs_tol=min(total.step * count / 2, total.value / 50)):
            return count
    return 0


def _column_doubt(column: Cell, headers: list[Cell]) -> float:
    """A column without a year among dated ones holds something else, and equal headers leave the period open."""
    years = {year for it in headers if not _is_change(it) for year in it.years}
    if not column.years and "earlier" in column.terms:
        return 0.4
    if (len(column.years) > 1 and not _is_period(column)) or (years and not column.years):
        return 0.05 if len(years) == 1 and "total" in column.terms else 0.4
    if sum(it.text == column.text for it in headers) > 1 and not column.years:
        return 0.3
    # What has no header at all may be a chart's labels.
    return 0 if column.text else 0.13


def _is_change(header: Cell) -> bool:
    return bool(header.terms & {"earlier", "change", "unit:percent"})


def _is_period(header: Cell) -> bool:
    """As "1 July 2022 to 30 June 2023" is."""
    return "month" in header.terms and header.years[1:] == [header.years[0] + 1] and not _is_change(header)


def _column_contexts(column: Cell, headers: list[Cell], is_row_sum: bool) -> tuple[Context, Context]:
    """The words that tell the column from the others, and those that all have, which are more of the caption."""
    shared = set.intersection(*({it.text for it in header.tokens} for header in headers))
    own = [it for it in column.tokens if it.text not in shared or (len(headers) == 1 and it.terms)]
    # A base year's column holds that year's results.
    own = [it for it in own if not (column.years and it.has("baseline"))]
    has_whole = any(it.terms & WHOLE and it.years == column.years for it in headers)
    implied = [BESIDE_WHOLE] if has_whole and not column.terms & WHOLE and not is_row_sum else []
    return context("column", own, *implied), context(
        "caption", [it for it in column.tokens if it.text in shared and it not in own]
    )


def _cell_doubt(value: Quantity, cell: Cell) -> float:
    """Of two values in one unit, only the first in "41 (39)" is known to be the cell's own."""
    is_rivalled = any(it is not value and it.measure.unit == value.measure.unit for it in cell.values)
    return 0.4 if is_rivalled and (value is not cell.values[0] or "(" not in cell.text) else 0
