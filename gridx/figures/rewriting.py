"""Rewrites a sentence whose numbers stand apart from their words: in lists, or behind brackets."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import NamedTuple

from gridx.figures.quantities import PERCENT, Quantity
from gridx.figures.tokens import Token, at

_Parts = tuple[list[Token], list[Quantity]]

_ALTERNATIVES = [{"scope1", "scope2", "scope3"}, {"women", "men"}, {"location", "market"}, {"direct", "indirect"}]
_MEASURED = {"energy", "electricity", "water", "waste", "scope1", "scope2", "scope3"}


class _Aside(NamedTuple):
    own: list[Token]
    reading: list[Token]
    """The sentence as it is to be read for the aside's numbers."""


def untangled(tokens: list[Token], quantities: list[Quantity]) -> list[_Parts]:
    """For "Scope 1 and 2 were 900 t and 400 t", a sentence for each number. Any other stays as it is."""
    listed = _first_list(tokens, quantities)
    if len(listed) < 2:
        return [(tokens, quantities)]
    before = [part for it in tokens[: listed[0].start] for part in _single_scopes(it)]
    others = [it for it in quantities if it not in listed]
    rest = takewhile(lambda it: it.kind != "number" and (it.text != "(" or not others), tokens[listed[-1].end :])
    before, after = ([it for it in part if not it.has("respectively")] for part in (before, rest))
    is_mixed = len({it.measure.unit for it in listed} - {None}) > 1
    lists = [[it for it in before if it.terms & terms] for terms in ([_MEASURED] if is_mixed else _ALTERNATIVES)]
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
    """The sentence without the numbers that interrupt another's clause, and then a reading for each such aside.

    With an aside's reading comes the span of the text whose numbers it is for.
    """
    asides = [it for first, second in pairwise(quantities) if (it := _aside(tokens, first, second))]
    hidden = {id(token) for it in asides for token in it.own}
    yield [it for it in tokens if id(it) not in hidden], None
    for own, reading in asides:
        others = hidden - set(map(id, own))
        yield [it for it in reading if id(it) not in others], range(own[0].start, own[-1].end)


def _aside(tokens: list[Token], first: Quantity, second: Quantity) -> _Aside | None:
    between = tokens[first.end : second.start]
    is_close, units = 0 < len(between) < 3, (first.measure.unit, second.measure.unit)
    is_of_people = all(it.has("filler") for it in between) and at(tokens, second.end).has("employees", "people")
    if is_close and is_of_people and units == (PERCENT, None):
        # In "59% of our 1,821 employees are women", what follows the verb is said of the share.
        said = takewhile(lambda it: not it.has("has"), tokens[second.end + 1 :])
        return _Aside(tokens[second.start : second.end], [*tokens[first.end : second.end + 1], *said])
    closing = next((end for end in range(first.end, len(tokens)) if tokens[end].text == ")"), 0)
    if is_close and between[-1].text == "(" and second.end == closing and units[0] != units[1]:
        # In "247 (38%) are women" and "247 women (38%)" the aside is the same figure, so it takes the number's place.
        reading = [*tokens[: first.start], *tokens[second.start : closing], *between[:-1], *tokens[closing + 1 :]]
        return _Aside(tokens[second.start - 1 : closing + 1], reading)
    is_bracketed = at(between, 0).text == "(" and second.start < closing
    return _Aside(tokens[first.end : closing + 1], tokens) if is_bracketed else None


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
