"""Gives a column's lines to rows where no rule parts them, whether cells are set at the top, middle or bottom."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from typing import NamedTuple

from gridx.reading.content_index.lines import PARAGRAPH_GAP, baselines
from gridx.reading.pages import Line

_TOP, _MIDDLE, _BOTTOM = 0.0, 0.5, 1.0

# Costs are distances, as shares of the font size.
_OTHER_SETTING = 0.4
_EMPTY_CELL = 0.6
_STRAY_LINE = 2.0
_CARRIED_OVER = 0.3
"""For a line above the first row, which may end a row of the page before."""
_PASSED_ROW = 0.5
_CUT_TEXT = 1.2
_LEADING = 1.4
_WIDEST_GAP = 2.7
_ALIGNED = 0.3
_MOST_LINES = 60


@dataclass(eq=False)
class Slot:
    """A row, by the heights of its code and of the first and last lines of its title."""

    y: float
    top: float
    bottom: float
    is_certain: bool
    """False where the row is only guessed at, from text without a code."""


class Fit(NamedTuple):
    cost: float
    cells: list[list[Line]]


def align(slots: Sequence[Slot], lines: Sequence[Line]) -> list[list[Line]]:
    """Each slot's lines, under the setting that fits best."""
    levels = baselines(lines)
    fits = [_fit(slots, levels, setting) for setting in (_TOP, _MIDDLE, _BOTTOM)]
    return min(fits, key=lambda fit: round(fit.cost, 1)).cells


def is_aligned(slot: Slot, cell: Sequence[Line]) -> bool:
    return bool(cell) and any(_offset(slot, cell[0], cell[-1], it) < _ALIGNED for it in (_TOP, _MIDDLE, _BOTTOM))


def _offset(slot: Slot, first: Line, last: Line, setting: float) -> float:
    y = first.y + setting * (last.y - first.y)
    return min(abs(y - slot.y), abs(y - slot.top - setting * (slot.bottom - slot.top))) / first.size


def _fit(slots: Sequence[Slot], levels: list[list[Line]], setting: float) -> Fit:
    """The cheapest split of the baselines into one run for each slot, by dynamic programming."""
    fits = {0: Fit(0, [])}
    for number, slot in enumerate(slots):
        ceiling = next((it.y for it in reversed(slots[:number]) if it.is_certain), -inf)
        floor = next((it.y for it in slots[number + 1 :] if it.is_certain), inf)
        guessed = [it.y for it in slots if not it.is_certain and it is not slot and ceiling < it.y < floor]
        reachable = [index for index, level in enumerate(levels) if ceiling < level[0].y < floor]
        extended = {used: Fit(fit.cost + _EMPTY_CELL * slot.is_certain, [*fit.cells, []]) for used, fit in fits.items()}
        for start in reachable:
            skip = _STRAY_LINE if number else _CARRIED_OVER
            cost, used = min((fit.cost + skip * (start - it), it) for it, fit in fits.items() if it <= start)
            cost += _cut_cost(slot, levels[start - 1][-1], levels[start][0]) if start else 0
            for end in range(start + 1, min(reachable[-1] + 1, start + _MOST_LINES) + 1):
                passed = sum(min(slot.y, levels[start][0].y) - 1 < y < levels[end - 1][0].y + 1 for y in guessed)
                total = cost + _cost(slot, levels[start:end], setting) + _PASSED_ROW * passed
                if end not in extended or total < extended[end].cost:
                    cell = [line for level in levels[start:end] for line in level]
                    extended[end] = Fit(total, [*fits[used].cells, cell])
        fits = extended
    finished = (Fit(fit.cost + _STRAY_LINE * (len(levels) - used), fit.cells) for used, fit in fits.items())
    return min(finished, key=lambda fit: fit.cost)


def _cut_cost(slot: Slot, above: Line, below: Line) -> float:
    """Of starting a cell between two lines that read as one."""
    if below.y - above.y > _LEADING * below.size:
        return 0
    return _CUT_TEXT * (above.text.endswith((",", "-", ">")) or not slot.is_certain)


def _cost(slot: Slot, levels: list[list[Line]], setting: float) -> float:
    first, last = levels[0][0], levels[-1][0]
    offset = min(_offset(slot, first, last, it) + _OTHER_SETTING * (it != setting) for it in (_TOP, _MIDDLE, _BOTTOM))
    gaps = [(below[0].y - above[0].y) / first.size for above, below in pairwise(levels)]
    return offset + sum(0.1 * (gap > PARAGRAPH_GAP) + max(0, gap - _WIDEST_GAP) for gap in gaps)
