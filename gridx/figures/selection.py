"""Chooses an indicator's value for one period among the mentions that fit it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gridx.figures.indicators import Indicator
from gridx.figures.matching import Match
from gridx.figures.records import Reason

SURE = 0.55
_WORTH_SHOWING = 0.35
_CLOSE = 0.06
_NEAR_ENOUGH_FOR_A_WHOLE = 0.16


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

    @property
    def score(self) -> float:
        places = {(it.mention.paragraph.pdf_page, it.mention.line is None) for it in self.matches}
        return self.best.score + 0.07 * min(len(places) - 1, 3)

    @property
    def exact(self) -> Match:
        """The one to cite: the most precise of those that fit about as well as the best."""
        fitting = [it for it in self.matches if it.score >= min(self.best.score - 0.15, SURE)]
        return min(fitting, key=lambda it: (it.mention.is_rounded, float(f"{_step(it):.0e}"), -it.score))


def choose(matches: Sequence[Match], indicator: Indicator) -> Choice:
    values = _values([it for it in matches if it.score >= _WORTH_SHOWING])
    if not values:
        return Choice(None, None, "only in parts" if any(it.is_part for it in matches) else "not found")
    chosen = max(values, key=lambda it: it.score)
    preferred = [
        it for it in values if it.score >= max(SURE, chosen.score - 0.25) and it.best.terms & set(indicator.prefers)
    ]
    values = preferred if preferred and indicator.adds_up and indicator.prefers != ["generated"] else values
    chosen = max(values, key=lambda it: it.score)
    if "location" not in chosen.best.terms:
        located = [it for it in values if "location" in it.best.terms and it.score >= max(SURE, chosen.score - 0.3)]
        chosen = max(located, key=lambda it: it.score) if located and "market" in chosen.best.terms else chosen
    values = [
        it for it in values if it is chosen or len((it.best.terms ^ chosen.best.terms) & {"location", "market"}) == 0
    ]
    if indicator.adds_up:
        # Of two values that both claim to be the whole, the smaller is a part of the larger.
        wholes = [
            it for it in values if it.score >= min(chosen.score, max(SURE, chosen.score - _NEAR_ENOUGH_FOR_A_WHOLE))
        ]
        chosen = max(wholes, key=lambda it: it.best.value)
    rivals = [it for it in values if it is not chosen and it.score >= chosen.score - _CLOSE]
    confidence = min(chosen.score - 0.04 * min(len(rivals), 3), 0.99)
    reason: Reason | None = None if confidence >= SURE else "unsure"
    if rivals and (chosen.best.is_narrowed or not indicator.adds_up):
        reason = "only in parts" if chosen.best.is_narrowed else "conflicting"
    return Choice(chosen.exact, round(confidence, 2), reason)


def agree(one: Match, other: Match) -> bool:
    """Whether they are one value, but for rounding."""
    return abs(one.value - other.value) <= max(rounding(one), rounding(other))


def rounding(match: Match) -> float:
    return _step(match) * (1 if match.mention.is_rounded else 0.51)


def _step(match: Match) -> float:
    """In prose, the zeros at the end of "12,000" are rounding too."""
    digits = f"{match.mention.value:.0f}" if match.mention.step == 1 and match.value else ""
    zeros = len(digits) - len(digits.rstrip("0"))
    return (
        min(match.step * 10**zeros, max(match.step, 0.1 * match.value))
        if zeros > 1 or match.mention.is_rounded
        else match.step
    )


def _values(matches: list[Match]) -> list[_Value]:
    values: list[_Value] = []
    for match in sorted(matches, key=lambda it: -it.score):
        if same := next((it for it in values if agree(it.exact, match)), None):
            same.matches.append(match)
        else:
            values.append(_Value([match]))
    return values
