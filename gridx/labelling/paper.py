"""The paper's method: a standard's highest cosine times a goal's, for each pair that the official mapping allows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gridx.labelling.arrays import Mask, Positions, Scores, best_in_groups, pick
from gridx.labelling.candidates import Candidates
from gridx.labelling.index import Matches
from gridx.labelling.label_space import LabelSpace, goal_of, standard_of
from gridx.labelling.policies import POLICIES
from gridx.records import Labels, Policy


class Triples(NamedTuple):
    """Each array has a row for each text and a column for each (standard, goal)."""

    scores: Scores
    candidate: Mask
    disclosure: Positions
    """Into the space's disclosures."""
    target: Positions
    """Into the space's sdgs."""


def paper_labels(
    texts: Sequence[str], matches: Matches, candidates: Sequence[Candidates], space: LabelSpace, policy: Policy
) -> list[Labels]:
    cosines = matches.best(space.disclosures)
    triples = paper_triples(space, cosines, matches.best(space.sdgs), space.mask(candidates))
    chosen = POLICIES[policy](triples.scores, triples.candidate)
    labels = []
    for row, (text, cited, nearest) in enumerate(zip(texts, candidates, space.nearest_codes(cosines), strict=True)):
        given = [
            space.label(
                triples.disclosure[row, column],
                space.sdgs[triples.target[row, column]],
                triples.scores[row, column],
                cited,
                origin="candidate" if triples.candidate[row, column] else "alternative",
            )
            # The vector of a blank or of bare figures means nothing.
            for column in np.flatnonzero(chosen[row] & any(map(str.isalpha, text)))
        ]
        given.sort(key=lambda label: -label.score)
        goals = sorted({label.sdg for label in given if label.sdg})
        labels.append(Labels(goals=goals, disclosures=nearest, annotations=given, cited=bool(cited)))
    return labels


def paper_triples(space: LabelSpace, gri: Scores, sdg: Scores, cited: Mask) -> Triples:
    """One triple for each (standard, goal), from the cosines to the space's disclosures and SDGs."""
    standards, goals = space.standard_columns, space.goal_columns
    pairs = _official_pairs(space)
    targets = {goal: [column for column in columns if "." in space.sdgs[column]] for goal, columns in goals.items()}

    disclosure = best_in_groups(gri, [standards[standard] for standard, _ in pairs])
    nearest_sdg = best_in_groups(sdg, [goals[goal] for _, goal in pairs])
    return Triples(
        scores=pick(gri, disclosure).clip(min=0) * pick(sdg, nearest_sdg).clip(min=0),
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
