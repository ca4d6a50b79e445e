"""Rewrites a sentence whose numbers stand apart from their words: in lists, or behind brackets."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from gridx.figures.quantities import Quantity
from gridx.figures.tokens import Token, at

_Parts = tuple[list[Token], list[Quantity]]

_ALTERNATIVES = [{"scope1", "scope2", "scope3"}, {"women", "men"}, {"location", "market"}, {"direct", "indirect"}]


def untangled(tokens: list[Token], quantities: list[Quantity]) -> list[_Parts]:
    """For "Scope 1 and 2 were 900 t and 400 t", a sentence for each number. Any other stays as it is."""
    listed = _first_list(tokens, quantities)
    if len(listed) < 2:
        return [(tokens, quantities)]
    before = [part for it in tokens[: listed[0].start] for part in _single_scopes(it)]
    others = [it for it in quantities if it not in listed]
    rest = takewhile(lambda it: it.kind != "number" and (it.text != "(" or not others), tokens[listed[-1].end :])
    before, after = ([it for it in part if not it.has("respectively")] for part in (before, rest))
    lists = [[it for it in before if it.terms & terms] for terms in _ALTERNATIVES]
    lists = [it for it in lists if len(it) == len(listed)] or [[it for it in (*before, *after) if it.kind == "year"]]
    if len(lists[0]) != len(listed):
        return [(tokens, quantities)]
    readings = [(tokens, others)]
    for number, quantity in enumerate(listed):
        unmeant = [item for items in lists for position, item in enumerate(items) if position != number]
        lead, tail = ([it for it in part if it not in unmeant] for part in (before, after))
        own = tokens[quantity.start : quantity.end]
        measure = quantity.measure if quantity.measure.unit else listed[-1].measure
        moved = replace(quantity, start=len(lead), end=len(lead) + len(own), measure=measure)
        readings.append(([*lead, *own, *tail], [moved]))
    return readings


def without_asides(tokens: list[Token], quantities: list[Quantity]) -> Iterator[tuple[list[Token], range | None]]:
    """The sentence without the numbers in brackets after a number, and then a reading for each such aside.

    With an aside's reading comes the span of the text whose numbers it is for.
    """
    asides = []
    for quantity in quantities:
        closing = next((end for end in range(quantity.end, len(tokens)) if tokens[end].text == ")"), 0)
        inside = [it for it in quantities if quantity.end < it.start < closing]
        if inside and at(tokens, quantity.end).text == "(":
            asides.append((quantity, inside[0], closing))
    hidden = {position for quantity, _, closing in asides for position in range(quantity.end, closing + 1)}
    yield [it for position, it in enumerate(tokens) if position not in hidden], None
    for quantity, first, closing in asides:
        span = range(tokens[quantity.end].start, tokens[closing].end)
        # In "247 (38%) are women" the aside is the same figure, so it takes the number's place.
        is_twin = (first.start, first.end) == (
            quantity.end + 1,
            closing,
        ) and first.measure.unit != quantity.measure.unit
        yield (
            [*tokens[: quantity.start], *tokens[first.start : closing], *tokens[closing + 1 :]] if is_twin else tokens,
            span,
        )


def _first_list(tokens: list[Token], quantities: list[Quantity]) -> list[Quantity]:
    # "The ratio of men to women is 64% to 36%"
    separators = (",", ":", "to") if any(it.has("ratio") for it in tokens) else (",",)
    listed: list[Quantity] = []
    for quantity in quantities:
        between = tokens[listed[-1].end : quantity.start] if listed else []
        if between and all(it.has("and") or it.text in separators for it in between):
            listed.append(quantity)
        elif len(listed) < 2:
            listed = [quantity]
        else:
            break
    return listed


def _single_scopes(token: Token) -> list[Token]:
    digits = re.findall("[123]", token.text) if token.has("scopes") else []
    return [replace(token, terms=frozenset([f"scope{it}"])) for it in digits] or [token]
