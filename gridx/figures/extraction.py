"""A report's figures from its paragraphs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from gridx.figures.cells import Grid
from gridx.figures.indicators import Indicator, Indicators
from gridx.figures.matching import Match, Matcher
from gridx.figures.mentions import Mention, context
from gridx.figures.quantities import PERCENT, thousands_marks
from gridx.figures.records import Basis, Figure
from gridx.figures.selection import SURE, Choice, choose, rounding
from gridx.figures.sentences import ProseReader
from gridx.figures.tables import RowReader, with_tables
from gridx.figures.vocabulary import Vocabulary
from gridx.records import Paragraph, places_of

_BASES: dict[str, Basis] = {"location": "location-based", "market": "market-based"}
_YEAR = re.compile(r"(?<![\d.,])(?:20(?=\d\d)|FY ?(?:20)?)(?:\d\d[/–-](?:20)?)?([0-4]\d)(?![.,]?\d)")
_DEADLINE = re.compile(r"\b(?:by|until|entro il|d.ici|horizon|bis|para) (?:\w+ ){0,3}?(?:FY ?)?20\d\d", re.IGNORECASE)
_POINTS_APART = 5


class Reading:
    """The numbers that one report prints."""

    def __init__(self, paragraphs: Sequence[Paragraph], indicators: Indicators) -> None:
        self.paragraphs, self.indicators = paragraphs, indicators
        self._grouping = thousands_marks(it.text for it in paragraphs)
        self.mentions = list(mentions_in(paragraphs, indicators.vocabulary, indicators.subjects, self._grouping))
        self.year = _latest_year(paragraphs, self.mentions)

    def figures(self, indicator: Indicator) -> list[Figure]:
        """Latest first. The first is always there, if only to say why it has no value."""
        by_year: dict[int | None, list[Match]] = defaultdict(list)
        for it in self._candidates(indicator):
            by_year[it.mention.year or self.year].append(it)
        year = self.year
        latest = choose(by_year[year], indicator)
        is_dated = latest.match and latest.match.mention.year
        if year and latest.reason and not is_dated and self._is_a_year_behind(by_year[year - 1], indicator):
            year -= 1
            latest = choose(by_year[year], indicator)
        figures = [figure(indicator, latest, year)]
        for earlier in sorted((it for it in by_year if it and year and it < year), reverse=True):
            choice = _beside(latest, by_year[earlier]) or choose(by_year[earlier], indicator)
            if not choice.reason:
                figures.append(figure(indicator, choice, earlier))
        return figures

    def mentions_on(self, pdf_page: int | None) -> list[Mention]:
        """Every number on a page, whatever it is of."""
        there = [it for it in self.paragraphs if any(place.pdf_page == pdf_page for place in places_of(it))]
        mentions = mentions_in(there, self.indicators.vocabulary, None, self._grouping)
        return [it for it in mentions if it.pages[0] == pdf_page]

    def matches(self, indicator: Indicator, among: Sequence[Mention] | None = None) -> list[Match]:
        matcher = Matcher(indicator, self.indicators.vocabulary)
        return list(filter(None, map(matcher.match, self.mentions if among is None else among)))

    def _candidates(self, indicator: Indicator) -> list[Match]:
        matches, stand_in = self.matches(indicator), indicator.stand_in
        if stand_in and not any(it.score >= SURE for it in matches) and not self._has_amount_of(stand_in.unless):
            fields = {**indicator.model_dump(), "names": [stand_in.name], "allows": [*indicator.accepted]}
            return matches + self.matches(Indicator(**fields))
        whole = self.indicators.get(indicator.share_of or "")
        if whole and not whole.share_of and (shares := self._shares(indicator, whole)):
            return [replace(it, score=it.score + _by_counts(it, shares)) for it in matches]
        return matches

    def _has_amount_of(self, terms: list[str]) -> bool:
        measured = (it for it in self.mentions if it.value and it.measure.unit not in (None, PERCENT, "money"))
        return any(not (it.terms if it.is_cell else it.own_terms).isdisjoint(terms) for it in measured)

    def _shares(self, indicator: Indicator, whole: Indicator) -> list[float]:
        """In per cent, the counts that make up the whole together with a count of men."""
        total = self.figures(whole)[0]
        if not total.value:
            return []
        counts = [it for it in self.mentions if it.measure.unit is None and it.year in (None, total.year)]
        values = {it.value for it in counts if "men" in it.own_terms}
        parts = {it.value for it in counts if it.own_terms & indicator.heads and total.value - it.value in values}
        return [100 * it / total.value for it in parts if it]

    def _is_a_year_behind(self, matches: list[Match], indicator: Indicator) -> bool:
        """Whether the figure stands in a paragraph that ends a year before the rest of the report."""
        later = {id(it.paragraph) for it in self.mentions if it.year == self.year}
        good = [it.mention for it in matches if it.score >= SURE]
        # Prose recalls earlier shares and averages all the time.
        return any(it.is_cell or indicator.adds_up for it in good) and all(id(it.paragraph) not in later for it in good)


def mentions_in(
    paragraphs: Sequence[Paragraph],
    vocabulary: Vocabulary,
    subjects: frozenset[str] | None = None,
    grouping: str | None = None,
) -> Iterator[Mention]:
    """With `subjects`, it skips the tables and sentences that can name none of them."""
    grouping = thousands_marks(it.text for it in paragraphs) if grouping is None else grouping
    prose, reader = ProseReader(vocabulary, grouping, subjects), RowReader(vocabulary, grouping)
    placed = with_tables(paragraphs)
    for key, run in groupby(placed, lambda it: it[1] and (it[0].heading, it[1].caption, it[1].columns)):
        if not key:
            for paragraph, _ in run:
                yield from prose.mentions(
                    paragraph.text, paragraph, [context("heading", reader.words(paragraph.heading).tokens)]
                )
            continue
        heading, caption, _ = key
        parts = [(paragraph, table) for paragraph, table in run if table]
        if subjects is None or vocabulary.terms_possible(" ".join([heading, *(it.text for it, _ in parts)])) & subjects:
            grid = Grid(list(reader.rows(parts)), reader.words(caption.replace("\n", " | ")), reader.words(heading))
            yield from grid.mentions(prose)


def figure(indicator: Indicator, choice: Choice, year: int | None) -> Figure:
    empty = Figure(indicator=indicator.name, unit=indicator.unit, gri=indicator.gri, reason=choice.reason)
    if not (found := choice.match):
        return empty
    mention = found.mention
    bases = [basis for term, basis in _BASES.items() if term in found.terms and _BASES.keys() & indicator.prefers]
    return empty.model_copy(
        update={
            "value": None if choice.reason else found.value,
            "rounding": rounding(found),
            "year": year,
            "printed": mention.printed,
            "printed_unit": mention.measure.printed or None,
            "basis": bases[0] if len(bases) == 1 else None,
            "quote": mention.quote,
            "pdf_page": mention.pages[0],
            "printed_page": mention.pages[1],
            "confidence": choice.confidence,
        }
    )


def _by_counts(match: Match, shares: list[float]) -> float:
    """For a printed share that the report's own counts bear out, and against one that is far from them."""
    gap = min(abs(match.value - share) for share in shares)
    return 0.25 if gap <= rounding(match) else -0.15 * (gap > _POINTS_APART)


def _beside(latest: Choice, matches: list[Match]) -> Choice | None:
    """An earlier year's value in the latest one's own row or sentence, which compares like with like."""
    if latest.match and not latest.reason:
        same = [
            it
            for it in matches
            if it.mention.quote == latest.match.mention.quote and it.score >= latest.match.score - 0.15
        ]
        if same:
            return Choice(max(same, key=lambda it: it.score), latest.confidence, None)
    return None


def _latest_year(paragraphs: Sequence[Paragraph], mentions: Sequence[Mention]) -> int | None:
    """The latest year that the report speaks of often and gives numbers for. Later ones are targets."""
    texts = (_DEADLINE.sub("", it.text) for it in paragraphs)
    uses = Counter(2000 + int(year) for text in texts for year in set(_YEAR.findall(text)))
    dated = Counter(it.year for it in mentions if "target" not in it.own_terms and not (it.is_nil and it.is_cell))
    uses = Counter({year: count for year, count in uses.items() if year in dated})
    if not uses:
        return None
    commonest = max(uses, key=lambda year: (uses[year], dated[year], year))
    often = (year for year in uses if uses[year] >= 0.55 * uses[commonest] or dated[year] >= 0.7 * dated[commonest])
    recent = (year for year in often if year <= commonest + 2)
    # Targets are set for round years.
    return max(year for year in recent if year % 5 or dated[year] >= 0.7 * dated[commonest])
