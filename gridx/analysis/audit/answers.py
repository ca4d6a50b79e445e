"""The sentence or table row, among some passages, that best answers a disclosure."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from gridx.analysis.audit import figures
from gridx.analysis.audit.citations import Subject
from gridx.analysis.audit.evidence import Evidence
from gridx.analysis.audit.lines import lines_of, quote
from gridx.labelling.bm25 import bm25, terms
from gridx.store.records import StoredParagraph
from gridx.taxonomy.catalog import Catalog
from gridx.taxonomy.entries import Disclosure

_DESCRIPTION_WEIGHT = 0.4
_WORDS_WEIGHT = 3.0
_CLEAR_BONUS = 0.5
_NUMBER_BONUS = 0.5
# Shares of the report's best match with the disclosure's words.
_LEAST_FOR_FIGURE, _LEAST_FOR_UNDISCLOSED = 0.15, 0.5
_SHORT_PASSAGE = 320
_LINES_QUOTED = 3
_SHORTEST_STEM = 4


@dataclass(frozen=True)
class Line:
    position: int
    number: int
    text: str
    words: float
    """Its match with the disclosure's words, as a share of the report's best."""
    score: float


@dataclass(frozen=True)
class Answer:
    status: Literal["supported", "no-figure", "not-disclosed"]
    paragraph: StoredParagraph
    quote: str


class Answers:
    def __init__(self, evidence: Evidence, catalog: Catalog, is_english: bool) -> None:
        self._evidence, self._is_english = evidence, is_english
        self._lines = [lines_of(paragraph) or [paragraph.text] for paragraph in evidence.paragraphs]
        self._starts = np.cumsum([0, *map(len, self._lines)])
        self._disclosures = list(catalog.disclosures.values())
        self._words = bm25(list(map(_query, self._disclosures)), [line for lines in self._lines for line in lines])

    def best(self, subject: Subject, positions: Sequence[int]) -> Answer:
        """A figure wins where the disclosure calls for one, unless the text says more plainly that it gives none."""
        lines = self._ranked(subject, positions)
        answering = [line for line in lines if not subject.needs_figure or self._gives_figure(line, subject)]
        best = (answering or lines)[0]
        for line in lines:
            is_plainer = not answering or line.words >= best.words
            if is_plainer and self._denies(line, subject):
                return self._answer("not-disclosed", [line])
        return self._answer("supported" if answering else "no-figure", answering or lines)

    def _ranked(self, subject: Subject, positions: Sequence[int]) -> list[Line]:
        words = self._words[:, [self._disclosures.index(it) for it in subject.answered_by]].max(axis=1)
        words = words / (words.max() or 1)
        strengths, lines = self._evidence.strengths(subject), []
        for position in positions:
            strength = strengths[position] + _CLEAR_BONUS * self._evidence.is_clear(subject, position)
            for number, text in enumerate(self._lines[position]):
                match = words[self._starts[position] + number]
                bonus = _NUMBER_BONUS * (subject.needs_figure and figures.has_number(text))
                lines.append(Line(position, number, text, match, strength + _WORDS_WEIGHT * match + bonus))
        return sorted(lines, key=lambda line: -line.score)

    def _gives_figure(self, line: Line, subject: Subject) -> bool:
        is_table = self._evidence.paragraphs[line.position].kind == "table"
        if not is_table and figures.is_aim(line.text) and "target" not in subject.title:
            return False
        if figures.has_number(line.text):
            return is_table or not self._is_english or line.words >= _LEAST_FOR_FIGURE
        # "Zero fatalities" does not count injuries.
        named = {term for term in terms(subject.title) if len(term) >= _SHORTEST_STEM and " " not in term}
        return figures.counts_in_words(line.text) and not (self._is_english and named.isdisjoint(terms(line.text)))

    def _denies(self, line: Line, subject: Subject) -> bool:
        """Whether it says "not disclosed" of this disclosure, rather than of a sibling such as another scope."""
        if line.words < _LEAST_FOR_UNDISCLOSED or not figures.says_undisclosed(line.text):
            return False
        own = subject.answered_by[0]
        matches = zip(self._words[self._starts[line.position] + line.number], self._disclosures, strict=True)
        siblings = {it.id: match for match, it in matches if (it.standard, it.edition) == (own.standard, own.edition)}
        return max(siblings, key=siblings.__getitem__) == subject.id

    def _answer(self, status: Literal["supported", "no-figure", "not-disclosed"], lines: Sequence[Line]) -> Answer:
        paragraph = self._evidence.paragraphs[lines[0].position]
        if len(paragraph.text) <= _SHORT_PASSAGE:
            return Answer(status, paragraph, paragraph.text)
        chosen = [line.number for line in lines if line.position == lines[0].position]
        return Answer(status, paragraph, quote(paragraph, chosen[:_LINES_QUOTED]))


def _query(disclosure: Disclosure) -> dict[str, float]:
    return dict.fromkeys(terms(disclosure.description), _DESCRIPTION_WEIGHT) | dict.fromkeys(terms(disclosure.title), 1)
