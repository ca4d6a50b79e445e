"""The default method's triples: each disclosure with the best of the targets that are linked to it."""

import numpy as np

from gridx.labelling.arrays import Mask, Positions, Scores, best_in_groups, pick, softmax
from gridx.labelling.evidence import Strengths
from gridx.labelling.space import NO_TARGET, LabelSpace, Triples, goal_of

_CANDIDATE_BONUS = 0.6
_GOAL_PULL = 4.0
_SHARPNESS = 2.0
# A triple with less than this share of the text's best score is hopeless, and no policy may choose it.
_LEAST_SHARE = 0.1


def linked_triples(space: LabelSpace, strengths: Strengths, sdg_cosines: Scores, cited: Mask) -> Triples:
    """One triple for each disclosure. They compete with each other and the background for a score of 1."""
    target, goal_strength = _linked_targets(space, strengths.goals, sdg_cosines)
    # A text may be clearer about its goal than about any disclosure; those not linked to that goal then fall behind.
    lead = (goal_strength - strengths.disclosures.max(axis=1, keepdims=True)).clip(min=0)
    behind = lead.max(axis=1, keepdims=True) - lead
    rivals = strengths.disclosures + _CANDIDATE_BONUS * cited - _GOAL_PULL * behind
    scores = softmax(_SHARPNESS * np.hstack([rivals, strengths.background]))[:, :-1]
    return Triples(
        scores=scores,
        eligible=strengths.on_topic() & (scores >= _LEAST_SHARE * scores.max(axis=1, keepdims=True)),
        candidate=cited,
        disclosure=np.broadcast_to(np.arange(len(space.disclosures)), scores.shape),
        target=target,
    )


def _linked_targets(space: LabelSpace, goals: Scores, sdg_cosines: Scores) -> tuple[Positions, Scores]:
    """For each text and disclosure, the nearest linked target of the strongest linked goal, and that strength."""
    columns = {code: column for column, code in enumerate(space.sdgs)}
    linked = [[columns[code] for code in space.links[id_]] or [NO_TARGET] for id_ in space.disclosures]
    goal_at = np.array([list(space.goal_columns).index(goal_of(code)) for code in space.sdgs])
    goal_ranks = goals.argsort(axis=1, kind="stable").argsort(axis=1)
    # A cosine is at most 1, so it only orders the targets within a goal.
    target = best_in_groups(2 * goal_ranks[:, goal_at] + sdg_cosines, linked)
    return target, np.where(target == NO_TARGET, -np.inf, pick(goals, goal_at[target]))
