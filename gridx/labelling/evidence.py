"""What the default method reads from a text's cosines and heads: how likely each disclosure and each goal is.

docs/accuracy.md says on which data each constant was chosen.
"""

from dataclasses import dataclass

import numpy as np

from gridx.labelling.arrays import Mask, Scores, sigmoid, softmax
from gridx.labelling.heads import Heads
from gridx.labelling.index import Matches
from gridx.labelling.manifest import CosineScale
from gridx.labelling.space import LabelSpace
from gridx.labelling.texts import BACKGROUND
from gridx.models.embedding import Vectors

# What a head's full marks are worth, in standard deviations of the cosine.
_HEAD_WEIGHT = 1.7
# A goal has dozens of texts, and any one of them may be near by accident.
_GOAL_NEIGHBOURS = 3
_GOAL_THRESHOLD, _GOAL_SHARPNESS = 2.95, 2.0
_DISCLOSURE_SHARPNESS = 2.0
_CANDIDATE_BONUS = 0.6
# A text that is like nothing, not even the background's passages, is off topic too.
_LEAST_BACKGROUND = 2.2


@dataclass(frozen=True)
class Strengths:
    """Cosine and head as one figure, which means about the same under any encoder."""

    disclosures: Scores
    goals: Scores
    background: Scores

    @classmethod
    def measure(
        cls, space: LabelSpace, matches: Matches, pooled: Vectors, heads: Heads, scale: CosineScale
    ) -> "Strengths":
        def strength(codes: list[str], cosines: Scores) -> Scores:
            return (cosines - scale.mean) / scale.deviation + _HEAD_WEIGHT * heads.apply(pooled, codes)

        goals = {str(goal): [space.sdgs[at] for at in columns] for goal, columns in space.goal_columns.items()}
        return cls(
            disclosures=strength(list(space.disclosures), matches.best(space.disclosures)),
            goals=strength(list(goals), matches.mean_of_best(goals.values(), _GOAL_NEIGHBOURS)),
            background=strength([BACKGROUND], matches.best([BACKGROUND]))[:, 0].clip(min=_LEAST_BACKGROUND),
        )

    def on_topic(self) -> Mask:
        return np.maximum(self.disclosures.max(axis=1), self.goals.max(axis=1)) > self.background

    def disclosure_chances(self, cited: Mask) -> Scores:
        """The disclosures compete with each other and the background. Those that the report cites start ahead."""
        rivals = np.column_stack([self.disclosures + _CANDIDATE_BONUS * cited, self.background])
        return softmax(_DISCLOSURE_SHARPNESS * rivals)[:, :-1]

    def goal_chances(self) -> Scores:
        """Each goal stands alone, and a text addresses those above one half."""
        return sigmoid(_GOAL_SHARPNESS * (self.goals - _GOAL_THRESHOLD))
