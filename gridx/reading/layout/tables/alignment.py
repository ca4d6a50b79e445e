"""Gives a column's lines to rows where no rule parts them, whether cells are set at the top, middle or bottom."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf

from gridx.reading.layout.lines import PARAGRAPH_GAP, baselines
from gridx.reading.pdf.page import Line

_SETTINGS = (0.0, 0.5, 1.0)
"""Top, middle and bottom. Ties go to the first."""

# Costs are distances, as shares of the font size. A line above the first row may be carried over from the page before.
_OTHER_SETTING, _EMPTY_CELL, _STRAY_LINE, _CARRIED_OVER = 0.4, 0.6, 2.0, 0.08
_PASSED_ROW, _CUT_TEXT, _NEW_PARAGRAPH = 0.5, 1.2, 0.1
_ALIGNED, _LEADING, _WIDEST_GAP, _FARTHEST = 0.3, 1.4, 2.7, 4

Option = tuple[range, list[float]]
"""A run of lines that could be a row's cell, and its cost under each setting."""
Fit = tuple[float, tuple[range, ...]]


class Slot:
    """A row, by the heights of its figures or code, and of the first and last lines of its title."""

    def __init__(self, line: Line, is_certain: bool) -> None:
        """It is not certain where it is only guessed at, from text with neither."""
        self.line, self.is_certain = line, is_certain
        self.y = self.top = self.bottom = line.y
        self.title: list[Line] = []

    def add_title(self, lines: Sequence[Line]) -> None:
        self.title += [line for line in lines if line is not self.line]
        heights = [self.y, *(line.y for line in self.title)]
        self.top, self.bottom = min(heights), max(heights)


def align(slots: Sequence[Slot], lines: Sequence[Line]) -> list[list[Line]]:
    """Each slot's lines, under the setting that fits best."""
    levels = baselines(lines)
    options = [list(_options(slots, number, [level[0] for level in levels])) for number in range(len(slots))]
    fits = [_fit(slots, options, len(levels), setting) for setting in range(len(_SETTINGS))]
    return [[line for at in run for line in levels[at]] for run in min(fits, key=lambda fit: round(fit[0], 2))[1]]


def is_aligned(slot: Slot, cell: Sequence[Line]) -> bool:
    return bool(cell) and min(_offsets(slot, cell[0], cell[-1])) < _ALIGNED


def _offsets(slot: Slot, first: Line, last: Line) -> list[float]:
    """How far a cell is from the row's key or title, under each setting."""
    heights = ((first.y + it * (last.y - first.y), slot.top + it * (slot.bottom - slot.top)) for it in _SETTINGS)
    return [min(abs(y - slot.y), abs(y - title)) / first.size for y, title in heights]


def _options(slots: Sequence[Slot], number: int, lines: list[Line]) -> Iterator[Option]:
    """The runs of lines that could be a slot's cell, which never reaches the next certain row up or down."""
    slot = slots[number]
    ceiling = next((it.y for it in reversed(slots[:number]) if it.is_certain), -inf)
    floor = next((it.y for it in slots[number + 1 :] if it.is_certain), inf)
    guessed = [it.y for it in slots if not it.is_certain and it is not slot and ceiling < it.y < floor]
    heights = [line.y for line in lines]
    stop = bisect_left(heights, floor)
    for start in range(bisect_right(heights, ceiling), stop):
        # It costs to start a cell between two lines that read as one, and to run it on over a gap.
        is_cut = start and heights[start] - heights[start - 1] <= _LEADING * lines[start].size
        cost = _CUT_TEXT if is_cut and (lines[start - 1].text.endswith((",", "-", ">")) or not slot.is_certain) else 0
        for last in range(start, stop):
            gap = (heights[last] - heights[max(last - 1, start)]) / lines[last].size
            cost += _NEW_PARAGRAPH * (gap > PARAGRAPH_GAP) + max(0, gap - _WIDEST_GAP)
            passed = bisect_left(guessed, heights[last] + 1) - bisect_right(guessed, min(slot.y, heights[start]) - 1)
            offsets = _offsets(slot, lines[start], lines[last])
            fixed, nearest = cost + _PASSED_ROW * passed, min(offsets)
            if nearest < (_FARTHEST if slot.is_certain else _EMPTY_CELL):
                yield range(start, last + 1), [fixed + min(it, nearest + _OTHER_SETTING) for it in offsets]


def _fit(slots: Sequence[Slot], options: list[list[Option]], lines: int, setting: int) -> Fit:
    """The cheapest choice of a run, or none, for each slot, by dynamic programming over the lines used."""
    fits: dict[int, Fit] = {0: (0, ())}
    for number, slot in enumerate(slots):
        skip = _STRAY_LINE if number else _CARRIED_OVER
        extended = {it: (cost + _EMPTY_CELL * slot.is_certain, (*runs, range(0))) for it, (cost, runs) in fits.items()}
        for start, same_start in groupby(options[number], key=lambda option: option[0].start):
            cost, used = min((cost + skip * (start - it), it) for it, (cost, _) in fits.items() if it <= start)
            for run, costs in same_start:
                if run.stop not in extended or cost + costs[setting] < extended[run.stop][0]:
                    extended[run.stop] = cost + costs[setting], (*fits[used][1], run)
        fits = extended
    return min(((cost + _STRAY_LINE * (lines - it), runs) for it, (cost, runs) in fits.items()), key=lambda fit: fit[0])
