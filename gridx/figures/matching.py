"""How well a mention fits an indicator."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from gridx.figures.indicators import Indicator
from gridx.figures.mentions import BESIDE_WHOLE, OWN_PLACES, TITLES, WHOLE, Context, Mention, Place
from gridx.figures.quantities import PERCENT, converted
from gridx.figures.vocabulary import UNIT, Vocabulary


class _Costs(NamedTuple):
    """What it costs a mention when a place holds something."""

    name: float
    """The indicator's name, where no nearer place does."""
    rival: float
    """A word that makes it another figure, where the name is here or further off."""
    distant_rival: float
    """The same, where the name is nearer."""
    stray: float
    """Each word that the indicator does not explain, where the name is here or further off."""


_COSTS: dict[Place, _Costs] = {
    "row": _Costs(0, 1, 1, 0.1),
    "column": _Costs(0, 1, 1, 0.12),
    "noun": _Costs(0, 1, 1, 0.1),
    "clause": _Costs(0, 0.6, 0.6, 0.02),
    "lead": _Costs(0, 0.6, 0.2, 0.012),
    "parent": _Costs(0.04, 0.6, 0.35, 0.04),
    "outer parent": _Costs(0.07, 0.45, 0.1, 0.02),
    "sentence": _Costs(0.06, 0.3, 0.1, 0.005),
    "caption": _Costs(0.05, 0.45, 0.2, 0.015),
    "sentence before": _Costs(0.22, 0.3, 0.02, 0),
    "sentence after": _Costs(1, 1, 0.06, 0),
    "heading": _Costs(0.13, 0.35, 0.05, 0),
}
_CELL, _PROSE = 0.72, 0.68
_MOST_STRAYS = 4
_LONGEST_CALL_OUT = 50
_STATING = frozenset({"has", "generated", "use", "withdrawal", "scope1", "scope2", "scope3", *WHOLE})
_WORDS_BEFORE_A_NAME = 4
# Both halves of a subject, named together, are the whole of it.
_HALVES = [
    {"hazardous", "non_hazardous"},
    {"renewable", "non_renewable"},
    {"direct", "indirect"},
    {"scope1", "scope2"},
    {"primary", "secondary"},
    {"upstream", "downstream"},
    {"electricity", "fuel"},
    {"fresh", "water_source"},
    {"women", "men"},
    {"permanent", "temporary"},
    {"full_time", "part_time"},
    {"injury", "illness"},
    {"employees", "contractors"},
]
_NOT_RESULTS = frozenset({"ratio", "per_head", "change", "saving", "target", "baseline", "outsiders", "respectively"})
_ELSEWHERE = frozenset({"place", "target", "contractors", "hires", "leavers", "taking_part", "training", "discharge"})
BASES = frozenset({"location", "market"})
_SUMMED = frozenset({"scope1", "scope2", "scope3", "scopes", "direct", "indirect", "contractors"})


@dataclass(frozen=True, slots=True)
class Match:
    mention: Mention
    value: float
    """In the indicator's unit."""
    score: float = 0
    terms: frozenset[str] = frozenset()
    """Those of its own words, and of the places up to its name."""
    is_part: bool = False
    """Whether it is a result of the right kind, but for a part of the subject or of the organisation."""
    is_narrowed: bool = False
    """Whether it has a word that is only tolerated."""
    is_preferred: bool = False


def in_unit(mention: Mention, indicator: Indicator) -> float | None:
    """The mention's value in the indicator's unit, if the indicator can have that value."""
    value = converted(mention.value / indicator.measure.scale, mention.measure, indicator.measure.unit)
    if value is None or (mention.measure.is_co2 and not indicator.measure.is_co2):
        return None
    is_count = indicator.measure.unit is None
    if not indicator.is_rare and (not value or (is_count and mention.printed.isalpha())):
        return None
    is_possible = indicator.least <= value <= indicator.most and (not is_count or value.is_integer() or value > 50)
    return value if is_possible else None


class Matcher:
    def __init__(self, indicator: Indicator, vocabulary: Vocabulary) -> None:
        self._indicator, self._subjects = indicator, vocabulary.subjects
        self._rivals = vocabulary.qualifiers.union(indicator.excludes) - indicator.accepted - {*indicator.tolerates}
        self._known = vocabulary.neutral.union(indicator.accepted, indicator.tolerates, self._rivals, [BESIDE_WHOLE])
        self._counts_people = indicator.measure.unit is None and not indicator.is_rare
        self._halves = [it for it in _HALVES if not it & indicator.heads]
        # A caption "Energy and emissions" says nothing against a row "Scope 1"; "New hires" does against "Women".
        is_physical = indicator.measure.unit not in (None, PERCENT, "hour")
        self._distant_rivals = self._rivals & vocabulary.qualifiers if is_physical else self._rivals - {"men"}
        # Of two halves, the first is often read as the second's sub-header.
        firsts = {"direct", "indirect", "fuel", "heat", *(["men"] if "women" in indicator.heads else [])}
        self._parent_rivals = self._rivals - vocabulary.subjects - firsts

    def match(self, mention: Mention) -> Match | None:
        indicator = self._indicator
        if indicator.heads.isdisjoint(mention.terms) or (value := in_unit(mention, indicator)) is None:
            return None
        names = [name for terms in indicator.namings if (name := _named(mention.contexts, terms))]
        if not names or self._counts_something_else(mention):
            return None
        cost, depth, head = min(names)
        near: set[str] = set()
        rivals: set[str] = set()
        for it, is_near in _by_nearness(mention.contexts, depth, head):
            costs = _COSTS[it.place]
            # "Electricity" may name Scope 2, but not under "Scope 1".
            is_near |= it.place == "parent" and head in indicator.tolerates and bool(it.terms & _SUMMED)
            if against := self._against(it, is_near, is_zero=not value):
                cost += _weight(against, it, is_near, mention, head) * (costs.rival if is_near else costs.distant_rival)
            if is_near:
                cost += costs.stray * self._strays(it, mention)
                near |= it.terms
                rivals |= against
        near |= next(
            (it.terms & BASES for it in mention.contexts if it.place != "sentence before" and it.terms & BASES), set()
        )
        whole = near.difference(*(it for it in self._halves if it <= near))
        is_narrowed = not whole.isdisjoint(indicator.tolerates)
        is_preferred = (
            not near.isdisjoint(indicator.prefers) and not near >= BASES and near.isdisjoint(indicator.excludes)
        )
        is_named = not mention.own_terms.isdisjoint(indicator.heads)
        cost += mention.doubt + is_narrowed * (0.05 if is_named else 0.15) - 0.08 * is_preferred
        score = self._cell_score(mention, near) if mention.is_cell else self._prose_score(mention, head, is_named)
        score += (
            0.05 * ("group" in mention.own_terms)
            - 0.06 * ("excluding" in mention.own_terms)
            - 0.02 * mention.is_rounded
        )
        if indicator.measure.unit == PERCENT:
            score += {True: 0.08, False: -0.25, None: 0}[mention.has_complement]
        is_part = bool(rivals) and not rivals & _NOT_RESULTS
        return Match(
            mention, value, score - cost, frozenset(near), is_part, is_narrowed, is_preferred and mention.doubt < 0.3
        )

    def _counts_something_else(self, mention: Mention) -> bool:
        """As "24 accidents, none of them fatal" does."""
        noun = mention.contexts[0].terms if mention.contexts[0].place == "noun" else frozenset()
        return bool(noun & self._subjects - {"employees"}) and noun.isdisjoint(self._indicator.heads)

    def _against(self, context: Context, is_near: bool, is_zero: bool) -> set[str]:
        against = set(context.terms & (self._rivals if is_near else self._distant_rivals))
        if context.place == "parent":
            against |= context.terms & self._parent_rivals
        if not against:
            return against
        against.difference_update(*(it for it in self._halves if it <= context.terms))
        if context.terms & {"group", "our"}:
            against.discard("premises")
        if is_zero:
            # Where a rate is zero so is the count.
            against -= {"ratio", "some", "thereof", "premises"}
        return against

    def _strays(self, context: Context, mention: Mention) -> float:
        count = min(sum(word.isdisjoint(self._known) for word in context.words), _MOST_STRAYS)
        if context.place not in ("row", "column"):
            return count * (0.3 if mention.is_nil else 1)
        # Beside "Group" an unknown word is the company's name; with nothing else it names a part.
        if "group" in context.terms:
            return count * 0.3
        is_explained = context.terms & (self._indicator.accepted | WHOLE) or (mention.is_sum and context.place == "row")
        return count + 1 if count and not is_explained else count

    def _cell_score(self, mention: Mention, near: set[str]) -> float:
        indicator, own, (row, column) = self._indicator, mention.own_terms, mention.contexts[:2]
        score = _CELL + 0.12 * ("total" in own or mention.is_sum)
        if BESIDE_WHOLE in column.terms and column.terms.isdisjoint(indicator.heads | {"average", "per_head"}):
            score -= 0.3
        if not mention.is_sum:
            # Under "Fatalities", the row "Employees" is the one wanted.
            told = BASES.union(*indicator.namings, indicator.prefers)
            score -= 0.12 * (BESIDE_WHOLE in row.terms and row.terms.isdisjoint(told))
            score -= 0.15 * bool("breakdown" in near and row.words and row.terms.isdisjoint(indicator.accepted | WHOLE))
        return score - 0.15 * (self._counts_people and not mention.year and own.isdisjoint({"count", *WHOLE}))

    def _prose_score(self, mention: Mention, head: str, is_named: bool) -> float:
        own = mention.own_terms
        score = _PROSE + 0.12 * (is_named and "total" in own) - 0.12 * (head in ("people", "use"))
        # "Scope 1 fell. We generated 1,100 t of waste."
        score -= 0.25 * (not is_named and not own.isdisjoint(self._subjects - self._known))
        lead = next(it for it in mention.contexts if it.place == "lead")
        if self._indicator.adds_up and self._indicator.measure.unit and len(mention.quote) > _LONGEST_CALL_OUT:
            # "8 million tonnes of waste end up in the sea" is nobody's result.
            score -= 0.12 * (not mention.year and own.isdisjoint(_STATING) and "moved" not in lead.terms)
        if self._counts_people:
            # Reports count people all the time, so a headcount needs words that state it, or none as in a call-out.
            is_stated = not lead.words or "has" in lead.of(lead.words[-3:]).terms or own & {"count", "employs", *WHOLE}
            score += 0.06 * ("employs" in own) + 0.04 * ("month" in mention.terms) - (0 if is_stated else 0.15)
        return score


def _weight(against: set[str], context: Context, is_near: bool, mention: Mention, head: str) -> float:
    """How much of a rival's cost applies."""
    place = context.place
    if against == {"premises"} and place not in ("row", "column"):
        return 0.4
    if against == {"place"} and place == "clause":
        # A list of places, or the place of a headcount on a date, is often all that there is.
        is_headcount = head == "employees" and mention.year and "has" in mention.own_terms
        return 0.2 if is_headcount or sum("place" in word for word in context.words) > 1 else 1
    if is_near:
        return 0.3 if place in TITLES and _are_listed(context, head, against) else 1
    if place == "parent" and _are_listed(context, head, against):
        return 0
    has_own_unit = mention.measure.unit is None or f"{UNIT}{mention.measure.unit}" in mention.own_terms
    if place in TITLES and against <= {"ratio", "change", "some"} and has_own_unit:
        return 0.4
    is_of_anyone = head == "women" and "employees" not in mention.own_terms
    if place in TITLES and is_of_anyone and not _are_listed(context, "employees", against):
        # A row "Women" is of whoever the table is about.
        return 1.7
    if place == "caption" and against == {"place"}:
        return 0.55
    # A sub-header often outlives its rows.
    return 0.5 if place == "parent" and "total" in mention.own_terms and against.isdisjoint(_ELSEWHERE) else 1


def _are_listed(title: Context, head: str, against: set[str]) -> bool:
    """Whether an "and" parts the name from its rivals, as in "Water and effluents"."""
    topics = [title.of(tuple(words)).terms for _, words in groupby(title.words, lambda word: "and" in word)]
    return against.isdisjoint(_SUMMED) and any(head in it and it.isdisjoint(against) for it in topics)


def _named(contexts: list[Context], terms: list[str]) -> tuple[float, int, str] | None:
    """The cost of finding all the terms of a name, which context holds the first, and that term."""
    depths = [next((position for position, it in enumerate(contexts) if term in it.terms), -1) for term in terms]
    if -1 in depths:
        return None
    # A heading "Direct deliveries" does not make tonnes of CO2 under it direct emissions.
    nearest = contexts[depths[0]]
    if terms[0] in ("direct", "indirect") and nearest.place in TITLES and not nearest.terms >= set(terms):
        return None
    first, *others = (_COSTS[contexts[depth].place].name for depth in depths)
    return first + 0.6 * sum(others) + 0.001 * len(others), depths[0], terms[0]


def _by_nearness(contexts: list[Context], depth: int, head: str) -> Iterator[tuple[Context, bool]]:
    """Each context, and whether it lies between the number and its name. A long lead is cut shortly before that."""
    for position, it in enumerate(contexts):
        if it.place == "lead" and position >= depth:
            named_at = max((at for at, word in enumerate(it.words) if head in word), default=len(it.words))
            cut = max((named_at if position == depth else len(it.words) - 1) - _WORDS_BEFORE_A_NAME, 0)
            # An aim or a place governs its whole clause.
            governing = tuple(word for word in it.words[:cut] if word & {"target", "saving"})
            yield it.of((*it.words[cut:], *governing)), True
            yield it.of(it.words[:cut]), False
        else:
            yield it, position <= depth or it.place in OWN_PLACES
