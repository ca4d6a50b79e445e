"""Which columns each line of a table's header stands over."""

import re
from collections.abc import Sequence
from itertools import groupby
from math import inf

from gridx.reading.pdf.geometry import Box, around
from gridx.reading.pdf.page import Line
from gridx.reading.vocabulary.text_kinds import is_year

# Costs. A misalignment of one font size costs about 1. Twins are two columns that are left with the same header.
_WORST_MISALIGNMENT, _SPANNING, _TWIN, _WITHOUT_YEAR, _DRAWN = 2.5, 0.4, 3.0, 1.0, -2.5
_SETTINGS = (0.5, 0.0, 1.0)
"""Centred, left and right. Ties go to the first."""


def column_headers(
    levels: list[list[Line]], columns: Sequence[Box], rules: Sequence[Box] = (), sideways: Sequence[Line] = ()
) -> list[list[Line]]:
    """Each column's lines from the top down. One that stands over several columns is repeated for each."""
    cells: list[list[Line]] = [[] for _ in columns]
    levels = [*levels[:-1], [part for line in levels[-1] for part in _unfused(line, columns)]] if levels else []
    headed = {_home(line, columns) for level in levels for line in level}
    widened = list(columns)
    for level in reversed(levels):
        lines = [line for line in level if _home(line, columns) > 0]
        spans = _Level(lines, widened, cells, headed, rules).spans() if 0 < len(lines) < len(columns) - 1 else {}
        for line in reversed(level):
            span = spans.get(line) or [_home(line, columns)]
            for column in span:
                cells[column].insert(0, line)
            if len(span) == 1:
                widened[span[0]] = around([line, widened[span[0]]])
    for line in sorted(sideways, key=lambda line: line.x if line.turn == 90 else -line.x):
        if (at := _home(line, widened)) and line.overlap(widened[at]) > -2 * line.size:
            cells[at].insert(sum(it.y < line.y1 for it in cells[at]), line)
    return cells if any(cells) else []


def _unfused(line: Line, columns: Sequence[Box]) -> list[Line]:
    """Headers that are close together come as one line, such as "FY2023 FY2024". "December 31, 2024" is one."""
    words = list(re.finditer(r"(?:FY )?\S+", line.text))
    if sum(is_year(word[0]) for word in words) < 2 or sum(line.overlap(it) > 0 for it in columns[1:]) < 2:
        return [line]
    parts = [list(part) for _, part in groupby(words, key=lambda word: _home(line.part(*word.span()), columns))]
    return [line.part(part[0].start(), part[-1].end()) for part in parts]


def _home(line: Line, columns: Sequence[Box]) -> int:
    """A long header over the figures may reach back over the labels, but does not start where they do."""
    shared = [line.overlap(column) for column in columns]
    return 0 if line.x0 < columns[0].x0 + line.size else shared.index(max(shared))


class _Level:
    """Lines on one baseline, to be shared among the columns so that each lines up and no two headers are alike."""

    def __init__(
        self, lines: list[Line], columns: list[Box], below: list[list[Line]], headed: set[int], rules: Sequence[Box]
    ) -> None:
        self._lines, self._columns = lines, columns
        self._below = [" ".join(line.text for line in cell) for cell in below]
        # No header reaches over the labels, or over a column that has its own higher up.
        self._closed = [0, *(at for at in headed if not below[at]), len(columns)]
        has_years = any(is_year(line.text) for line in lines)
        # Headers that repeat are told apart higher up, and are more likely a column's first words.
        twin = _TWIN if len({line.text for line in lines}) == len(lines) else 1.5 * _SPANNING
        undated = [has_years and not any(map(is_year, text.split())) for text in self._below]
        self._bare_costs = [
            bool(text) * (twin if self._below.count(text) > 1 else _WITHOUT_YEAR * undated[at])
            for at, text in enumerate(self._below)
        ]
        self._drawn = {line: self._drawn_spans(line, rules) for line in lines}

    def spans(self) -> dict[Line, range]:
        return dict(zip(self._lines, min(map(self._best, _SETTINGS), key=lambda best: best[0])[1], strict=False))

    def _best(self, setting: float) -> tuple[float, list[range]]:
        """Dynamic programming over the columns used so far."""
        fits: dict[int, tuple[float, list[range]]] = {1: (0, [])}
        for line in self._lines:
            extended: dict[int, tuple[float, list[range]]] = {}
            for span in self._options(line):
                cost = self._cost(line, span, setting)
                for used, (before, spans) in fits.items():
                    total = before + sum(self._bare_costs[used : span.start]) + cost
                    if used <= span.start and total < extended.get(span.stop, (inf,))[0]:
                        extended[span.stop] = total, [*spans, span]
            fits = extended
        ended = ((cost + sum(self._bare_costs[used:]), spans) for used, (cost, spans) in fits.items())
        return min(ended, key=lambda fit: fit[0], default=(inf, []))

    def _options(self, line: Line) -> list[range]:
        home = _home(line, self._columns) or 1
        closed = [home - 1, home + 1] if line.text.endswith("-") else self._closed
        before, after = max(at for at in closed if at < home), min(at for at in closed if at > home)
        return [range(start, end + 1) for start in range(before + 1, home + 1) for end in range(home, after)]

    def _cost(self, line: Line, span: range, setting: float) -> float:
        left, right = self._columns[span[0]].x0, self._columns[span[-1]].x1
        settings = (setting,) if len(span) > 1 else _SETTINGS
        offset = min(abs(line.x0 + it * line.width - left - it * (right - left)) for it in settings)
        cost = min(offset / (line.size + 0.1 * (right - left)), _WORST_MISALIGNMENT)
        cost += sum(line.overlap(it) > 2 for it in self._columns[1 : span.start] + self._columns[span.stop :])
        texts = [self._below[at] for at in span if self._below[at]]
        spanning = _TWIN * (len(texts) - len(set(texts))) + 0.5 * (len(span) - len(texts))
        return cost + (_SPANNING + spanning + _DRAWN * (span in self._drawn[line])) * (len(span) > 1)

    def _drawn_spans(self, line: Line, rules: Sequence[Box]) -> list[range]:
        """The columns over a rule that underlines this header alone, and those between the walls of its cell."""
        under = [(it.x0, it.x1) for it in rules if it.y0 == it.y1 and 0 < it.y0 - line.y < 1.3 * line.size]
        walls = [-inf, inf, *(it.x0 for it in rules if it.x0 == it.x1 and it.y0 < line.y < it.y1)]
        cell = max(x for x in walls if x < line.x), min(x for x in walls if x > line.x)
        own = [(x0, x1) for x0, x1 in (*under, cell) if [it for it in self._lines if x0 < it.x < x1] == [line]]
        inside = ([at for at, column in enumerate(self._columns) if x0 < column.x < x1] for x0, x1 in own)
        return [range(found[0], found[-1] + 1) for found in inside if found]
