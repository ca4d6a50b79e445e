"""Which one goal a text is mainly about.

The labeller's chances say which goals a text addresses, and are equally high for all that it clearly does.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from gridx.labelling.arrays import Scores
from gridx.labelling.encoded import Encoded
from gridx.labelling.terms import TermModel
from gridx.models.embedding import Vectors, pooled

LEADING_GOAL_FILE = "leading_goal.npz"


class LeadingGoal(NamedTuple):
    """A linear model on a text's terms and on its vector from one network."""

    terms: TermModel
    of_vector: Vectors

    @classmethod
    @cache
    def read(cls, path: Path) -> Self:
        with np.load(path, allow_pickle=False) as stored:
            return cls(TermModel(*(stored[name] for name in TermModel._fields)), stored["of_vector"])

    def save(self, path: Path) -> None:
        np.savez_compressed(path, of_vector=self.of_vector, **self.terms._asdict())

    def shares(self, encoded: Encoded) -> Scores:
        """(texts, goals): towards 1 for the goal that leads, and about 0 for the others."""
        return self.terms.margins(encoded.texts) + pooled(encoded.embedded) @ self.of_vector
