"""How well a mention fits an indicator."""

from dataclasses import dataclass
from typing import NamedTuple

from gridx.figures.indicators import Indicator
from gridx.figures.mentions import OWN_PLACES, Context, Mention, Place
from gridx.figures.quantities import converted
from gridx.figures.vocabulary import Vocabulary


class _Weights(NamedTuple):
    """What it costs when a place holds something."""

    name: float
    """The indicator's name, and no nearer place does."""
    rival: float
    """A word that makes it another figure, where the name is here or further off."""
    distant_rival: float
    """The same, where the name is nearer."""
    stray: float
    """Each word that the indicator does not explain."""


_WEIGHTS: dict[Place, _Weights] = {
    "row": _Weights(0, 1, 1, 0.13),
    "column": _Weights(0, 1, 1, 0.15),
    "noun": _Weights(0, 1, 1, 0.1),
    "clause": _Weights(0, 0.6, 0.6, 0.02),
    "parent": _Weights(0.05, 0.6, 0.35, 0.04),
    "sentence": _Weights(0.08, 0.4, 0.12, 0.005),
    "caption": _Weights(0.06, 0.45, 0.2, 0.015),
    "sentence before": _Weights(0.25, 0.4, 0.03, 0),
    "heading": _Weights(0.15, 0.35, 0.08, 0),
}
_MOST_STRAYS = 4
_CELL, _PROSE = 0.72, 0.66
# Both halves of a subject, named together, are the whole of it.
_HALVES = [
    {"hazardous", "non_hazardous"},
    {"renewable", "non_renewable"},
    {"direct", "indirect"},
    {"scope1", "scope2"},
    {"women", "men"},
    {"permanent", "temporary"},
    {"full_time", "part_time"},
    {"electricity", "fuel"},
    {"injury", "illness"},
]
_NOT_RESULTS = frozenset({"ratio", "per_head", "change", "saving", "target", "baseline", "outsiders", "respectively"})


@dataclass(frozen=True, slots=True)
class Match:
    mention: Mention
    value: float
    """In the indicator's unit, as is `step`."""
    step: float
    score: float
    terms: frozenset[str]
    """Those of its own words, and of the places up to its name."""
    is_part: bool = False
    """Whether it is a result of the right kind, but for a part of the subject or of the organisation."""
    is_narrowed: bool = False
    """Whether it has a word that is only tolerated."""


def match(mention: Mention, indicator: Indicator, vocabulary: Vocabulary) -> Match | None:
    named = [name for terms in indicator.namings if (name := _named(mention.contexts, terms))]
    if not named or (value := in_unit(mention, indicator)) is None:
        return None
    cost, depth = min(named)
    is_cell = mention.contexts[0].place == "row"
    score = (_CELL if is_cell else _PROSE) - cost - mention.doubt - 0.06 * mention.is_rounded
    terms: set[str] = set()
    rivals: set[str] = set()
    tolerated: set[str] = set()
    for position, it in enumerate(mention.contexts):
        weights, is_near = _WEIGHTS[it.place], position <= depth or it.place in OWN_PLACES
        against = _rivals(it, indicator, vocabulary, is_zero=not value)
        if not is_near:
            against -= vocabulary.subjects if indicator.measure.unit not in (None, "percent") else set()
        score -= (weights.rival if is_near else weights.distant_rival) * bool(against)
        score -= (
            weights.stray
            * min(_strays(it, indicator, vocabulary), _MOST_STRAYS)
            * (0.3 if mention.is_nil and not is_cell else 1)
        )
        if is_near:
            terms |= it.terms
            rivals |= against
            tolerated |= it.terms.intersection(indicator.tolerates) - against
    own = mention.own_terms
    score += _support(mention, indicator, own, terms) - 0.07 * bool(tolerated)
    step = mention.step * (value / mention.value if mention.value else 1)
    is_part = bool(rivals) and not rivals & _NOT_RESULTS
    return Match(mention, value, step, score, frozenset(terms), is_part, bool(tolerated))


def _named(contexts: list[Context], terms: list[str]) -> tuple[float, int] | None:
    """The cost of finding all the terms of a name, and which context holds the first."""
    depths = [next((position for position, it in enumerate(contexts) if term in it.terms), -1) for term in terms]
    if -1 in depths:
        return None
    first, *others = (_WEIGHTS[contexts[depth].place].name for depth in depths)
    return first + sum(others) * 0.6, depths[0]


def in_unit(mention: Mention, indicator: Indicator) -> float | None:
    """The mention's value in the indicator's unit, if the indicator can have that value."""
    value = converted(mention.value / indicator.measure.scale, mention.measure, indicator.measure.unit)
    if value is None or ((mention.is_nil or not value) and not indicator.is_rare):
        return None
    is_whole = indicator.measure.unit is not None or value.is_integer() or value > 50
    return value if is_whole and indicator.least <= value <= indicator.most else None


def _rivals(context: Context, indicator: Indicator, vocabulary: Vocabulary, is_zero: bool) -> set[str]:
    against = set(context.terms & (vocabulary.qualifiers.union(indicator.excludes) - indicator.accepted))
    for halves in _HALVES:
        if halves <= context.terms and not halves & {terms[0] for terms in indicator.namings}:
            against -= halves
    if is_zero:
        # Where a rate is zero so is the count, and where a sum is, so are its parts.
        against -= {"ratio", "some", "thereof", *(["contractors"] if "employees" in context.terms else [])}
    return against


def _strays(context: Context, indicator: Indicator, vocabulary: Vocabulary) -> int:
    known = vocabulary.neutral.union(indicator.accepted, indicator.tolerates, indicator.excludes, vocabulary.qualifiers)
    return sum(word.isdisjoint(known) for word in context.words)


def _support(mention: Mention, indicator: Indicator, own: frozenset[str], near: set[str]) -> float:
    """For the words that call a figure the whole, and against a row or a count that has none."""
    is_whole = "total" in own or mention.is_sum
    support = 0.12 * is_whole + 0.05 * ("group" in own) + 0.08 * (not near.isdisjoint(indicator.prefers))
    is_named_here = any(terms[0] in own for terms in indicator.namings)
    if mention.contexts[0].place == "row":
        is_explained = is_named_here or is_whole or own & {"group", "location", "market", "average", *indicator.prefers}
        support += 0.2 * (mention.is_sum and "group" in own) - (0 if is_explained else 0.15)
    elif indicator.measure.unit is None and not indicator.is_rare:
        support -= 0 if own & {"total", "group", "count", "has"} else 0.15
    return support - 0.08 * ("excluding" in own)
