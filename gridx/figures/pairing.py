"""Untangles "Scope 1 and Scope 2 were 900 t and 400 t, respectively" into a sentence for each number."""

import re
from dataclasses import replace
from itertools import takewhile

from gridx.figures.quantities import Quantity
from gridx.figures.tokens import Token

_Parts = tuple[list[Token], list[Quantity]]

_ALTERNATIVES = [{"scope1", "scope2", "scope3"}, {"women", "men"}, {"location", "market"}, {"direct", "indirect"}]


def untangled(tokens: list[Token], quantities: list[Quantity]) -> list[_Parts]:
    """The sentence as it is, unless its numbers are a list that answers a list of as many scopes or years."""
    listed = _first_list(tokens, quantities)
    if len(listed) < 2:
        return [(tokens, quantities)]
    before = [part for it in tokens[: listed[0].start] for part in _single_scopes(it)]
    others = [it for it in quantities if it not in listed]
    rest = takewhile(lambda it: it.kind != "number" and (it.text != "(" or not others), tokens[listed[-1].end :])
    before, after = ([it for it in part if not it.has("respectively")] for part in (before, rest))
    kinds = [[it for it in before if it.terms & terms] for terms in _ALTERNATIVES]
    items = next(
        (it for it in (*kinds, [it for it in (*before, *after) if it.kind == "year"]) if len(it) == len(listed)), None
    )
    if not items:
        return [(tokens, quantities)]
    readings = [(tokens, others)]
    for quantity, item in zip(listed, items, strict=True):
        lead, tail = ([it for it in part if it is item or it not in items] for part in (before, after))
        own = tokens[quantity.start : quantity.end]
        measure = quantity.measure if quantity.measure.unit else listed[-1].measure
        readings.append(
            ([*lead, *own, *tail], [replace(quantity, start=len(lead), end=len(lead) + len(own), measure=measure)])
        )
    return readings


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
