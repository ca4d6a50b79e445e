"""The default method's triples: each disclosure with the best of the targets that are linked to it."""

import numpy as np

from gridx.labelling.arrays import Mask, Scores, best_in_groups, pick
from gridx.labelling.space import NO_TARGET, LabelSpace, Triples, goal_of

# The share of a disclosure's chance that its triple keeps when the text gives no sign of any linked goal.
_WITHOUT_GOAL = 0.4
# A triple below this is no more than a guess, and no policy may choose it.
_LEAST_SCORE = 0.02


def linked_triples(space: LabelSpace, disclosures: Scores, goals: Scores, sdg: Scores, cited: Mask) -> Triples:
    """One triple for each disclosure, from the chances of disclosures and goals, and the cosines to the SDGs."""
    columns = {code: column for column, code in enumerate(space.sdgs)}
    goal_at = np.array([list(space.goal_columns).index(goal_of(code)) for code in space.sdgs])
    linked = [[columns[code] for code in space.links[id_]] or [NO_TARGET] for id_ in space.disclosures]
    # The likelier goal wins; the cosine, being at most 1, only orders the targets within a goal.
    goal_ranks = goals.argsort(axis=1, kind="stable").argsort(axis=1)
    target = best_in_groups(2 * goal_ranks[:, goal_at] + sdg, linked)
    # Having no link is no evidence for a disclosure or against it.
    support = np.where(target == NO_TARGET, 0.5, pick(goals, goal_at[target]))
    scores = disclosures * (_WITHOUT_GOAL + (1 - _WITHOUT_GOAL) * support)
    return Triples(
        scores=np.where(scores >= _LEAST_SCORE, scores, 0),
        candidate=cited,
        disclosure=np.broadcast_to(np.arange(len(linked)), scores.shape),
        target=target,
    )
