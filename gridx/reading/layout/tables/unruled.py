"""Finds tables of words that have no rules, by a row of headers with rows lined up under it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from gridx.reading.layout.blocks import Block
from gridx.reading.layout.lines import baselines
from gridx.reading.pdf.geometry import Box, around
from gridx.reading.pdf.page import Line
from gridx.reading.vocabulary.text_kinds import BULLET, starts_lower, word_count

_FEWEST_ROWS, _HEADER_WORDS = 3, 5
# Multiples of the font size.
_ROW_GAP, _ROOMY = 3.6, 1.5


def unruled_regions(blocks: Sequence[Block], taken: Sequence[Box]) -> Iterator[Box]:
    free = [block for block in blocks if not block.is_prose and not any(region.holds(block) for region in taken)]
    levels = baselines(line for block in free for line in block.lines)
    firsts = {block.lines[0] for block in free}
    at = 0
    while at < len(levels) - _FEWEST_ROWS:
        header = levels[at]
        titles = (it for it in header if it in firsts and it.style == header[0].style and not starts_lower(it.text))
        is_header = 1 < len(header) == sum(word_count(line.text) <= _HEADER_WORDS for line in titles)
        body = list(_lined_up(header, levels[at + 1 :])) if is_header else []
        if body and _is_table(header, body):
            yield around(line for level in (header, *body) for line in level)
            at += len(body)
        at += 1


def _lined_up(header: list[Line], levels: list[list[Line]]) -> Iterator[list[Line]]:
    above = header
    for level in levels:
        size, pitch = level[0].size, level[0].y - above[0].y
        is_full = len(level) >= max(2, len(header) - 1)
        if pitch > (_ROW_GAP if is_full else _ROOMY) * size or abs(size - header[0].size) > 0.25 * size:
            return
        if not all(_is_under_one(line, header) and not BULLET.match(line.text[:-1]) for line in level):
            return
        yield (above := level)


def _is_under_one(line: Line, header: list[Line]) -> bool:
    return [line.misalignment(other) < 1.5 for other in header if line.overlap(other) > 0] == [True]


def _is_table(header: list[Line], body: list[list[Line]]) -> bool:
    """Lists side by side have lines as close as a paragraph's, and were written one list after another."""
    rows = [level for level in body if len(level) == len(header) and not starts_lower(level[0].text)]
    if len(rows) < _FEWEST_ROWS or sum(word_count(row[0].text) > 0 for row in rows) < len(rows) - 1:
        return False
    is_roomy = all(below[0].y - above[0].y > _ROOMY * below[0].size for above, below in pairwise(rows))
    is_by_rows = all(above[-1].block <= below[0].block for above, below in pairwise(rows))
    is_by_rows &= all(row[-1].block - row[0].block < len(row) for row in rows)
    is_headed = all(row[-1].style != header[-1].style for row in rows)
    runs_on = any(starts_lower(level[0].text) for level in body if len(level) == len(header))
    is_uniform = len({row[-1].style for row in rows}) == 1 or is_by_rows
    if not is_headed and any(word_count(line.text) > _HEADER_WORDS / 2 + 1 for line in header):
        return False
    # Three columns with room between the rows count twice.
    is_wide, is_long = len(header) > 2, len(rows) > _FEWEST_ROWS
    return is_uniform and is_roomy * (1 + is_wide) + is_by_rows + is_headed + (is_wide or is_long) - runs_on >= 3
