"""A report's figures from its paragraphs."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from gridx.figures.indicators import Indicator, Indicators
from gridx.figures.matching import Match, match
from gridx.figures.mentions import Mention, context
from gridx.figures.quantities import thousands_marks
from gridx.figures.records import Basis, Figure
from gridx.figures.selection import SURE, Choice, choose, rounding
from gridx.figures.sentences import prose_mentions
from gridx.figures.tables import TableReader, table_of
from gridx.figures.tokens import tokenise
from gridx.figures.vocabulary import Vocabulary
from gridx.records import Paragraph

_BASES: dict[str, Basis] = {"location": "location-based", "market": "market-based"}


class Reading:
    """The numbers that one report prints."""

    def __init__(self, paragraphs: Sequence[Paragraph], indicators: Indicators) -> None:
        self.paragraphs, self.indicators = paragraphs, indicators
        self.mentions = list(mentions_in(paragraphs, indicators.vocabulary))
        self.year = _latest_year(self.mentions)

    def figures(self, indicator: Indicator) -> list[Figure]:
        """Latest first. The first is always there, if only to say why it has no value."""
        matches = self.matches(indicator)
        if (
            indicator.stand_in
            and not any(it.score >= SURE for it in matches)
            and not self._measures(indicator.stand_in.unless)
        ):
            name = indicator.stand_in.name
            matches = self.matches(
                Indicator(**{**indicator.model_dump(), "names": [name], "allows": [*indicator.accepted]})
            )
        by_year: dict[int | None, list[Match]] = defaultdict(list)
        for it in matches:
            by_year[it.mention.year or self.year].append(it)
        year = self.year
        latest = choose(by_year[year], indicator)
        if year and latest.match is None and self._is_a_year_behind(by_year[year - 1]):
            year -= 1
            latest = choose(by_year[year], indicator)
        figures = [figure(indicator, latest, year)]
        for earlier in sorted((it for it in by_year if it and year and it < year), reverse=True):
            choice = _beside(latest, by_year[earlier]) or choose(by_year[earlier], indicator)
            if not choice.reason:
                figures.append(figure(indicator, choice, earlier))
        return figures

    def matches(self, indicator: Indicator, among: Sequence[Mention] | None = None) -> list[Match]:
        mentions = self.mentions if among is None else among
        return [it for mention in mentions if (it := match(mention, indicator, self.indicators.vocabulary))]

    def _measures(self, terms: list[str]) -> bool:
        """Whether the report gives an amount of any of these."""
        return any(
            it.value
            and it.measure.unit not in (None, "percent", "money")
            and any(c.terms.intersection(terms) for c in it.contexts[:3])
            for it in self.mentions
        )

    def _is_a_year_behind(self, matches: list[Match]) -> bool:
        """Whether the figure stands in a table that ends a year before the rest of the report."""
        later = {id(it.paragraph) for it in self.mentions if it.year == self.year}
        good = [it for it in matches if it.score >= SURE]
        return (
            bool(good)
            and all(id(it.mention.paragraph) not in later for it in good)
            and any(it.mention.line is not None for it in good)
        )


def mentions_in(paragraphs: Sequence[Paragraph], vocabulary: Vocabulary) -> Iterator[Mention]:
    grouping = thousands_marks(it.text for it in paragraphs)
    tables = TableReader(vocabulary, grouping)
    placed = ((it, table_of(it) if it.kind == "table" else None) for it in paragraphs)
    for key, run in groupby(placed, lambda it: it[1] and (it[0].heading, it[1].caption, it[1].columns)):
        if key:
            yield from tables.mentions([(paragraph, table) for paragraph, table in run if table])
            continue
        for paragraph, _ in run:
            heading = context("heading", tokenise(paragraph.heading, vocabulary))
            yield from prose_mentions(paragraph.text, paragraph, [heading], vocabulary, grouping)


def figure(indicator: Indicator, choice: Choice, year: int | None) -> Figure:
    empty = Figure(indicator=indicator.name, unit=indicator.unit, gri=indicator.gri, reason=choice.reason)
    if not (found := choice.match):
        return empty
    mention = found.mention
    bases = [basis for term, basis in _BASES.items() if term in found.terms and term in indicator.allows]
    return empty.model_copy(
        update={
            "value": None if choice.reason else found.value,
            "rounding": rounding(found),
            "year": year,
            "printed": mention.printed,
            "printed_unit": mention.measure.printed or None,
            "basis": bases[0] if len(bases) == 1 else None,
            "quote": mention.quote,
            "pdf_page": mention.paragraph.pdf_page,
            "printed_page": mention.paragraph.printed_page,
            "confidence": choice.confidence,
        }
    )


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


def _latest_year(mentions: list[Mention]) -> int | None:
    """The latest year that the report gives many numbers for. Later ones are targets."""
    results = (it for it in mentions if it.year and not any("target" in c.terms for c in it.contexts[:3]))
    uses = Counter(year for year, _ in {(it.year, id(it.paragraph)) for it in results} if year)
    if not uses:
        return None
    ((commonest, most),) = uses.most_common(1)
    return max(year for year, count in uses.items() if year and count >= 0.5 * most and year <= commonest + 2)
