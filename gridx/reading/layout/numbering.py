"""Printed page numbers, inferred from the margins and the PDF's page labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from gridx.reading.pdf.page import Page
from gridx.records import Half, Place

_MARGIN, _SPREAD_ASPECT, _LONGEST_MARGIN_LINE = 0.13, 1.15, 120
_EDGE_NUMBER = re.compile(
    r"^\W{0,3}(?:p(?:age|ag|ágina|agina)?\.? ?|seite )?(\d{1,4})(?![\d.,%]\d|\w)|(?<![\w.,/-])(\d{1,4})\W{0,3}$", re.I
)
_OF_TOTAL = re.compile(r"(?<=\d) ?(?:/|of|di|de|sur|von) ?\d{1,4}$")

# The best numbering is the run of schemes with the most evidence, less a cost for each jump.
_STEADY_FOLIO, _STRAY_NUMBER, _LABEL, _PDF_NUMBER = 1.0, 0.15, 0.3, 0.03
_JUMP_COST = 1.6


class _Scheme(NamedTuple):
    """Printed numbers run `offset` ahead of a count of pages, in which a wide page is two if `spreads`."""

    spreads: bool
    offset: int


class Numbering:
    """Which printed page each PDF page, or half of a spread, is. Without any evidence, it is the PDF page's number."""

    def __init__(self, pages: Sequence[Page]) -> None:
        # Each page's place in the count, were every wide page a spread.
        starts = list(accumulate((1 + _is_wide(page) for page in pages[:-1]), initial=1))
        self._numbers: dict[int, dict[Half | None, int]] = {}
        self._places: dict[int, list[Place]] = defaultdict(list)
        for page, start, scheme in zip(pages, starts, _best_schemes(list(_evidence(pages, starts))), strict=True):
            first = (start if scheme.spreads else page.number) + scheme.offset
            is_spread = scheme.spreads and _is_wide(page)
            self._numbers[page.number] = {"left": first, "right": first + 1} if is_spread else {None: first}
            for half, number in self._numbers[page.number].items():
                self._places[number].append(Place(pdf_page=page.number, half=half))
        self.lowest = min((number for number in self._places if number > 0), default=1)

    def places(self, printed: int) -> list[Place]:
        """Where a printed page is: nowhere if it is outside the file, and in several places if numbering restarts."""
        return self._places.get(printed, []) if printed > 0 else []

    def printed(self, pdf_page: int, half: Half | None = None) -> int | None:
        numbers = self._numbers.get(pdf_page, {None: 0})
        return max(numbers.get(half, min(numbers.values())), 0) or None

    def halves(self, pdf_page: int) -> list[Half | None]:
        """Those of a spread, or just none."""
        return list(self._numbers[pdf_page])


def _is_wide(page: Page) -> bool:
    return page.frame.width > _SPREAD_ASPECT * page.frame.height


def _votes(page: Page, start: int) -> Iterator[tuple[_Scheme, int, int]]:
    """The schemes that a number at the start or the end of a line in a margin would fit, with its height and size."""
    width, height, _ = page.frame
    for line in page.lines:
        x0, y0, x1, y1 = page.frame.displayed(line.corners) if page.frame.turn else line.corners
        in_side = line.text.isdecimal() and min(x1, width - x0) < _MARGIN * min(width, height)
        if (in_side or min(y1, height - y0) < _MARGIN * height) and len(line.text) <= _LONGEST_MARGIN_LINE:
            for match in _EDGE_NUMBER.finditer(_OF_TOTAL.sub("", line.text)):
                number, is_right = int(match[1] or match[2]), (x0 if match[1] else x1) >= width / 2
                yield _Scheme(False, number - page.number), round(y0 / 6), round(line.size)
                yield _Scheme(True, number - start - (_is_wide(page) and is_right)), round(y0 / 6), round(line.size)


def _evidence(pages: Sequence[Page], starts: list[int]) -> Iterator[dict[_Scheme, float]]:
    """For each page, how strongly it supports each scheme."""
    votes = [set(_votes(page, start)) for page, start in zip(pages, starts, strict=True)]
    support = Counter(vote for page_votes in votes for vote in page_votes)
    for page, start, page_votes in zip(pages, starts, votes, strict=True):
        weights: dict[_Scheme, float] = defaultdict(float, {_Scheme(False, 0): _PDF_NUMBER})
        for vote in page_votes:
            weights[vote[0]] = max(weights[vote[0]], _STEADY_FOLIO if support[vote] > 1 else _STRAY_NUMBER)
        if page.label.isdecimal():
            weights[_Scheme(False, int(page.label) - page.number)] += _LABEL
            weights[_Scheme(True, int(page.label) - start)] += _LABEL * _is_wide(page)
        yield weights


def _best_schemes(evidence: list[dict[_Scheme, float]]) -> list[_Scheme]:
    """The Viterbi path. A page without evidence keeps the scheme of the page before."""
    totals: Counter[_Scheme] = Counter()
    for weights in evidence:
        totals.update(weights)
    # Ties go to the earliest, so to single pages rather than spreads.
    schemes = [_Scheme(False, 0), *sorted(scheme for scheme, total in totals.items() if total >= 2 * _LABEL)]
    scores = dict.fromkeys(schemes, 0.0)
    history = []
    for weights in evidence:
        leader = max(scores, key=scores.__getitem__)
        jump = scores[leader] - _JUMP_COST
        history.append((leader, {scheme for scheme, score in scores.items() if score <= jump}))
        scores = {scheme: max(score, jump) + weights.get(scheme, 0) for scheme, score in scores.items()}
    current, path = max(scores, key=scores.__getitem__), []
    for leader, jumped in reversed(history):
        path.append(current)
        current = leader if current in jumped else current
    return path[::-1]
