"""Chooses an indicator's value for one period among the mentions that fit it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gridx.figures.indicators import Indicator
from gridx.figures.matching import BASES, Match
from gridx.figures.records import Reason

SURE = 0.55
_WORTH_SHOWING = 0.35
_REPEATED = 0.06
_CLOSE = 0.06
_NEAR_ENOUGH_FOR_A_WHOLE = 0.13
_NEAR_ENOUGH_TO_PREFER = 0.25


class Choice(NamedTuple):
    match: Match | None
    confidence: float | None
    reason: Reason | None


@dataclass
class _Value:
    """The matches that print one value, best first."""

    matches: list[Match]

    @property
    def best(self) -> Match:
        return self.matches[0]

    @cached_property
    def score(self) -> float:
        places = {(it.mention.paragraph.pdf_page, it.mention.is_cell) for it in self.matches}
        return self.best.score + _REPEATED * min(len(places) - 1, 1 if self.best.is_narrowed else 3)

    @property
    def cited(self) -> Match:
        """The most precise of those that fit about as well as the best."""
        fitting = [it for it in self.matches if it.score >= min(self.best.score - 0.15, SURE)]
        return min(
            fitting,
            key=lambda it: (
                it.mention.is_rounded,
                round(rounding(it) / (it.value or 1), 3),
                it.mention.measure.scale,
                -it.score,
            ),
        )


def choose(matches: Sequence[Match], indicator: Indicator) -> Choice:
    values = _values([it for it in matches if it.score >= _WORTH_SHOWING])
    if not values:
        return Choice(None, None, "only in parts" if any(it.is_part for it in matches) else "not found")
    floor = max(SURE, values[0].score - _NEAR_ENOUGH_TO_PREFER)
    values = [it for it in values if it.score >= floor and it.best.is_preferred] or values
    values = [it for it in values if (it.best.terms | values[0].best.terms) & BASES != BASES or it is values[0]]
    chosen = values[0]
    if indicator.adds_up:
        # Of two values that both claim to be the whole, the smaller is a part of the larger.
        floor = min(chosen.score, max(SURE, chosen.score - _NEAR_ENOUGH_FOR_A_WHOLE))
        named = (
            it
            for it in values
            if it is values[0] or it.best.mention.is_cell or it.best.mention.own_terms & indicator.heads
        )
        chosen = max((it for it in named if it.score >= floor), key=lambda it: it.best.value)
    rivals = [it for it in values if it is not chosen and it.score >= chosen.score - _CLOSE]
    confidence = min(chosen.score - 0.04 * min(len(rivals), 3), 0.99)
    reason: Reason | None = None if confidence >= SURE else "unsure"
    if rivals and not indicator.adds_up:
        reason = "conflicting"
    elif indicator.adds_up and _is_one_of_parts(chosen, rivals, values):
        reason = "only in parts"
    return Choice(chosen.cited, round(confidence, 2), reason)


def rounding(match: Match) -> float:
    """How far the true value may be from the printed one. The zeros at the end of "12,000" are rounding too."""
    mention = match.mention
    if not mention.value:
        return 0
    digits = f"{mention.value:.0f}" if mention.step == 1 else ""
    zeros = len(digits) - len(digits.rstrip("0"))
    step = (
        min(10.0**zeros, (0.1 if mention.is_rounded else 0.06) * mention.value)
        if zeros > (not mention.is_rounded)
        else mention.step
    )
    return step * match.value / mention.value * (1 if mention.is_rounded else 0.51)


def _values(matches: list[Match]) -> list[_Value]:
    """Best first."""
    values: list[_Value] = []
    for match in sorted(matches, key=lambda it: -it.score):
        if same := next((it for it in values if _agree(it.cited, match)), None):
            same.matches.append(match)
        else:
            values.append(_Value([match]))
    return sorted(values, key=lambda it: -it.score)


def _is_one_of_parts(chosen: _Value, rivals: list[_Value], values: list[_Value]) -> bool:
    if chosen.best.is_narrowed and any(_is_sibling(it.best, chosen.best) for it in values if it is not chosen):
        return True
    larger = [] if chosen.best.is_preferred else [it for it in values if it.best.value > chosen.best.value]
    has_twin = any(_is_twin(it.best, chosen.best) for it in (*larger, *(rivals if len(chosen.matches) == 1 else [])))
    return has_twin and not _is_their_sum(chosen, values)


def _is_sibling(one: Match, other: Match) -> bool:
    """Whether both are named parts, such as "diesel" and "gas" under Scope 1."""
    is_together = one.mention.paragraph is other.mention.paragraph and (
        one.mention.is_cell or one.mention.quote == other.mention.quote
    )
    return one.is_narrowed and one.score >= other.score - _NEAR_ENOUGH_FOR_A_WHOLE and is_together


def _is_twin(one: Match, other: Match) -> bool:
    """Whether both are named alike, and one table has both or each has a table for its place."""
    first, second = one.mention, other.mention
    if not (first.is_cell and second.is_cell and first.contexts[:2] == second.contexts[:2]):
        return False
    return first.quote.partition("\n")[0] == second.quote.partition("\n")[0] or all(
        it.terms & {"place", "premises"} for it in (first, second)
    )


def _is_their_sum(whole: _Value, values: list[_Value]) -> bool:
    parts = sum(it.best.value for it in values if it is not whole and _is_twin(it.best, whole.best))
    return "group" in whole.best.mention.terms or math.isclose(parts, whole.best.value, rel_tol=0.01)


def _agree(one: Match, other: Match) -> bool:
    return abs(one.value - other.value) <= max(rounding(one), rounding(other))
