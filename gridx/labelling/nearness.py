"""Ranking one collection of paragraphs by how near they are to a code."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from gridx.labelling.arrays import Scores, sigmoid, standardised
from gridx.labelling.bm25 import bm25, terms
from gridx.labelling.index import LabelIndex, batches
from gridx.models.embedding import Vectors

_WORDS_WEIGHT = 0.5
_NEIGHBOURS = 2
_SPREAD = 3.0


def nearness(
    index: LabelIndex, groups: Sequence[Sequence[str]], texts: Sequence[str], embedded: Sequence[Vectors]
) -> Scores:
    """(texts, groups of codes): dense and BM25 evidence as one figure between 0 and 1."""
    dense = np.vstack([_specific_cosines(index, groups, embedded[batch]) for batch in batches(len(texts))])
    queries = [_query([index.texts[row].text for code in codes for row in index.rows[code]]) for codes in groups]
    return sigmoid((standardised(dense) + _WORDS_WEIGHT * standardised(bm25(queries, texts))) / _SPREAD)


def _specific_cosines(index: LabelIndex, groups: Sequence[Sequence[str]], embedded: Sequence[Vectors]) -> Scores:
    # A paragraph that is near every code, such as a list of material topics, is no answer to any of them.
    matches = index.search(embedded)
    return matches.mean_of_best(groups, _NEIGHBOURS) - matches.cosines.mean(axis=0)[:, None]


def _query(label_texts: Sequence[str]) -> dict[str, float]:
    """Each term, weighted by the share of the label texts that use it."""
    counts = Counter(term for text in label_texts for term in dict.fromkeys(terms(text)))
    return {term: count / len(label_texts) for term, count in counts.items()}
