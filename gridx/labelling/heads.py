"""Linear heads: what tells a code's texts from all the others, where a cosine only says how alike two texts are."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from gridx.labelling.arrays import Scores
from gridx.models.embedding import Vectors


@dataclass(frozen=True)
class Heads:
    """Each code's head gives about 1 for a text like those that it was fitted on, and about 0 for any other."""

    codes: Sequence[str]
    weights: Vectors
    """(dimensions + 1, codes); the last row is the intercept."""

    @classmethod
    def fit(cls, codes: Sequence[str], vectors: Vectors, labels: Sequence[Collection[str]], penalty: float) -> "Heads":
        """Ridge regression, one code against the rest. It has a closed form, so equal inputs give equal heads."""
        wanted = np.array([[code in label for code in codes] for label in labels], float)
        centre = vectors.mean(axis=0, dtype=float)
        centred = vectors - centre
        slopes = np.linalg.solve(centred.T @ centred + penalty * np.eye(len(centre)), centred.T @ wanted)
        intercepts = wanted.mean(axis=0) - centre @ slopes
        # The penalty shrinks a code with few texts the most; this puts all codes on one scale.
        typical = ((vectors @ slopes + intercepts) * wanted).sum(axis=0) / wanted.sum(axis=0)
        return cls(codes, (np.vstack([slopes, intercepts]) / typical).astype(np.float32))

    @classmethod
    def joined(cls, *parts: "Heads") -> "Heads":
        return cls([code for part in parts for code in part.codes], np.hstack([part.weights for part in parts]))

    @classmethod
    def read(cls, path: Path) -> "Heads":
        with np.load(path, allow_pickle=False) as stored:
            return cls(stored["codes"].tolist(), stored["weights"].astype(np.float32))

    def write(self, path: Path) -> None:
        np.savez(path, codes=np.array(self.codes), weights=self.weights.astype(np.float16))

    def apply(self, vectors: Vectors, codes: Iterable[str]) -> Scores:
        """(texts, codes)."""
        weights = self.weights[:, [self._columns[code] for code in codes]]
        return vectors @ weights[:-1] + weights[-1]

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {code: column for column, code in enumerate(self.codes)}
