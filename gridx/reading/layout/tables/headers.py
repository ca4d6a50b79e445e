"""Which columns each line of a table's header stands over."""

import re
from collections.abc import Sequence
from itertools import groupby
from math import inf

from gridx.reading.layout.tables.columns import Extent
from gridx.reading.pdf.page import Line, Rule
from gridx.reading.vocabulary.text_kinds import is_year

# Costs. A misalignment of one font size costs about 1.
_WORST_MISALIGNMENT = 2.5
_SPANNING = 0.4
_TWIN = 3.0
"""For two columns that are left with the same header."""
_WITHOUT_YEAR = 1.0
_DRAWN = -2.5
_LEFT, _CENTRE, _RIGHT = 0.0, 0.5, 1.0


def column_headers(levels: list[list[Line]], columns: Sequence[Extent], rules: Sequence[Rule]) -> list[list[Line]]:
    """Each column's lines from the top down. One that stands over several columns is repeated for each."""
    cells: list[list[Line]] = [[] for _ in columns]
    levels = [*levels[:-1], [part for line in levels[-1] for part in _unfused(line, levels, columns)]] if levels else []
    headed = {_home(line, columns) for level in levels for line in level}
    extents = list(columns)
    for level in reversed(levels):
        lines = [line for line in level if _home(line, columns) > 0]
        spans = _Level(lines, extents, cells, headed, rules).spans() if lines else {}
        for line in reversed(level):
            span = spans.get(line) or [_home(line, columns)]
            for column in span:
                cells[column].insert(0, line)
            if len(span) == 1:
                extents[span[0]] = min(line.x0, extents[span[0]][0]), max(line.x1, extents[span[0]][1])
    return cells if levels else []


def _unfused(line: Line, levels: list[list[Line]], columns: Sequence[Extent]) -> list[Line]:
    """Headers that are close together come as one line, such as "FY2023 FY2024" or "2024 Change"."""
    crossed = [at for at, (left, right) in enumerate(columns) if at and left < line.x1 and line.x0 < right]
    if len(crossed) < 2 or not any(map(is_year, line.text.split())):
        return [line]
    step = line.width / len(line.text)
    words = [
        line.part(it[0], line.x0 + step * it.start(), line.x0 + step * it.end())
        for it in re.finditer(r"(?:FY )?\S+", line.text)
    ]
    parts = [list(part) for _, part in groupby(words, key=lambda word: _home(word, columns))]
    is_dated = [any(is_year(word.text) for word in part) for part in parts]
    # "December 31, 2024" can stand over two columns, but is one date.
    if sum(is_dated) < 2 and not (is_dated[0] and len(parts[0]) == 1 and len(levels[-1]) > 1):
        return [line]
    return [line.part(" ".join(word.text for word in part), part[0].x0, part[-1].x1) for part in parts]


def _home(line: Line, columns: Sequence[Extent]) -> int:
    """A long header over the figures may reach back over the labels, but does not start where they do."""
    shared = [min(line.x1, right) - max(line.x0, left) for left, right in columns]
    return 0 if line.x0 < columns[0][0] + line.size else shared.index(max(shared))


class _Level:
    """Lines on one baseline, to be shared among the columns so that each lines up and no two headers are alike."""

    def __init__(
        self, lines: list[Line], extents: list[Extent], below: list[list[Line]], headed: set[int], rules: Sequence[Rule]
    ) -> None:
        self._lines, self._extents = lines, extents
        self._below = [" ".join(line.text for line in cell) for cell in below]
        self._shared = [bool(text) or at not in headed for at, text in enumerate(self._below)]
        has_years = any(is_year(line.text) for line in lines)
        # Headers that repeat are told apart higher up, and are more likely a column's first words.
        twin = _TWIN if len({line.text for line in lines}) == len(lines) else 1.5 * _SPANNING
        self._bare_costs = [
            twin if text and self._below.count(text) > 1 else _WITHOUT_YEAR * bool(text and has_years and not dated)
            for text, dated in zip(self._below, (any(map(is_year, it.split())) for it in self._below), strict=True)
        ]
        self._drawn = {line: _drawn_spans(line, lines, extents, rules) for line in lines}

    def spans(self) -> dict[Line, range]:
        if len(self._lines) >= len(self._extents) - 1:
            return {}
        _, spans = min((self._best(setting) for setting in (_CENTRE, _LEFT, _RIGHT)), key=lambda best: best[0])
        return dict(zip(self._lines, spans, strict=False))

    def _best(self, setting: float) -> tuple[float, list[range]]:
        """Dynamic programming over the columns used so far."""
        count = len(self._extents)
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
        ended = ((cost + sum(self._bare_costs[used:count]), spans) for used, (cost, spans) in fits.items())
        return min(ended, key=lambda fit: fit[0], default=(inf, []))

    def _options(self, line: Line) -> list[range]:
        home = first = last = _home(line, self._extents) or 1
        if line.text.endswith("-"):
            return [range(home, home + 1)]
        while first > 1 and self._shared[first - 1]:
            first -= 1
        while last + 1 < len(self._shared) and self._shared[last + 1]:
            last += 1
        return [range(start, end + 1) for start in range(first, home + 1) for end in range(home, last + 1)]

    def _cost(self, line: Line, span: range, setting: float) -> float:
        left, right = self._extents[span[0]][0], self._extents[span[-1]][1]
        settings = (setting,) if len(span) > 1 else (_LEFT, _CENTRE, _RIGHT)
        offset = min(abs(line.x0 + it * line.width - left - it * (right - left)) for it in settings)
        cost = min(offset / (line.size + 0.1 * (right - left)), _WORST_MISALIGNMENT)
        crossed = [at for at, (x0, x1) in enumerate(self._extents) if at and x0 + 2 < line.x1 and line.x0 < x1 - 2]
        cost += sum(at not in span for at in crossed)
        if len(span) == 1:
            return cost
        texts = [self._below[at] for at in span]
        twins = len([*filter(None, texts)]) - len(set(filter(None, texts)))
        return cost + _SPANNING + _TWIN * twins + 0.5 * texts.count("") + _DRAWN * (span in self._drawn[line])


def _drawn_spans(line: Line, level: list[Line], extents: list[Extent], rules: Sequence[Rule]) -> list[range]:
    """The columns over a rule that underlines this header alone, and those between the walls of its cell."""
    under = [(it.x0, it.x1) for it in rules if it.y0 == it.y1 and 0 < it.y0 - line.y < 1.3 * line.size]
    walls = [it.x0 for it in rules if it.x0 == it.x1 and it.y0 < line.y < it.y1]
    cell = max((x for x in walls if x < line.x), default=-inf), min((x for x in walls if x > line.x), default=inf)
    spans = []
    for x0, x1 in (*under, cell):
        inside = [at for at, (left, right) in enumerate(extents) if x0 < (left + right) / 2 < x1]
        if inside and inside[0] > 0 and [other for other in level if x0 < other.x < x1] == [line]:
            spans.append(range(inside[0], inside[-1] + 1))
    return spans
