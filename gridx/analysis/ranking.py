"""Ranks stored paragraphs by a query, or by nearness to a code."""

from collections.abc import Sequence

from gridx.labelling.encoded import Encoded
from gridx.labelling.scorer import Scorer
from gridx.models.embedding import Vectors, pooled
from gridx.store.search import Ranking, Search

_WORD_WEIGHT = 0.35
# Nearness is relative to the paragraphs that it compares. Up to this many, it compares them all.
_WHOLE_COLLECTION = 5_000
_SHORTLIST = 500


def by_query(search: Search, query: str, vector: Vectors, depth: int, best_words: float | None = None) -> Ranking:
    """The cosine, blended with BM25 as a share of `best_words`, which by default is the best one found."""
    words, cosines = search.by_both(query, vector, depth)
    best_words = best_words or max(words.values(), default=1)
    return {
        row: (1 - _WORD_WEIGHT) * cosine + _WORD_WEIGHT * words.get(row, 0) / best_words
        for row, cosine in cosines.items()
    }


def by_nearness(search: Search, ids: Sequence[str], scorer: Scorer, depth: int) -> Ranking:
    """The labeller's nearness to the nearest of some disclosures or SDG codes."""
    shortlist: Ranking = {}
    if search.size > _WHOLE_COLLECTION:
        for id_ in ids:
            shortlist |= search.by_vector(pooled([scorer.probes(id_)])[0], max(depth, _SHORTLIST))
            shortlist |= search.by_words(" ".join(scorer.catalog.texts[id_]), max(depth, _SHORTLIST))
    found, texts, embedded = search.passages(list(shortlist) or None)
    encoded = Encoded(texts, embedded, search.readings(found, scorer.network.identity.revision))
    return dict(zip(found, scorer.nearness(ids, encoded).max(axis=1).tolist(), strict=True))
