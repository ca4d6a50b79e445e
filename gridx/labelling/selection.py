"""From a method's arrays to each text's record of labels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gridx.labelling.arrays import Mask, Scores
from gridx.labelling.candidates import Candidates
from gridx.labelling.policies import POLICIES
from gridx.labelling.space import NO_TARGET, LabelSpace, Triples, goal_of, standard_of
from gridx.records import Annotation, Labels, Policy

_NEAREST = 10


class Findings(NamedTuple):
    triples: Triples
    disclosures: Scores
    """(texts, disclosures); higher is nearer."""
    goals: Mask | None
    """(texts, goals): which are addressed. Without it, a text's goals are those of its annotations."""


def select(
    findings: Findings, texts: Sequence[str], candidates: Sequence[Candidates], space: LabelSpace, policy: Policy
) -> list[Labels]:
    triples = findings.triples
    chosen = POLICIES[policy](triples.scores * triples.eligible, triples.candidate)
    nearest = np.argsort(-findings.disclosures, axis=1, kind="stable")[:, :_NEAREST].tolist()
    codes, every_goal = [id_.partition(":")[0] for id_ in space.disclosures], np.array(list(space.goal_columns))
    labels = []
    for row, (text, cited) in enumerate(zip(texts, candidates, strict=True)):
        # The vector of a blank or of bare figures means nothing.
        has_words = any(character.isalpha() for character in text)
        columns = np.flatnonzero(chosen[row] & has_words).tolist()
        annotations = [_annotation(triples, row, column, cited, space) for column in columns]
        if findings.goals is None:
            goals = sorted({annotation.sdg for annotation in annotations if annotation.sdg})
        else:
            goals = every_goal[findings.goals[row] & has_words].tolist()
        annotations.sort(key=lambda annotation: -annotation.score)
        disclosures = [codes[column] for column in nearest[row]]
        labels.append(Labels(goals=goals, disclosures=disclosures, annotations=annotations, cited=bool(cited)))
    return labels


def _annotation(triples: Triples, row: int, column: int, cited: Candidates, space: LabelSpace) -> Annotation:
    id_, target_at = space.disclosures[triples.disclosure[row, column]], triples.target[row, column]
    code, _, edition = id_.partition(":")
    target = None if target_at == NO_TARGET else space.sdgs[target_at]
    return Annotation(
        gri_standard=standard_of(id_),
        gri=code,
        gri_edition=edition,
        sdg=goal_of(target) if target else None,
        sdg_target=target,
        score=round(float(triples.scores[row, column]), 4),
        link=space.links[id_].get(target, "standard-level") if target else "none",
        origin="candidate" if triples.candidate[row, column] else "alternative",
        cited_as=None if cited.get(id_) == code else cited.get(id_),
    )
