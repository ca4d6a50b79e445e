"""Running headers, footers, page numbers and navigation: what recurs in the margins from page to page."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from gridx.reading.pdf.page import Line, Page
from gridx.reading.vocabulary.tags import is_tag
from gridx.reading.vocabulary.text_kinds import is_value, word_count

# Shares of the page.
_OUTER_MARGIN, _MARGIN, _SIDE_MARGIN = 0.075, 0.16, 0.22
# Shares of the pages.
_OFTEN, _NEARLY_ALWAYS = 0.25, 0.6
_SHORT_REPORT, _SHORTEST_HEAD = 8, 20
# Points, and multiples of the font size.
_STEP, _TITLE_POINTS = 3, 14
_TITLE_SIZE, _CLEAR = 1.25, 2.0
# A footnote, or its last line.
_NOTE = re.compile(r"(?:\d{1,2}|\*+) \w+ .*[.a-z]$|[a-z]+ .*\.$")
_NUMBER = re.compile(r"\d+")


def mark_furniture(pages: Sequence[Page]) -> None:
    marginal = {line: page for page in pages for line in page.lines if _in_margin(line, page)}
    repeats = _repeats(marginal)
    least = 3 if len(pages) > 4 else 2
    often = max(least, _OFTEN * len(pages))
    for page in pages:
        recurring = {line: repeats[line] for line in page.lines if repeats.get(line, 0) >= least}
        outer = [line for line in recurring if _depth(line, page) < _MARGIN]
        _mark_head_and_foot(page, {line: repeats[line] / max(len(pages), _SHORT_REPORT) for line in outer})
        _mark_sides(page, [line for line in recurring if repeats[line] >= often and line not in outer])
    _fill_slots([line for line, page in marginal.items() if _depth(line, page) < _MARGIN], least)
    # On a page that is turned or of another size, the running head has the same words in another margin.
    heads = {line: (_wording(line), line.size) for line in marginal if len(line.text) > _SHORTEST_HEAD}
    counts = Counter(head for line, head in heads.items() if line.furniture)
    for line, head in heads.items():
        line.furniture |= counts[head] >= often
    _keep_new_titles(pages)


def body_size(lines: Iterable[Line]) -> float:
    """The size of most of the text."""
    lengths: Counter[float] = Counter()
    for line in lines:
        lengths[line.size] += len(line.text)
    return max(lengths, key=lengths.__getitem__, default=10)


def _depth(line: Line, page: Page) -> float:
    """How far the line is from the top or the bottom, as a share of the page."""
    return min(line.y, page.height - line.y) / page.height


def _at_side(line: Line, page: Page) -> bool:
    return min(line.x1, page.width - line.x0) < _SIDE_MARGIN * page.width


def _in_margin(line: Line, page: Page) -> bool:
    return (_depth(line, page) < _MARGIN or _at_side(line, page) or not line.upright) and not is_tag(line.text)


def _mark_sides(page: Page, recurring: list[Line]) -> None:
    """Sideways text, a page number at the very edge, or a menu that stands clear of the running text."""
    for line in recurring:
        at_edge = min(line.x1, page.width - line.x0) < _OUTER_MARGIN * page.width
        line.furniture = not line.upright or (at_edge and line.text.isdecimal())
    menu = [line for line in recurring if line.upright and word_count(line.text)]
    body = [line for line in page.lines if line.upright and _depth(line, page) >= _MARGIN] if menu else []
    menu = [item for item in menu if all(_at_side(line, page) for line in body if line.overlap(item) > 0)]
    # A menu unfolds for the current chapter, so only some of its lines recur.
    for line in page.lines if len(menu) >= 3 else ():
        line.furniture |= _at_side(line, page) and any(line.overlap(item) > 0 for item in menu)


def _wording(line: Line) -> str:
    return _NUMBER.sub("#", line.text.casefold())


def _repeats(marginal: dict[Line, Page]) -> dict[Line, int]:
    """On how many pages each line has a twin: the same words but for numbers, in about the same place."""
    signatures, sightings = {}, defaultdict(set)
    for line, page in marginal.items():
        at_side = _depth(line, page) >= _MARGIN
        # Measured from the nearer edge, so that a footer matches on pages of another size.
        place = line.x0 if at_side else line.y if line.y < page.height / 2 else line.y - page.height
        look, step = signatures[line] = (_wording(line), round(line.size), at_side), round(place / _STEP)
        for shift in (-1, 0, 1):
            sightings[look, step + shift].add(page.number)
    return {line: len(sightings[signature]) for line, signature in signatures.items()}


def _mark_head_and_foot(page: Page, shares: dict[Line, float]) -> None:
    """Recurring lines, each with the share of pages that have it, are furniture at the very edge or clear of the text.

    That spares the header row of a table that runs over several pages, and a heading that often opens a page.
    """
    content = [line for line in page.lines if line.upright and line not in shares]
    for line, share in shares.items():
        if _is_note_number(line, content) or (_NOTE.match(line.text) and share < _OFTEN):
            continue
        if _depth(line, page) < _OUTER_MARGIN or not line.upright:
            line.furniture = True
            continue
        # How many lines' height it lies beyond the text; negative if text lies between it and the edge.
        outward = -1 if line.y < page.height / 2 else 1
        beyond = ((line.y - other.y) * outward for other in content if line.overlap(other) > 0)
        clearance = min(beyond, default=page.height) / line.size
        if len(row := [other for other in page.lines if abs(other.y - line.y) < 1.5 * line.size]) > 2:
            may_head_table = outward < 0 and clearance < _CLEAR
            most = max(shares.get(other, 0) for other in row if other is line or word_count(other.text))
            line.furniture = most >= (_NEARLY_ALWAYS if may_head_table else _OFTEN) and not _has_figures(row, page)
        else:
            line.furniture = share >= _OFTEN or clearance > (0 if line.size >= _TITLE_POINTS else _CLEAR)


def _has_figures(row: list[Line], page: Page) -> bool:
    """Two numbers in neighbouring columns; those of a spread are far apart."""
    figures = sorted(line.x for line in row if is_value(line.text))
    return any(_STEP < after - before < page.width / 6 for before, after in pairwise(figures))


def _is_note_number(line: Line, content: list[Line]) -> bool:
    larger = (it for it in content if line.size < it.size and abs(it.y - line.y) < 0.6 * it.size)
    return line.text.isdecimal() and any(0 < it.x0 - line.x1 < 3 * it.size for it in larger)


def _fill_slots(outer: list[Line], least: int) -> None:
    """A short chapter's running head does not recur, but it sits where the others do, in their style."""
    slots = {line: (round(line.y / 2), line.size, line.style.font) for line in outer if not _NOTE.match(line.text)}
    used, marked = Counter(slots.values()), Counter(slot for line, slot in slots.items() if line.furniture)
    for line, slot in slots.items():
        line.furniture |= marked[slot] >= max(least, 0.6 * used[slot])


def _keep_new_titles(pages: Sequence[Page]) -> None:
    """A chapter's title in large type is a heading where it first appears, and furniture after that."""
    large = _TITLE_SIZE * body_size(line for page in pages for line in page.lines)
    seen: set[str] = set()
    for page in pages:
        titles = [line for line in page.lines if line.furniture and line.size >= large and line.y < page.height / 2]
        for line in titles:
            line.furniture = _wording(line) in seen or _depth(line, page) < 0.04 or len(line.text) < 4
        seen.update(map(_wording, titles))
