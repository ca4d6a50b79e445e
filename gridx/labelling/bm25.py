"""BM25 over one collection of paragraphs, for the words that an encoder blurs, such as "Scope 2" or "NOx"."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from gridx.labelling.arrays import Scores

_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75
# Cutting words short is a stemmer that suits any language: "recycled" and "recycling" meet.
_STEM = 6
_WORD = re.compile(r"[^\W\d_]{2,}|(?<![\d.,])\d(?![.,]?\d)")


def terms(text: str) -> list[str]:
    """Stems and lone digits, and each pair of neighbours."""
    stems = [word.removesuffix("s")[:_STEM] for word in _WORD.findall(text.lower())]
    return stems + [f"{first} {second}" for first, second in pairwise(stems)]


def bm25(queries: Sequence[Mapping[str, float]], texts: Sequence[str]) -> Scores:
    """(texts, queries), where a query gives each of its terms a weight."""
    if not texts:
        return np.zeros((0, len(queries)))
    counts = [Counter(terms(text)) for text in texts]
    lengths = np.array([counted.total() for counted in counts])
    damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * lengths / max(lengths.mean(), 1))
    postings: dict[str, list[tuple[int, int]]] = {term: [] for query in queries for term in query}
    for row, counted in enumerate(counts):
        for term in counted.keys() & postings.keys():
            postings[term].append((row, counted[term]))

    matches = {}
    for term, found in postings.items():
        if found:
            rows, frequency = np.array(found).T
            rarity = np.log1p((len(texts) - len(rows) + 0.5) / (len(rows) + 0.5))
            matches[term] = rows, rarity * frequency * (_SATURATION + 1) / (frequency + damping[rows])
    scores = np.zeros((len(texts), len(queries)))
    for column, query in enumerate(queries):
        for term, weight in query.items():
            if term in matches:
                scores[matches[term][0], column] += weight * matches[term][1]
    return scores
