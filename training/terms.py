"""Fits the linear model that stands beside each network."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from sklearn.svm import LinearSVC

from gridx.labelling.outputs import Outputs
from gridx.labelling.terms import TermModel, term_hashes, tf_idf
from gridx.models.embedding import with_heading
from training.corpus import Labelled

_LEAST_TEXTS = 3
_TERMS_KEPT = 1200


def fit_terms(texts: Sequence[Labelled], outputs: Outputs, file: Path) -> None:
    headed = [with_heading(it.text, it.heading) for it in texts]
    counts = Counter(term for text in headed for term in set(term_hashes(text)))
    hashes = np.array(sorted(term for term, count in counts.items() if count >= _LEAST_TEXTS), np.uint32)
    idf = (1 + np.log(len(texts) / np.array([counts[term] for term in hashes.tolist()]))).astype(np.float16)
    rows, terms, values = tf_idf(headed, hashes, idf)
    inputs = csr_array((values, (rows.astype(np.int32), terms.astype(np.int32))), (len(texts), len(hashes)))
    weights, intercepts = np.zeros((len(hashes), len(outputs.columns)), np.float32), -np.ones(len(outputs.columns))
    for key, column in outputs.columns.items():
        known = [row for row, it in enumerate(texts) if key[0] in it.known and it.truth.get(key, 0) is not None]
        wanted = [(texts[row].truth.get(key) or 0) > 0.5 for row in known]
        if any(wanted):
            model = LinearSVC(C=0.5, class_weight={False: 1, True: 3}, tol=1e-2, random_state=0).fit(
                inputs[known], wanted
            )
            kept = np.argsort(-np.abs(model.coef_[0]))[:_TERMS_KEPT]
            weights[kept, column], intercepts[column] = model.coef_[0, kept], model.intercept_[0]
    # Steps of 1/64 lose nothing, and halve the file.
    sparse = csr_array(np.round(weights * 64) / 64)
    model = TermModel(
        hashes, idf, sparse.indptr, sparse.indices.astype(np.uint16), sparse.data.astype(np.float16), intercepts
    )
    np.savez_compressed(file, **model._asdict())
