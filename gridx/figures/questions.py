"""Whether a search query asks for a figure, and which paragraphs hold it."""

from dataclasses import dataclass

from gridx.figures.extraction import mentions_in
from gridx.figures.indicators import Indicator, Indicators
from gridx.figures.matching import Matcher
from gridx.figures.mentions import Mention
from gridx.figures.selection import SURE
from gridx.figures.tokens import Token, tokenise
from gridx.figures.vocabulary import Vocabulary, fold
from gridx.records import Paragraph


@dataclass(frozen=True)
class Question:
    vocabulary: Vocabulary
    words: list[Token]
    """Those that say what is wanted."""
    years: set[int]
    indicator: Indicator | None
    """The one that the query names, if it asks for nothing more."""

    def is_answered_by(self, paragraph: Paragraph) -> bool:
        """Whether it gives the indicator, or else a number with all the query's words."""
        subjects = frozenset().union(*(it.terms for it in self.words), self.indicator.heads if self.indicator else ())
        mentions = (
            it
            for it in mentions_in([paragraph], self.vocabulary, subjects)
            if not self.years or it.year in (None, *self.years)
        )
        if not self.indicator:
            return paragraph.kind == "table" and self._prints_details(paragraph) and any(map(self._has_words, mentions))
        return any(it and it.score >= SURE for it in map(Matcher(self.indicator, self.vocabulary).match, mentions))

    def _prints_details(self, paragraph: Paragraph) -> bool:
        """Whether any row could have the words. It rules out most tables, far sooner than reading them does."""
        parts = [paragraph.text]
        if table := paragraph.table:
            parts = [table.caption, *table.columns, *(it for row in table.rows for it in (row.label, *row.cells))]
        return self._are_all_in("\n".join(parts), self.vocabulary.subjects)

    def _has_words(self, mention: Mention) -> bool:
        if mention.is_nil or not mention.is_cell or not any(it.terms & mention.own_terms for it in self.words):
            return False
        return self._are_all_in(mention.quote, mention.terms & self.vocabulary.subjects)

    def _are_all_in(self, text: str, subjects: frozenset[str]) -> bool:
        # A detail such as "diesel" is one of many words for its term, so it must be there itself.
        folded, general = fold(text), subjects - {"materials", "pollutants"}
        return all(it.terms & general or fold(it.text) in folded for it in self.words)


def question_in(query: str, indicators: Indicators) -> Question | None:
    """None if the query names nothing that reports measure."""
    vocabulary = indicators.vocabulary
    tokens = tokenise(query, vocabulary)
    words = [
        it
        for it in tokens
        if it.terms & vocabulary.subjects or (it.kind == "word" and not it.terms & vocabulary.neutral)
    ]
    terms = frozenset().union(*(it.terms for it in tokens))
    if not terms & (vocabulary.subjects | indicators.subjects):
        return None
    # "Women", "fatalities" and "training hours" need no more words to be understood.
    implied = {"employees", "injury", *(["average"] if terms & {"unit:hour", "per"} else [])}

    def is_named(indicator: Indicator) -> bool:
        known = indicator.accepted | ({"ghg"} if indicator.measure.is_co2 else set())
        is_explained = all(it.terms & known for it in words)
        return is_explained and any(name[0] in terms and set(name[1:]) <= terms | implied for name in indicator.namings)

    named = next(filter(is_named, indicators.values()), None)
    return Question(vocabulary, words, {it.year for it in tokens if it.kind == "year"}, named)
