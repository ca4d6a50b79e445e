"""The default method's triples: each disclosure with each goal that one of its own targets belongs to."""

from collections import defaultdict

import numpy as np

from gridx.labelling.arrays import Mask, Scores, best_in_groups
from gridx.labelling.space import NO_TARGET, LabelSpace, Triples, goal_of

# The share of a disclosure's probability that a triple keeps when the text gives no sign of its goal.
_WITHOUT_GOAL = 0.4
# A triple below this is no more than a guess, and no policy may choose it.
_LEAST_SCORE = 0.02


def linked_triples(space: LabelSpace, disclosures: Scores, goals: Scores, sdg: Scores, cited: Mask) -> Triples:
    """Score the triples from the probabilities of the disclosures and the 17 goals; `sdg` cosines pick the target."""
    pairs = _linked_pairs(space)
    disclosure = np.array([column for column, _ in pairs])
    goal = np.array([goal for _, goal in pairs])
    support = np.where(goal > 0, goals[:, goal - 1], 0.5)
    scores = disclosures[:, disclosure] * (_WITHOUT_GOAL + (1 - _WITHOUT_GOAL) * support)
    return Triples(
        scores=np.where(scores >= _LEAST_SCORE, scores, 0),
        candidate=cited[:, disclosure],
        disclosure=np.broadcast_to(disclosure, scores.shape),
        target=best_in_groups(sdg, list(pairs.values())),
    )


def _linked_pairs(space: LabelSpace) -> dict[tuple[int, int], list[int]]:
    """The target columns of each (disclosure column, goal). A disclosure without links has the goal 0."""
    sdg_columns = {code: column for column, code in enumerate(space.sdgs)}
    pairs = defaultdict(list)
    for column, id in enumerate(space.disclosures):
        for target in space.links.get(id, {}):
            pairs[column, goal_of(target)].append(sdg_columns[target])
        if not space.links.get(id):
            pairs[column, 0].append(NO_TARGET)
    return pairs
