"""Printed page numbers, inferred from the margins and the PDF's page labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gridx.reading.pdf.page import Page
from gridx.records import Half, Place

_MARGIN = 0.13
_SPREAD_ASPECT = 1.15
_LONGEST_MARGIN_LINE = 120
_EDGE_NUMBER = re.compile(
    r"^\W{0,3}(?:p(?:age|ag|ágina|agina)?\.? ?|seite )?(\d{1,4})(?![\d.,%]\d|\w)|(?<![\w.,/-])(\d{1,4})\W{0,3}$", re.I
)
_DIGIT = re.compile(r"[0-9]")
_OF_TOTAL = re.compile(r"(?<=\d) ?(?:/|of|di|de|sur|von) ?\d{1,4}$")

# The best numbering is the run of schemes with the most evidence, less a cost for each jump.
_STEADY_FOLIO, _STRAY_NUMBER, _LABEL, _PDF_NUMBER = 1.0, 0.15, 0.3, 0.03
_JUMP_COST = 1.6


class Numbering:
    """Which printed page each PDF page, or half of a spread, is."""

    def __init__(self, numbers: Mapping[int, Sequence[int]]) -> None:
        """`numbers` gives a PDF page's printed number, or the two of a spread."""
        self._numbers = numbers
        self._places: dict[int, list[Place]] = defaultdict(list)
        for pdf_page, printed in numbers.items():
            halves: Sequence[Half | None] = ("left", "right") if len(printed) == 2 else (None,)
            for number, half in zip(printed, halves, strict=True):
                if number > 0:
                    self._places[number].append(Place(pdf_page=pdf_page, half=half))

    def places(self, printed: int) -> list[Place]:
        """Where a printed page is: nowhere if it is outside the file, and in several places if numbering restarts."""
        return self._places.get(printed, [])

    def printed(self, pdf_page: int, half: Half | None = None) -> int | None:
        numbers = self._numbers.get(pdf_page) or (0,)
        number = numbers[-1] if half == "right" else numbers[0]
        return number if number > 0 else None

    def is_spread(self, pdf_page: int) -> bool:
        return len(self._numbers.get(pdf_page, ())) == 2

    @property
    def printed_pages(self) -> list[int]:
        """Every printed number in the file, in order; intersect a cited range with it rather than walk the range."""
        return sorted(self._places)


class _Scheme(NamedTuple):
    """Printed numbers run `offset` ahead of a count of pages, in which a wide page is two if `spreads`."""

    spreads: bool
    offset: int


class _Folio(NamedTuple):
    number: int
    half: Half
    position: tuple[int, int]


def infer_numbering(pages: Sequence[Page]) -> Numbering:
    """Without any evidence, the printed number is the PDF page's."""
    starts = _spread_counts(pages)
    evidence = _evidence(pages, starts)
    numbers: dict[int, tuple[int, ...]] = {}
    for page, start, scheme in zip(pages, starts, _best_schemes(evidence), strict=True):
        first = (start if scheme.spreads else page.number) + scheme.offset
        numbers[page.number] = (first, first + 1) if scheme.spreads and _is_wide(page) else (first,)
    return Numbering(numbers)


def _is_wide(page: Page) -> bool:
    return page.frame.width > _SPREAD_ASPECT * page.frame.height


def _spread_counts(pages: Sequence[Page]) -> list[int]:
    """Each page's place in the count, were every wide page a spread."""
    starts, count = [], 1
    for page in pages:
        starts.append(count)
        count += 2 if _is_wide(page) else 1
    return starts


def _folios(page: Page) -> Iterator[_Folio]:
    """The numbers that start or end a line in a margin."""
    width, height = page.frame.width, page.frame.height
    for line in page.lines:
        if len(line.text) > _LONGEST_MARGIN_LINE or not _DIGIT.search(line.text):
            continue
        x0, y0, x1, y1 = page.frame.displayed((line.x0, line.y0, line.x1, line.y1))
        in_side = line.text.isdecimal() and min(x1, width - x0) < _MARGIN * min(width, height)
        if in_side or min(y1, height - y0) < _MARGIN * height:
            for match in _EDGE_NUMBER.finditer(_OF_TOTAL.sub("", line.text)):
                x = x0 if match[1] else x1
                position = round(y0 / 6), round(line.size)
                yield _Folio(int(match[1] or match[2]), "left" if x < width / 2 else "right", position)


def _evidence(pages: Sequence[Page], starts: list[int]) -> list[dict[_Scheme, float]]:
    """For each page, how strongly it supports each scheme."""
    votes = [list(_votes(page, start)) for page, start in zip(pages, starts, strict=True)]
    support = Counter(vote for page_votes in votes for vote in set(page_votes))
    evidence: list[dict[_Scheme, float]] = []
    for page, start, page_votes in zip(pages, starts, votes, strict=True):
        weights: dict[_Scheme, float] = defaultdict(float, {_Scheme(False, 0): _PDF_NUMBER})
        for vote in set(page_votes):
            scheme = vote[0]
            weights[scheme] = max(weights[scheme], _STEADY_FOLIO if support[vote] > 1 else _STRAY_NUMBER)
        if (label := page.label).isdecimal():
            weights[_Scheme(False, int(label) - page.number)] += _LABEL
            if _is_wide(page):
                weights[_Scheme(True, int(label) - start)] += _LABEL
        evidence.append(weights)
    return evidence


def _votes(page: Page, start: int) -> Iterator[tuple[_Scheme, tuple[int, int]]]:
    for number, half, position in _folios(page):
        yield _Scheme(False, number - page.number), position
        yield _Scheme(True, number - start - (_is_wide(page) and half == "right")), position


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
        jumped = {scheme for scheme, score in scores.items() if score <= jump}
        history.append((leader, jumped))
        scores = {scheme: max(score, jump) + weights.get(scheme, 0) for scheme, score in scores.items()}
    current = max(scores, key=scores.__getitem__)
    path = []
    for leader, jumped in reversed(history):
        path.append(current)
        current = leader if current in jumped else current
    return path[::-1]
