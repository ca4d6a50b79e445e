"""Fits the linear model that stands beside each network."""

import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.svm import LinearSVC

from gridx.labelling.arrays import Scores
from gridx.labelling.outputs import Outputs
from gridx.labelling.terms import TermModel, term_hashes, tf_idf
from gridx.models.embedding import with_heading
from training.corpus import Labelled
from training.excerpts import excerpts_of

_LEAST_TEXTS, _EXCERPTS = 3, 4
_TERMS_KEPT = 1200
# Steps of 1/64 lose nothing, and halve the file.
_STEPS = 64


class Vocabulary(NamedTuple):
    hashes: NDArray[np.uint32]
    idf: Scores

    @classmethod
    def of(cls, texts: Sequence[str]) -> Self:
        counts = Counter(term for text in texts for term in set(term_hashes(text)))
        hashes = np.array(sorted(term for term, count in counts.items() if count >= _LEAST_TEXTS), np.uint32)
        idf = 1 + np.log(len(texts) / np.array([counts[term] for term in hashes.tolist()]))
        return cls(hashes, idf.astype(np.float16))

    def rows(self, texts: Sequence[str]) -> csr_array:
        rows, terms, values = tf_idf(texts, *self)
        return csr_array((values, (rows.astype(np.int32), terms.astype(np.int32))), (len(texts), len(self.hashes)))

    def model(self, weights: Scores, intercepts: Scores, steps: int) -> TermModel:
        """`weights` is (terms, outputs), and is rounded to so many `steps` in 1."""
        sparse = csr_array(np.round(weights * steps) / steps)
        return TermModel(
            *self, sparse.indptr, sparse.indices.astype(np.uint16), sparse.data.astype(np.float16), intercepts
        )


def fit_terms(texts: Sequence[Labelled], outputs: Outputs, file: Path) -> None:
    chance = random.Random(0)
    texts = [*texts, *(it for text in texts if text.evidence for it in excerpts_of(text, _EXCERPTS, chance))]
    headed = [with_heading(it.text, it.heading) for it in texts]
    vocabulary = Vocabulary.of(headed)
    inputs, intercepts = vocabulary.rows(headed), -np.ones(len(outputs.columns))
    weights = np.zeros((len(vocabulary.hashes), len(outputs.columns)), np.float32)
    for key, column in outputs.columns.items():
        known = [row for row, it in enumerate(texts) if key[0] in it.known and it.truth.get(key, 0) is not None]
        wanted = [(texts[row].truth.get(key) or 0) > 0.5 for row in known]
        if any(wanted):
            model = LinearSVC(C=0.5, class_weight={False: 1, True: 3}, tol=1e-2, random_state=0).fit(
                inputs[known], wanted
            )
            kept = np.argsort(-np.abs(model.coef_[0]))[:_TERMS_KEPT]
            weights[kept, column], intercepts[column] = model.coef_[0, kept], model.intercept_[0]
    np.savez_compressed(file, **vocabulary.model(weights, intercepts, _STEPS)._asdict())
