"""How strongly a text speaks of each disclosure, of each goal, and of nothing that gridx labels.

Strengths are in standard deviations of the cosine, so the constants suit any encoder. docs/accuracy.md names the
data that they were chosen on.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gridx.labelling.arrays import Mask, Scores
from gridx.labelling.heads import Heads
from gridx.labelling.index import Matches
from gridx.labelling.manifest import CosineScale
from gridx.labelling.space import LabelSpace
from gridx.labelling.texts import BACKGROUND
from gridx.models.embedding import Vectors

_HEAD_WEIGHT = 2.0
# A goal has dozens of texts, and any one of them may be near by accident.
_GOAL_NEIGHBOURS = 3
_GOAL_THRESHOLD = 3.05
# Talk of strategy or reporting is near many goals and addresses none, so its strength above this counts against them.
_GENERAL_TALK, _GENERAL_TALK_WEIGHT = 2.5, 0.5
# A text that is like nothing, not even the background's passages, is off topic too.
_LEAST_BACKGROUND = 2.8
# A scrap of fewer letters takes its meaning from its heading, and has to be all the clearer.
_SENTENCE_LETTERS = 60


@dataclass(frozen=True)
class Strengths:
    disclosures: Scores
    goals: Scores
    background: Scores
    """One column."""

    def on_topic(self) -> Mask:
        """One column: whether any disclosure or goal is stronger than the background."""
        return np.hstack([self.disclosures, self.goals]).max(axis=1, keepdims=True) > self.background

    def addressed_goals(self) -> Mask:
        return (self.goals > _GOAL_THRESHOLD) & self.on_topic()


def measure_strengths(
    texts: Sequence[str], vectors: Vectors, matches: Matches, space: LabelSpace, heads: Heads, scale: CosineScale
) -> Strengths:
    def strength(codes: Sequence[str], cosines: Scores) -> Scores:
        return (cosines - scale.mean) / scale.deviation + _HEAD_WEIGHT * heads.apply(vectors, codes)

    disclosures = strength(space.disclosures, matches.best(space.disclosures))
    goal_codes = {str(goal): [space.sdgs[at] for at in columns] for goal, columns in space.goal_columns.items()}
    goals = strength(list(goal_codes), matches.mean_of_best(goal_codes.values(), _GOAL_NEIGHBOURS))
    general = np.array([id_ in space.general for id_ in space.disclosures])
    general_talk = disclosures.max(axis=1, keepdims=True, where=general, initial=_GENERAL_TALK) - _GENERAL_TALK
    background = strength([BACKGROUND], matches.best([BACKGROUND])).clip(min=_LEAST_BACKGROUND)
    return Strengths(disclosures, goals - _GENERAL_TALK_WEIGHT * general_talk, background + _brevity(texts))


def _brevity(texts: Sequence[str]) -> Scores:
    letters = np.array([[sum(map(str.isalpha, text))] for text in texts])
    return np.log(_SENTENCE_LETTERS / letters.clip(1, _SENTENCE_LETTERS))
