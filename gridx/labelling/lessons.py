"""What people's reviews teach the labeller, on top of the network that ships."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from gridx.labelling.arrays import Scores, sigmoid
from gridx.models.embedding import Vectors

LESSONS_FILE = "lessons.npz"
# In log-odds: how far one review is expected to move a paragraph just like it, and any paragraph.
_LOCAL_SPREAD, _GENERAL_SPREAD = 6.0, 0.4
_REACH = 0.2
_NEWTON_STEPS = 30


@dataclass(frozen=True)
class Lessons:
    """For each reviewed disclosure, a Gaussian process on the labeller's errors. It holds no text."""

    ids: Sequence[str]
    """The disclosure of each review."""
    vectors: Vectors
    weights: Scores

    @classmethod
    def fit(cls, ids: Sequence[str], vectors: Vectors, log_odds: Scores, right: Sequence[bool]) -> Self:
        """`log_odds` is what the labeller believed of each reviewed label."""
        weights, wanted = np.zeros(len(ids)), np.array(right)
        for id_ in set(ids):
            rows = np.flatnonzero(np.array(ids) == id_)
            likeness = _likeness(vectors[rows], vectors[rows])
            for _ in range(_NEWTON_STEPS):
                believed = sigmoid(log_odds[rows] + likeness @ weights[rows])
                # The likelihood is flat where the labeller is surely wrong; a floor keeps those steps short.
                curvature = (believed * (1 - believed)).clip(min=0.05)[:, None] * likeness + np.eye(len(rows))
                weights[rows] += np.linalg.solve(curvature, wanted[rows] - believed - weights[rows]) / 2
        return cls(list(ids), vectors, weights)

    @classmethod
    def read(cls, path: Path) -> Self:
        with np.load(path, allow_pickle=False) as stored:
            return cls(stored["ids"].tolist(), stored["vectors"].astype(np.float32), stored["weights"])

    def write(self, path: Path) -> None:
        np.savez(path, ids=np.array(self.ids), vectors=self.vectors.astype(np.float16), weights=self.weights)

    def shifts(self, vectors: Vectors, ids: Sequence[str]) -> Scores:
        """(texts, ids): what to add to the log-odds."""
        return (_likeness(vectors, self.vectors) * self.weights) @ (np.array(self.ids)[:, None] == np.array(ids))


def _likeness(one: Vectors, other: Vectors) -> Scores:
    return _LOCAL_SPREAD**2 * np.exp((one @ other.T - 1) / _REACH) + _GENERAL_SPREAD**2
