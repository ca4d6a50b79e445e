"""Untangles "Scope 1 and Scope 2 were 900 t and 400 t, respectively" into a sentence for each number."""

import re
from dataclasses import replace

from gridx.figures.quantities import Quantity
from gridx.figures.tokens import Token

_Parts = tuple[list[Token], list[Quantity]]

_ALTERNATIVES = [{"scope1", "scope2", "scope3"}, {"women", "men"}, {"location", "market"}]


def untangled(tokens: list[Token], quantities: list[Quantity]) -> list[_Parts]:
    """The sentence as it is, unless its last numbers are a list that answers a list of as many scopes or years."""
    listed = _last_list(tokens, quantities)
    if len(listed) < 2:
        return [(tokens, quantities)]
    before = [part for it in tokens[: listed[0].start] for part in _single_scopes(it)]
    after = [it for it in tokens[listed[-1].end :] if not it.has("respectively")]
    kinds = [[it for it in before if it.terms & terms] for terms in _ALTERNATIVES]
    items = next(
        (it for it in (*kinds, [it for it in (*before, *after) if it.kind == "year"]) if len(it) == len(listed)), None
    )
    if not items or len(listed) < len(quantities):
        return [(tokens, quantities)]
    readings = []
    for quantity, item in zip(listed, items, strict=True):
        lead, tail = ([it for it in part if it is item or it not in items] for part in (before, after))
        own = tokens[quantity.start : quantity.end]
        measure = quantity.measure if quantity.measure.unit else listed[-1].measure
        readings.append(
            ([*lead, *own, *tail], [replace(quantity, start=len(lead), end=len(lead) + len(own), measure=measure)])
        )
    return readings


def _last_list(tokens: list[Token], quantities: list[Quantity]) -> list[Quantity]:
    listed = quantities[-1:]
    # "male to female is 64% to 36%"
    separators = (",", ":", "to") if any(it.has("ratio") for it in tokens) else (",",)
    for quantity in reversed(quantities[:-1]):
        between = tokens[quantity.end : listed[0].start]
        if not between or not all(it.has("and") or it.text in separators for it in between):
            break
        listed.insert(0, quantity)
    return listed


def _single_scopes(token: Token) -> list[Token]:
    digits = re.findall("[123]", token.text) if token.has("scopes") else []
    return [replace(token, terms=frozenset([f"scope{it}"])) for it in digits] or [token]
