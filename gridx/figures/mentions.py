"""A printed number with the words around it, before it is known what it is a figure of."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby
from typing import Literal, NamedTuple

from gridx.figures.quantities import Measure
from gridx.figures.tokens import Token, at
from gridx.records import Paragraph

Place = Literal[
    "row",
    "column",
    "noun",
    "clause",
    "lead",
    "parent",
    "outer parent",
    "sentence",
    "caption",
    "sentence before",
    "sentence after",
    "heading",
]
OWN_PLACES: tuple[Place, ...] = ("row", "column", "noun", "clause", "lead")
"""The clause is what follows a number, and the lead what comes before it. A parent is a row that a row stands under."""

WHOLE = frozenset({"total", "group"})
BESIDE_WHOLE = "beside the whole"
"""The term of a row or column that stands beside one of totals."""
_UNKNOWN_PERCENT = 1
TITLES = ("parent", "outer parent", "caption", "heading")


class Context(NamedTuple):
    """The words in one place near a number: the terms of each, which are none for an unknown word."""

    place: Place
    words: tuple[frozenset[str], ...]
    terms: frozenset[str]

    def of(self, words: tuple[frozenset[str], ...]) -> "Context":
        """The same place with other words."""
        return Context(self.place, words, frozenset().union(*words))


@dataclass
class Mention:
    value: float
    step: float
    printed: str
    measure: Measure
    year: int | None
    contexts: list[Context]
    """Nearest first."""
    quote: str
    paragraph: Paragraph
    line: int | None = None
    """For a table's cell, its row's line in the paragraph."""
    is_nil: bool = False
    """Whether it is a dash or a "no", which stand for zero only where zero is to be expected."""
    is_rounded: bool = False
    is_sum: bool = False
    """Whether the cells next to it add up to it."""
    has_complement: bool | None = None
    """Of a percentage: whether the men's beside it makes it up to a hundred. None where there is none to ask."""
    doubt: float = 0
    """How much its place counts against it, whatever it is a figure of."""

    @property
    def pages(self) -> tuple[int, int | None]:
        """Its PDF and printed page. In a paragraph that runs on, the areas of its parts tell where a sentence is."""
        paragraph, spans = self.paragraph, self.paragraph.spans
        if self.is_cell or len({it.pdf_page for it in spans}) < 2:
            return paragraph.pdf_page, paragraph.printed_page
        offset = max(paragraph.text.find(self.quote), 0) + max(self.quote.find(self.printed), 0)
        filled = list(
            accumulate((right - left) * (bottom - top) for left, top, right, bottom in (it.box for it in spans))
        )
        span = spans[min(bisect(filled, filled[-1] * offset / len(paragraph.text)), len(spans) - 1)]
        turned = len(list(groupby((it.pdf_page, it.half) for it in spans[: spans.index(span) + 1]))) - 1
        return span.pdf_page, paragraph.printed_page and paragraph.printed_page + turned

    @property
    def is_cell(self) -> bool:
        return self.contexts[0].place == "row"

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset().union(*(it.terms for it in self.contexts))

    @cached_property
    def own_terms(self) -> frozenset[str]:
        return frozenset().union(*(it.terms for it in self.contexts if it.place in OWN_PLACES))


def has_complement(value: float, others: Sequence[float]) -> bool | None:
    return any(abs(value + other - 100) <= _UNKNOWN_PERCENT for other in others) if others else None


def context(place: Place, tokens: list[Token], *more: str) -> Context:
    words = (*_words(tokens, place), *(frozenset([term]) for term in more))
    return Context(place, words, frozenset().union(*words))


def _words(tokens: list[Token], place: Place) -> Iterator[frozenset[str]]:
    """Leaves out what follows "including", "excluding" or "by region", since the figure is not of that."""
    is_aside = False
    for position, token in enumerate(tokens):
        if token.text in (")", "]", ";", ":", "|"):
            is_aside = False
        elif is_aside:
            is_share = token.has("women") and at(tokens, position - 1).text == "%"
            if is_share or token.unit or token.has("location", "market") or token.text.upper().startswith("CO2"):
                yield token.terms
        elif token.has("including", "excluding", "breakdown"):
            is_aside = True
            yield token.terms
        elif place in TITLES and token.text.lower() in ("by", "nach"):
            is_aside = True
        elif token.has("per"):
            yield frozenset([_meaning_of_per(tokens, position)])
        elif token.kind == "word" and (token.terms or len(token.text) > 1):
            yield token.terms


def _meaning_of_per(tokens: list[Token], position: int) -> str:
    following = [
        it
        for it in tokens[position + 1 : position + 6]
        if not it.has("filler", "average", "full_time", "rounded", "per") and it.text not in ("n", ".")
    ]
    divisor, dividend = at(following, 0), at(tokens, position - 1)
    if divisor.has("employees", "people") and (tokens[position].text != "/" or not dividend.has("employees", "people")):
        return "per_head"
    after = at(tokens, position + 1)
    is_yearly = after.has("period") or after.text == "a" or divisor.has("period") or divisor.kind == "year"
    if is_yearly or divisor.has("total") or not divisor.text:
        return "filler"
    # In Italian, "per un totale di" divides nothing.
    is_bare = tokens[position].text == "per" and not after.has("filler")
    is_measured = divisor.unit or divisor.scale or divisor.kind == "number" or divisor.has("revenue")
    return "ratio" if is_measured or dividend.unit or dividend.has("ghg") or is_bare else "filler"
