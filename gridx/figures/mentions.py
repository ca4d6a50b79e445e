"""A printed number with the words around it, before it is known what it is a figure of."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from gridx.figures.quantities import Measure
from gridx.figures.tokens import Token, at
from gridx.records import Paragraph

Place = Literal["row", "column", "noun", "clause", "parent", "sentence", "caption", "sentence before", "heading"]
OWN_PLACES: tuple[Place, ...] = ("row", "column", "noun", "clause")


class Context(NamedTuple):
    """The words in one place near a number: the terms of each, which are none for an unknown word."""

    place: Place
    words: tuple[frozenset[str], ...]
    terms: frozenset[str]


@dataclass(slots=True)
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
    doubt: float = 0
    """How much its place counts against it, whatever it is a figure of."""

    @property
    def own_terms(self) -> frozenset[str]:
        return frozenset().union(*(it.terms for it in self.contexts if it.place in OWN_PLACES))


def context(place: Place, tokens: list[Token], *more: str) -> Context:
    words = (*_words(tokens), *(frozenset([term]) for term in more))
    return Context(place, words, frozenset().union(*words))


def _words(tokens: list[Token]) -> Iterator[frozenset[str]]:
    """Leaves out what follows "including", "excluding" or "by region", since the figure is not of that."""
    is_aside = False
    for position, token in enumerate(tokens):
        if token.text in (")", "]", ";", ":", "|"):
            is_aside = False
        elif is_aside:
            if token.has("ghg") and token.text.upper().startswith("CO"):
                yield token.terms
        elif token.has("including", "excluding", "breakdown"):
            is_aside = True
            yield token.terms
        elif token.has("per"):
            yield frozenset([_meaning_of_per(tokens, position)])
        elif token.kind == "word" and (token.terms or len(token.text) > 1):
            yield token.terms


def _meaning_of_per(tokens: list[Token], position: int) -> str:
    following = [it for it in tokens[position + 1 : position + 4] if not it.has("filler", "average", "full_time")]
    divisor, dividend = at(following, 0), at(tokens, position - 1)
    if divisor.has("employees", "people") and (tokens[position].text != "/" or not dividend.has("employees", "people")):
        return "per_head"
    if divisor.has("period") or divisor.kind == "year" or not divisor.text or at(tokens, position + 1).text == "a":
        return "filler"
    is_measured = divisor.unit or divisor.scale or divisor.kind == "number" or divisor.has("revenue")
    return (
        "ratio" if is_measured or dividend.unit or dividend.has("ghg") or tokens[position].text == "per" else "filler"
    )
