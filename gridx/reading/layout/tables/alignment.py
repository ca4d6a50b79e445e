"""Gives a column's lines to rows where no rule parts them, whether cells are set at the top, middle or bottom."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import inf
from typing import NamedTuple

from gridx.reading.layout.lines import PARAGRAPH_GAP, baselines
from gridx.reading.pdf.page import Line

_SETTINGS = (0.0, 0.5, 1.0)
"""Top, middle and bottom. Ties go to the first."""

# Costs are distances, as shares of the font size.
_OTHER_SETTING = 0.4
_EMPTY_CELL = 0.6
_STRAY_LINE = 2.0
_CARRIED_OVER = 0.08
"""For a line above the first row, which may end a row of the page before."""
_PASSED_ROW = 0.5
_CUT_TEXT = 1.2
_LEADING = 1.4
_WIDEST_GAP = 2.7
_ALIGNED = 0.3
_FARTHEST = 4
_NEW_PARAGRAPH = 0.1


@dataclass(eq=False)
class Slot:
    """A row, by the heights of its figures or code, and of the first and last lines of its title."""

    y: float
    top: float
    bottom: float
    is_certain: bool
    """False where the row is only guessed at, from text with neither."""


class _Option(NamedTuple):
    run: range
    costs: list[float]
    """One for each setting."""


class _Fit(NamedTuple):
    cost: float
    runs: tuple[range, ...]


def align(slots: Sequence[Slot], lines: Sequence[Line]) -> list[list[Line]]:
    """Each slot's lines, under the setting that fits best."""
    levels = baselines(lines)
    heads = [level[0] for level in levels]
    options = [list(_options(slots, number, heads)) for number in range(len(slots))]
    fits = [_fit(slots, options, len(levels), setting) for setting in range(len(_SETTINGS))]
    runs = min(fits, key=lambda fit: round(fit.cost, 2)).runs
    return [[line for index in run for line in levels[index]] for run in runs]


def is_aligned(slot: Slot, cell: Sequence[Line]) -> bool:
    return bool(cell) and min(_offsets(slot, cell[0], cell[-1])) < _ALIGNED


def _offsets(slot: Slot, first: Line, last: Line) -> list[float]:
    """How far a cell is from the row's key or title, under each setting."""
    heights = ((first.y + it * (last.y - first.y), slot.top + it * (slot.bottom - slot.top)) for it in _SETTINGS)
    return [min(abs(y - slot.y), abs(y - title)) / first.size for y, title in heights]


def _options(slots: Sequence[Slot], number: int, lines: list[Line]) -> Iterator[_Option]:
    """The runs of lines that could be a slot's cell, which never reaches the next certain row up or down."""
    slot = slots[number]
    ceiling = next((it.y for it in reversed(slots[:number]) if it.is_certain), -inf)
    floor = next((it.y for it in slots[number + 1 :] if it.is_certain), inf)
    guessed = [it.y for it in slots if not it.is_certain and it is not slot and ceiling < it.y < floor]
    heights = [line.y for line in lines]
    stop = bisect_left(heights, floor)
    for start in range(bisect_right(heights, ceiling), stop):
        cost = _cut_cost(slot, lines[start - 1], lines[start]) if start else 0
        for last in range(start, stop):
            cost += _gap_cost(lines[last - 1], lines[last]) if last > start else 0
            passed = bisect_left(guessed, heights[last] + 1) - bisect_right(guessed, min(slot.y, heights[start]) - 1)
            offsets = _offsets(slot, lines[start], lines[last])
            fixed, nearest = cost + _PASSED_ROW * passed, min(offsets)
            if nearest < (_FARTHEST if slot.is_certain else _EMPTY_CELL):
                yield _Option(range(start, last + 1), [fixed + min(it, nearest + _OTHER_SETTING) for it in offsets])


def _cut_cost(slot: Slot, above: Line, below: Line) -> float:
    """Of starting a cell between two lines that read as one."""
    if below.y - above.y > _LEADING * below.size:
        return 0
    return _CUT_TEXT * (above.text.endswith((",", "-", ">")) or not slot.is_certain)


def _gap_cost(above: Line, below: Line) -> float:
    gap = (below.y - above.y) / below.size
    return _NEW_PARAGRAPH * (gap > PARAGRAPH_GAP) + max(0, gap - _WIDEST_GAP)


def _fit(slots: Sequence[Slot], options: list[list[_Option]], lines: int, setting: int) -> _Fit:
    """The cheapest choice of a run, or none, for each slot, by dynamic programming over the lines used."""
    fits = {0: _Fit(0, ())}
    for number, slot in enumerate(slots):
        skip = _STRAY_LINE if number else _CARRIED_OVER
        empty = _EMPTY_CELL * slot.is_certain
        extended = {used: _Fit(fit.cost + empty, (*fit.runs, range(0))) for used, fit in fits.items()}
        for start, same_start in groupby(options[number], key=lambda option: option.run.start):
            cost, used = min((fit.cost + skip * (start - it), it) for it, fit in fits.items() if it <= start)
            for run, costs in same_start:
                if run.stop not in extended or cost + costs[setting] < extended[run.stop].cost:
                    extended[run.stop] = _Fit(cost + costs[setting], (*fits[used].runs, run))
        fits = extended
    finished = (_Fit(fit.cost + _STRAY_LINE * (lines - used), fit.runs) for used, fit in fits.items())
    return min(finished, key=lambda fit: fit.cost)
