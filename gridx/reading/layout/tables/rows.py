"""Sorts a table's lines into rows, by its rules and by what marks a row: figures, or an index's codes."""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise, zip_longest

from gridx.reading.layout.blocks import has_room
from gridx.reading.layout.lines import PARAGRAPH_GAP, baselines
from gridx.reading.pdf.page import Line
from gridx.reading.vocabulary.text_kinds import breaks_off, is_year, starts_lower, word_count

Level = list[Line]
IsKeyed = Callable[[Level], bool]

_WORDY_ROW = 20


def find_rows(lines: Sequence[Line], is_keyed: IsKeyed, cuts: Sequence[float], is_ruled: bool) -> Iterator[list[Line]]:
    """A band between two `cuts` is one row, unless it holds several keyed lines or starts with a heading."""
    ordered = sorted(lines, key=lambda line: line.y)
    bands = [baselines(band) for _, band in groupby(ordered, lambda line: bisect(cuts, line.y))]
    counts = [sum(map(is_keyed, levels)) for levels in bands]
    is_boxed = counts.count(1) > max(1, 0.7 * sum(map(bool, counts)))
    for levels, keys in zip(bands, counts, strict=True):
        while is_ruled and keys == 1 and not is_keyed(levels[0]) and _is_heading(levels[0], levels[1][0]):
            yield levels.pop(0)
        band = sorted((line for level in levels for line in level), key=lambda line: line.y)
        is_close = is_boxed and all(b[0].y - a[0].y < PARAGRAPH_GAP * b[0].size for a, b in pairwise(levels))
        is_one_row = len(levels) < 4 or is_close or sum(word_count(line.text) for line in band) > _WORDY_ROW
        if is_ruled and keys <= is_one_row:
            yield band
            continue
        row, right = list(levels[0]), max(line.x1 for line in ordered)
        for above, level, below in zip_longest(levels[:-1], levels[1:], levels[2:]):
            is_full = above[0].style == level[0].style and not has_room(above[0], level[0], right)
            if not _wraps(row, above[0], level, below, is_keyed, is_full):
                yield row
                row = []
            row += level
        yield row


def _is_heading(level: Level, label: Line) -> bool:
    """Years over the columns, or a line in its own style over the row's label."""
    if len(level) > 1:
        return sum(is_year(line.text) and line.text[-1] != "/" for line in level) > 1
    opens = word_count(label.text) > 0 and label.text[0] != "(" and not starts_lower(label.text)
    return opens and level[0].x0 <= label.x0 < level[0].x1 and level[0].style != label.style


def _wraps(row: list[Line], above: Line, level: Level, below: Level | None, is_keyed: IsKeyed, is_full: bool) -> bool:
    """Whether a level continues the row above it."""
    first, pitch, has_key = level[0], level[0].y - above.y, is_keyed(level)
    # The line above may be that of a merged label, which lies between two rows.
    keyed_above = [line for line in row if first.y - line.y > 0.8 * first.size]
    if pitch > PARAGRAPH_GAP * first.size or (has_key and keyed_above and is_keyed(keyed_above)):
        return False
    if pitch < 0.85 * first.size or breaks_off(above.text) or starts_lower(first.text) or first.text[0] == "(":
        return True
    is_closer_above = below is not None and pitch < 0.85 * (below[0].y - first.y) and first.style == above.style
    return not has_key and (is_full or is_closer_above or first.x0 > min(line.x1 for line in row))
