"""Ranks stored paragraphs by a query, or by nearness to a code."""

import heapq
import re
from collections.abc import Sequence
from functools import cache

from gridx.figures.indicators import Indicators
from gridx.figures.questions import Question, question_in
from gridx.labelling.scorer import Scorer
from gridx.models.embedding import Encoder, embed, pooled
from gridx.records import Paragraph
from gridx.store.search import Ranked, Ranking, Search, best_first

_WORD_WEIGHT = 0.35
_READ_FOR_FIGURES = 60
# The share of the way to a perfect score.
_TABLE_LIFT, _PROSE_LIFT = 0.85, 0.5
_ANSWERING_COSINE = 0.48
_STEM = 5
# Nearness is relative to the paragraphs that it compares. Up to this many, it compares them all.
_WHOLE_COLLECTION = 5_000
_SHORTLIST = 500


class Query:
    """A query's ranking, in one scope or in several."""

    def __init__(self, text: str, encoder: Encoder, indicators: Indicators, best_words: float | None = None) -> None:
        """BM25 counts as a share of `best_words`, which by default is the best one found."""
        self._text, self._best_words = text, best_words
        self._vector = cache(lambda: pooled(embed(encoder, [text]))[0])
        self._question = question_in(text, indicators)
        self._best_cosine = 0.0

    def rank(self, search: Search, depth: int) -> Ranked:
        """The cosine blended with BM25. What holds a figure that was asked for comes first, a table before prose."""
        words, cosines = search.by_both(self._text, self._vector, depth)
        self._best_cosine = max([self._best_cosine, *cosines.values()])
        best_words = self._best_words or max(words.values(), default=1)
        ranking = {
            row: (1 - _WORD_WEIGHT) * it + _WORD_WEIGHT * words.get(row, 0) / best_words for row, it in cosines.items()
        }
        return _answers_first(ranking, self._question, search) if self._question else best_first(ranking)

    def notice(self, hits: Sequence[Paragraph]) -> str | None:
        """Why the hits that `rank` led to may be no answer."""
        question = self._question
        if not hits or (question and any(map(question.is_answered_by, hits))):
            return None
        if question and question.indicator:
            return f"None of these gives a total for {question.indicator.name}. `gridx figures` reads whole reports."
        stems = [word[:_STEM] for word in re.findall(r"\w{3,}", self._text.casefold())]
        has_words = any(all(stem in f"{hit.heading} {hit.text}".casefold() for stem in stems) for hit in hits)
        if self._best_cosine < _ANSWERING_COSINE and not has_words:
            return "Nothing seems to answer this query. These are only the nearest paragraphs."
        return None


def _answers_first(ranking: Ranking, question: Question, search: Search) -> Ranked:
    """Reading a paragraph for a figure is slow, so each is taken to hold it, and is read only when it would be next."""
    best = [row for row, _ in best_first(ranking)][:_READ_FOR_FIGURES]
    unread, scores = dict(zip(best, search.paragraphs(best), strict=True)), dict(ranking)
    for row, paragraph in unread.items():
        scores[row] += (1 - scores[row]) * (_TABLE_LIFT if paragraph.kind == "table" else _PROSE_LIFT)
    waiting = sorted((-score, row) for row, score in scores.items())
    while waiting:
        loss, row = heapq.heappop(waiting)
        if row in unread and not question.is_answered_by(unread.pop(row)):
            heapq.heappush(waiting, (-ranking[row], row))
        else:
            yield row, -loss


def by_nearness(search: Search, ids: Sequence[str], scorer: Scorer, depth: int) -> Ranked:
    """The labeller's nearness to the nearest of some disclosures or SDG codes."""
    shortlist: Ranking = {}
    if search.size > _WHOLE_COLLECTION:
        for id_ in ids:
            shortlist |= search.by_vector(pooled([scorer.probes(id_)])[0], max(depth, _SHORTLIST))
            shortlist |= search.by_words(" ".join(scorer.catalog.texts[id_]), max(depth, _SHORTLIST))
    found, encoded = search.encoded(list(shortlist) or None, scorer.network.identity.revision)
    return best_first(dict(zip(found, scorer.nearness(ids, encoded).max(axis=1).tolist(), strict=True)))
