"""The sentence or table row, among some passages, that best answers a disclosure."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from gridx.analysis.audit import figures
from gridx.analysis.audit.citations import FILLERS, Subject
from gridx.analysis.audit.evidence import Passages
from gridx.analysis.audit.lines import lines_of, quote
from gridx.labelling.bm25 import bm25, terms
from gridx.models.embedding import with_heading
from gridx.store.records import StoredParagraph
from gridx.taxonomy.catalog import Catalog
from gridx.taxonomy.entries import Disclosure

Status = Literal["supported", "no-figure", "not-disclosed"]

_DESCRIPTION_WEIGHT = 0.4
# A line's score starts from its passage's strength, in standard deviations.
_WORDS_WEIGHT, _BONUS, _AIM_PENALTY = 4.0, 0.5, 2.0
# Shares of the report's best match with the disclosure's words.
_MENTIONS, _NAMES = 0.15, 0.6
_SOME_OF_TITLE, _MOST_OF_TITLE = 0.25, 0.6
_SHORT_PASSAGE = 320
_LINES_QUOTED = 3
_ASKS_FOR_RELATIVE = re.compile(r"\b(?:percentage|ratios?|proportion|rates?|reductions?)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    position: int
    number: int
    text: str
    words: float
    """Its match with the disclosure's words, as a share of the report's best."""
    is_own: bool
    """Whether it matches no sibling, such as another scope, better."""
    is_aim: bool
    score: float

    @property
    def names_it(self) -> bool:
        return self.is_own and self.words >= _NAMES


@dataclass(frozen=True)
class Answer:
    status: Status
    paragraph: StoredParagraph
    quote: str
    is_sure: bool
    """Whether it would hold with no claim behind it."""


class Answers:
    def __init__(self, paragraphs: Sequence[StoredParagraph], catalog: Catalog, is_english: bool) -> None:
        self._paragraphs, self._is_english = paragraphs, is_english
        self._lines = [lines_of(paragraph) or [paragraph.text] for paragraph in paragraphs]
        self._starts = np.cumsum([0, *map(len, self._lines)])
        queries = list(map(_query, catalog.disclosures.values()))
        matches = bm25(queries, [line for lines in self._lines for line in lines])
        self._matches = dict(zip(catalog.disclosures.values(), matches.T, strict=True))

    def best(self, subject: Subject, passages: Passages, among: Sequence[int]) -> Answer:
        """A figure wins where the disclosure calls for one, unless the text says more plainly that it gives none."""
        lines = sorted(self._scored(subject, passages, among), key=lambda line: -line.score)
        answering = [line for line in lines if not subject.needs_figure or self._gives_figure(line, subject, passages)]
        if subject.needs_figure and not any(line.names_it for line in answering):
            for line in lines:
                if line.names_it and figures.says_undisclosed(line.text):
                    return self._answer("not-disclosed", [line], is_sure=True)
        if not answering:
            return self._answer("no-figure", lines, is_sure=False)
        return self._answer("supported", answering, self._is_sure(answering[0], subject, passages))

    def _scored(self, subject: Subject, passages: Passages, among: Sequence[int]) -> Iterator[Line]:
        first = subject.answered_by[0]
        siblings = [it for it in self._matches if (it.standard, it.edition) == (first.standard, first.edition)]
        own, rivals = (np.max([self._matches[it] for it in group], axis=0) for group in (subject.answered_by, siblings))
        words, ownness = own / (own.max() or 1), own / np.where(rivals > 0, rivals, 1)
        for position in among:
            standing = (position in passages.fitting) + (position in passages.clear)
            strength = passages.strengths[position] + _BONUS * standing
            is_table = self._paragraphs[position].kind == "table"
            for number, text in enumerate(self._lines[position]):
                row = self._starts[position] + number
                is_aim = not is_table and "target" not in subject.title and figures.is_aim(text)
                score = strength + (_WORDS_WEIGHT * words[row] + _BONUS) * ownness[row]
                if subject.needs_figure:
                    score += _figure_bonus(text, first, is_table) - _AIM_PENALTY * is_aim
                yield Line(position, number, text, words[row], ownness[row] == 1, is_aim, score)

    def _gives_figure(self, line: Line, subject: Subject, passages: Passages) -> bool:
        if line.is_aim:
            return False
        is_strong = line.position in passages.strong
        if figures.has_number(line.text):
            # A row such as "Total | 96,500" has its meaning from the table.
            needs_no_words = self._paragraphs[line.position].kind == "table" or not self._is_english
            return line.words >= _MENTIONS or line.position in passages.clear or (is_strong and needs_no_words)
        # "Zero fatalities" does not count injuries.
        is_named = subject.title_share(line.text) > 0 if self._is_english else is_strong
        return is_named and figures.counts_in_words(line.text)

    def _is_sure(self, line: Line, subject: Subject, passages: Passages) -> bool:
        paragraph = self._paragraphs[line.position]
        is_clear = line.position in passages.clear
        if not self._is_english:
            return is_clear
        text = with_heading(paragraph.text, paragraph.heading)
        share = subject.title_share(text) if subject.has_its_topic(text) or not subject.is_topic else 0
        return (is_clear and share >= _SOME_OF_TITLE) or (line.names_it and share >= _MOST_OF_TITLE)

    def _answer(self, status: Status, lines: Sequence[Line], is_sure: bool) -> Answer:
        best = lines[0]
        paragraph = self._paragraphs[best.position]
        beside = [line for line in lines if line.position == best.position]
        chosen = [line.number for line in beside if line.words >= _NAMES * best.words][:_LINES_QUOTED]
        totals = [line.number for line in beside if paragraph.kind == "table" and figures.is_total(line.text)]
        text = paragraph.text if len(paragraph.text) <= _SHORT_PASSAGE else quote(paragraph, chosen + totals[:1])
        return Answer(status, paragraph, text, is_sure)


def _figure_bonus(text: str, disclosure: Disclosure, is_table: bool) -> float:
    """Digits beat words, the kind of number asked for beats another, a row beats prose, and a total its parts."""
    if not figures.has_number(text):
        return 0
    is_asked_for = figures.has_amount(text) or bool(_ASKS_FOR_RELATIVE.search(disclosure.title))
    return _BONUS * (1 + 2 * is_asked_for + is_table + figures.is_total(text))


def _query(disclosure: Disclosure) -> dict[str, float]:
    weights = dict.fromkeys(terms(disclosure.description), _DESCRIPTION_WEIGHT)
    weights |= dict.fromkeys(terms(disclosure.title), 1)
    return {term: weight for term, weight in weights.items() if not FILLERS.issuperset(term.split())}
