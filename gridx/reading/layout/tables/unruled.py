"""Finds tables of words that have no rules, by a row of headers with rows lined up under it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from gridx.reading.layout.blocks import Block
from gridx.reading.layout.lines import baselines
from gridx.reading.layout.tables.regions import Region
from gridx.reading.pdf.page import Line, bounds
from gridx.reading.vocabulary.text_kinds import BULLET, starts_lower, word_count

_FEWEST_ROWS = 3
_HEADER_WORDS = 5
# Multiples of the font size.
_ROW_GAP, _ROOMY = 3.6, 1.5


def unruled_regions(blocks: Sequence[Block], taken: Sequence[Region]) -> Iterator[Region]:
    free = [block for block in blocks if not block.is_prose and not any(region.holds(block) for region in taken)]
    levels = baselines(line for block in free for line in block.lines)
    firsts = {block.lines[0] for block in free}
    at = 0
    while at < len(levels) - _FEWEST_ROWS:
        header = levels[at]
        is_header = len(header) > 1 and all(line in firsts and _may_head(line, header[0]) for line in header)
        body = list(_lined_up(header, levels[at + 1 :])) if is_header else []
        if body and _is_table(header, body):
            yield Region(*bounds(line for level in (header, *body) for line in level))
            at += len(body)
        at += 1


def _may_head(line: Line, first: Line) -> bool:
    return line.style == first.style and word_count(line.text) <= _HEADER_WORDS and not starts_lower(line.text)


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
    met = [other for other in header if other.x0 < line.x1 and line.x0 < other.x1]
    return len(met) == 1 and min(abs(line.x0 - met[0].x0), abs(line.x - met[0].x), abs(line.x1 - met[0].x1)) < 1.5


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
    is_large = len(header) > 2 or (len(rows) > _FEWEST_ROWS and is_by_rows)
    return is_uniform and is_roomy + is_by_rows + is_headed + is_large - runs_on >= 3
