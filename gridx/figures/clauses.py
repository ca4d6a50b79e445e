"""Which words of a sentence belong to each of its numbers, and what they say of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, takewhile
from typing import Literal

from gridx.figures.mentions import Context, context
from gridx.figures.quantities import PERCENT, Quantity
from gridx.figures.tokens import Token, at, last

Stance = Literal["change", "earlier"]

_ENDS = (",", ";", ":", ")", "|")
_LONGEST_TAIL = 14


@dataclass(frozen=True)
class Clause:
    """The words before a number and after it, and the rest of the sentence on either side."""

    lead: list[Token]
    tail: list[Token]
    earlier: list[Token] = field(default_factory=list)
    later: list[Token] = field(default_factory=list)
    stance: Stance | None = None
    """Whether the number is a change or part of a ratio, or a value to compare with, rather than a result."""

    @property
    def year(self) -> int | None:
        if years := _years(self.tail):
            return years[0]
        if self.stance == "earlier":
            return next((it.year for it in reversed(self.lead[-5:]) if it.kind == "year"), None)
        depths = accumulate((it.text == "(") - (it.text == ")") for it in self.later)
        unbracketed = (it for it, depth in zip(self.later, depths, strict=True) if depth <= 0)
        later = list(takewhile(lambda it: not it.has("earlier", "change", "moved", "less", "target"), unbracketed))
        return max(_years(self.lead)[-1:] or _years(self.earlier) or _years(later), default=None)

    @property
    def contexts(self) -> list[Context]:
        # In prose "an increase" tells of a number only right beside it, which the stance covers.
        lead, tail, earlier = (
            [it for it in part if not it.has("change")] for part in (self.lead, self.tail, self.earlier)
        )
        comma = max((position + 1 for position, it in enumerate(lead[:-1]) if it.text in (",", ";")), default=0)
        if _any(lead[:comma], "because") and at(lead, comma).has("has"):
            # "Emissions, which come from the fleet, were 900 t"
            lead, comma = [*takewhile(lambda it: not it.has("because"), lead), *lead[comma:]], 0
        own = lead[comma:]
        implied = {
            "thereof": _any(own[-4:], "including"),
            "baseline": _any(lead, "baseline") and not _any(lead, "earlier", "from"),
            "ratio": (_any(own[-3:], "like") and not _any(tail, "per")) or _any(own + tail, "since"),
        }
        return [
            context("clause", tail, *(term for term, holds in implied.items() if holds)),
            context("lead", own),
            context("sentence", lead[:comma]),
            context("sentence", earlier),
        ]


def clauses(tokens: list[Token], quantities: list[Quantity], subjects: frozenset[str]) -> Iterator[Clause]:
    """One for each quantity."""
    start = 0
    passed: set[int] = set()
    stance: Stance | None = None
    for number, quantity in enumerate(quantities, 1):
        following = quantities[number].start if number < len(quantities) else None
        lead = [it for position, it in enumerate(tokens[start : quantity.start], start) if position not in passed]
        end = _tail_end(tokens, quantity, following, is_named=_any(lead, *subjects))
        # In "by 135 or 4.4%" the second number is a change too.
        if not (stance and at(tokens, quantity.start - 1).has("and") and quantity.start - 2 in passed):
            stance = _stance(lead or tokens[: quantity.start][-1:], quantity, tokens[quantity.end : end])
        is_divided = following == quantity.end + 1 and tokens[quantity.end].text.lower() in ("per", "/")
        if is_divided and _is_divisor(quantities[number]):
            stance = "change"
        yield Clause(lead, tokens[quantity.start + 1 : end], tokens[:start], tokens[end:], stance)
        # "Energy use fell by 9% to 12 GWh", "from 13 GWh in 2022 to 12 GWh": the subject carries over.
        if stance or (quantity.measure.unit == PERCENT and at(tokens, end).has("to")):
            passed.update(it for it in range(quantity.start, end) if it < quantity.end or tokens[it].kind == "year")
        else:
            start = end


def _any(tokens: list[Token], *terms: str) -> bool:
    return any(it.has(*terms) for it in tokens)


def _tail_end(tokens: list[Token], quantity: Quantity, following: int | None, is_named: bool) -> int:
    """Where the words after a number stop being about it."""
    limit = min(len(tokens) if following is None else following, quantity.end + _LONGEST_TAIL)
    is_followed, has_unit = limit == following, bool(quantity.measure.unit)
    is_open = any(it.text == "(" for it in tokens[quantity.start : quantity.end])
    for end in range(quantity.end, limit):
        text = tokens[end].text
        if text == "(":
            if not any(it.text == ")" for it in tokens[end:limit]):
                return end
            is_open = True
        elif text == ")" and is_open:
            is_open = False
        elif text == ":" and is_followed:
            return quantity.end
        elif not is_open and _ends_tail(tokens[end], at(tokens, end + 1), is_followed, has_unit):
            return end
    # In "Scope 1 100 t Scope 2 200 t" each number follows its name.
    return quantity.end if is_followed and is_named and has_unit else limit


def _ends_tail(token: Token, after: Token, is_followed: bool, has_unit: bool) -> bool:
    if token.text in _ENDS or token.has("thereof", "including") or (has_unit and token.has("because")):
        return True
    if token.has("and") and (not after.terms or after.has("filler", "has", "rounded")):
        return True
    if token.has("earlier"):
        return is_followed or not after.has("period")
    leads_to_number = token.has("to", "from", "has", "by") and (after.kind == "number" or after.has("rounded"))
    return is_followed and (token.has("and", "moved") or leads_to_number)


def _stance(lead: list[Token], quantity: Quantity, tail: list[Token]) -> Stance | None:
    near = [it for it in lead[-6:] if not it.has("rounded") and it.text not in (":", "(", ".")]
    word, before = last(near), last(near[:-1])
    is_moved = _any(lead, "moved", "change")
    is_by = word.has("by") and (before.has("change", "moved") or (is_moved and not word.has("of")))
    is_difference = at(tail, 0).has("change", "saving") or _any(tail[:3], "less")
    is_divisor = word.text in ("/", "every") or (word.text == "per" and _is_divisor(quantity))
    if is_by or is_difference or is_divisor or word.has("moved") or word.text == "+":
        return "change"
    has_arrived = is_moved and word.has("to") and not before.has("earlier")
    is_compared = _any(tail if has_arrived else tail + near[-3:], "earlier")
    return "earlier" if is_compared or word.has("from") else None


def _is_divisor(quantity: Quantity) -> bool:
    """Such as 1,000 or 200,000. Before any other number, Italian "per" means "amounting to"."""
    return f"{quantity.value:f}".strip("0.") in ("1", "2")


def _years(tokens: list[Token]) -> list[int]:
    """Those that are no point of comparison."""
    return [
        it.year
        for position, it in enumerate(tokens)
        if it.kind == "year"
        and not _any(tokens[max(position - 3, 0) : position], "earlier", "since")
        and not at(tokens, position - 1).has("from")
        and not at(tokens, position + 1).has("baseline")
    ]
