"""Fits the model of a text's leading goal, which trained classifiers start from."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, hstack
from sklearn.linear_model import Ridge

from gridx.classifiers.leading_goal import LeadingGoal
from gridx.evaluation.datasets import GOALS
from gridx.models.embedding import Encoder, embed, pooled
from training.corpus import Labelled
from training.terms import Vocabulary

_PENALTY, _VECTOR_WEIGHT = 3, 0.7
# The weights are a tenth of an SVM's.
_STEPS = 512


def fit_leading_goal(texts: Sequence[Labelled], encoder: Encoder) -> LeadingGoal:
    led = [it for it in texts if it.leading_goal]
    words = [it.text for it in led]
    vocabulary, vectors = Vocabulary.of(words), pooled(embed(encoder, words))
    inputs = hstack([csr_array(_VECTOR_WEIGHT * vectors), vocabulary.rows(words)], format="csr")
    wanted = np.equal.outer([it.leading_goal for it in led], GOALS)
    model = Ridge(_PENALTY, solver="sparse_cg").fit(inputs, wanted)
    of_vector, of_terms = np.split(model.coef_.T, [vectors.shape[1]])
    return LeadingGoal(
        vocabulary.model(of_terms, model.intercept_, _STEPS), (_VECTOR_WEIGHT * of_vector).astype(np.float32)
    )
