"""The paper's score: a standard's highest cosine times a goal's, for each pair that the official mapping allows."""

from collections import defaultdict

import numpy as np

from gridx.labelling.arrays import Mask, Scores, best_in_groups, pick
from gridx.labelling.space import LabelSpace, Triples, goal_of, standard_of


def paper_triples(space: LabelSpace, gri: Scores, sdg: Scores, cited: Mask) -> Triples:
    """One triple for each (standard, goal), from the cosines to the space's disclosures and SDGs."""
    standards, goals = defaultdict(list), space.goal_columns
    for column, id_ in enumerate(space.disclosures):
        standards[standard_of(id_)].append(column)
    pairs = _official_pairs(space)
    targets = {goal: [column for column in columns if "." in space.sdgs[column]] for goal, columns in goals.items()}

    disclosure = best_in_groups(gri, [standards[standard] for standard, _ in pairs])
    nearest_sdg = best_in_groups(sdg, [goals[goal] for _, goal in pairs])
    return Triples(
        scores=pick(gri, disclosure).clip(min=0) * pick(sdg, nearest_sdg).clip(min=0),
        eligible=np.ones(disclosure.shape, bool),
        candidate=np.stack([cited[:, standards[standard]].any(axis=1) for standard, _ in pairs], axis=1),
        disclosure=disclosure,
        target=best_in_groups(sdg, [targets[goal] for _, goal in pairs]),
    )


def _official_pairs(space: LabelSpace) -> list[tuple[str, int]]:
    return sorted(
        {
            (standard_of(id_), goal_of(target))
            for id_ in space.disclosures
            for target, link in space.links[id_].items()
            if link == "official"
        }
    )
