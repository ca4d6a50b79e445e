"""The array types of scoring, and the few operations on them that NumPy lacks."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.floating]
Mask = NDArray[np.bool_]
Positions = NDArray[np.intp]


def best_in_groups(values: Scores, groups: Sequence[Sequence[int]]) -> Positions:
    """For each row and each group of columns, the column that holds the group's highest value."""
    return np.stack([np.asarray(group)[values[:, group].argmax(axis=1)] for group in groups], axis=1)


def pick(values: Scores, columns: Positions) -> Scores:
    return np.take_along_axis(values, columns, axis=1)


def softmax(logits: Scores) -> Scores:
    weights = np.exp(logits - logits.max(axis=1, keepdims=True))
    return weights / weights.sum(axis=1, keepdims=True)


def sigmoid(logits: Scores) -> Scores:
    return (1 + np.tanh(logits / 2)) / 2


def standardised(values: Scores) -> Scores:
    """Each column with mean 0 and deviation 1; a constant column becomes zeros."""
    if not len(values):
        return values
    deviations = values.std(axis=0)
    return (values - values.mean(axis=0)) / np.where(deviations > 0, deviations, 1)
