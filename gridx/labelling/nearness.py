"""Ranking one collection of paragraphs by how near they are to a code."""

from collections import Counter
from collections.abc import Sequence

from gridx.labelling.arrays import Scores, sigmoid, standardised
from gridx.labelling.bm25 import terms

_WORDS_WEIGHT = 0.5


def query_of(label_texts: Sequence[str]) -> dict[str, float]:
    """Each term, weighted by the share of a code's texts that use it."""
    counts = Counter(term for text in label_texts for term in set(terms(text)))
    return {term: count / len(label_texts) for term, count in counts.items()}


def fused(cosines: Scores, mean_cosines: Scores, words: Scores) -> Scores:
    """Dense and BM25 evidence as one score between 0 and 1.

    A paragraph that is near every code, such as a list of material topics, is no answer to any of them, so its mean
    cosine is taken off.
    """
    dense = standardised(cosines - mean_cosines[:, None])
    return sigmoid((dense + _WORDS_WEIGHT * standardised(words)) / 3)
