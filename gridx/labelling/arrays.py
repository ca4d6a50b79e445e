"""The array types of scoring, and the few operations on them that NumPy lacks."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.floating]
Mask = NDArray[np.bool_]
Positions = NDArray[np.intp]

_EDGE = 1e-4


def best_in_groups(values: Scores, groups: Sequence[Sequence[int]]) -> Positions:
    """For each row and each group of columns, the column that holds the group's highest value."""
    return np.stack([np.asarray(group)[values[:, group].argmax(axis=1)] for group in groups], axis=1)


def pick(values: Scores, columns: Positions) -> Scores:
    return np.take_along_axis(values, columns, axis=1)


def log_odds(chances: Scores) -> Scores:
    return np.log((chances + _EDGE) / (1 - chances + _EDGE))


def sigmoid(logits: Scores) -> Scores:
    return (1 + np.tanh(logits / 2)) / 2
