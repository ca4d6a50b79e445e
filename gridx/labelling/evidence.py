"""What speaks for each disclosure and goal in a text, and the chances that this adds up to.

The network's logits, the terms' margins, FAISS's cosines, the content index and printed codes are kinds of evidence.
Their weights are fitted on reports that the network never saw, which also calibrates the chances.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gridx.labelling.arrays import Mask, Scores, log_odds, sigmoid
from gridx.labelling.index import Matches
from gridx.labelling.label_space import LabelSpace
from gridx.labelling.manifest import CosineScale
from gridx.labelling.outputs import Outputs
from gridx.labelling.readings import Reading
from gridx.labelling.sources import Sources
from gridx.records import Record

WEIGHTS_FILE = "weights.json"
Evidence = dict[str, Scores]
"""By kind, a figure for each text and code."""

_NESTED = ("discloses", "discusses", "on_topic")
_NEVER, _NO_MARGIN = -14.0, -1.0
# A disclosure with no kin among the outputs has only its topic and FAISS to speak for it, so it is held back.
_UNLEARNED = 2.0
# A goal has dozens of texts, and any one of them may be near by accident.
_GOAL_NEIGHBOURS = 3
# Ranking: among likely paragraphs, the one that is nearest to the description is the likeliest to be cited for a topic.
_TOPIC_PULL, _GENERAL_PULL, _CLOSE = 2.0, 0.5, 3.0
# In log-odds. A footnote mostly explains a figure that stands elsewhere, but it is the usual place for a restatement.
_FOOTNOTE_DOUBT = 1.0
_RESTATEMENTS = ("2-4:2021", "102-48:2016")


class Weights(Record):
    """For each chance, the weight of each kind of evidence in its log-odds."""

    discloses: dict[str, float]
    discusses: dict[str, float]
    on_topic: dict[str, float]
    goals: dict[str, float]
    without_terms: "Weights | None" = None
    """For a network that reads more languages than its terms do."""

    def log_odds(self, chance: str, evidence: Evidence, strangeness: Scores) -> Scores:
        """The stranger a text is to the terms, the more the weights without them count."""
        own = np.sum([weight * evidence[kind] for kind, weight in getattr(self, chance).items()], axis=0)
        if not self.without_terms:
            return own
        return own + strangeness[:, None] * (self.without_terms.log_odds(chance, evidence, strangeness) - own)


class Citations(NamedTuple):
    """What the report itself says. The masks are (texts, disclosures)."""

    cited: Mask
    printed: Mask
    footnotes: Sequence[bool] = (False,)
    """Whether each text is set as a footnote."""


@dataclass(frozen=True)
class Chances:
    """Calibrated probabilities. All but `goals` are (texts, ids)."""

    ids: Sequence[str]
    discloses: Scores
    discusses: Scores
    """That it discloses it, or is on its subject."""
    on_topic: Scores
    """That it discusses it, or is about its topic standard."""
    goals: Scores
    """(texts, goals)"""
    scores: Scores
    """One figure from 0 to 1 to rank by, in which disclosing counts for more than discussing."""

    def only(self, disclosures: Mask, goals: Mask) -> "Chances":
        """With no chance for the others."""
        by_id = (self.discloses, self.discusses, self.on_topic, self.scores)
        discloses, discusses, on_topic, scores = (it * disclosures for it in by_id)
        return Chances(self.ids, discloses, discusses, on_topic, self.goals * goals, scores)


def disclosure_evidence(
    readings: Sequence[Reading],
    margins: Scores,
    matches: Matches,
    scale: CosineScale,
    citations: Citations,
    space: LabelSpace,
    sources: Sequence[Sources],
) -> Evidence:
    logits = np.array([reading.logits for reading in readings], np.float32)
    of_rows = logits.copy()
    for own, reading in zip(of_rows, readings, strict=True):
        own[: len(reading.best_rows)] = reading.best_rows

    def highest(kind: str, logits: Scores = logits, otherwise: float = _NEVER) -> Scores:
        return np.stack([logits[:, getattr(it, kind)].max(axis=1, initial=otherwise) for it in sources], axis=1)

    def of_standard(values: Scores) -> Scores:
        best = np.empty_like(values)
        for columns in space.standard_columns.values():
            best[:, columns] = values[:, columns].max(axis=1, keepdims=True)
        return best

    discloses, discusses, topic = map(highest, ("discloses", "discusses", "topic"))
    row_lead = highest("discloses", of_rows) - discloses
    is_topic, is_own, is_learned = np.array([(bool(it.topic), it.is_own, bool(it.discloses)) for it in sources]).T
    nearness = (matches.best(space.disclosures) - scale.mean) / scale.deviation
    # Among disclosures that borrow their logits from another edition, FAISS tells which is meant.
    behind = np.where(is_own, 0, of_standard(nearness) - nearness)
    discusses = np.where(is_learned, discusses - behind, topic.clip(max=_UNLEARNED) - _UNLEARNED * behind)
    discloses = np.where(is_learned, discloses - behind, discusses - 2 * _UNLEARNED)
    for columns in _sharing_a_subject(sources):
        discusses[:, columns] += discloses[:, columns] - discloses[:, columns].max(axis=1, keepdims=True)
    discusses = np.maximum(discusses, discloses)
    terms_discuss = np.maximum(highest("discusses", margins, _NO_MARGIN), highest("discloses", margins, _NO_MARGIN))
    cited, printed = citations.cited.astype(np.float32), citations.printed.astype(np.float32)
    return {
        "constant": np.ones_like(nearness),
        "general": np.broadcast_to(~is_topic, nearness.shape).astype(np.float32),
        "discloses": discloses,
        "discusses": discusses,
        "topic": np.where(is_topic, topic, discusses),
        "a_row_says_more": row_lead.clip(min=0),
        "no_row_says_so": row_lead.clip(max=0),
        "terms_disclose": highest("discloses", margins, _NO_MARGIN),
        "terms_discuss": terms_discuss,
        "terms_of_topic": np.where(is_topic, highest("topic", margins, _NO_MARGIN), terms_discuss),
        "nearness": nearness,
        "behind_the_best": discloses - discloses.max(axis=1, keepdims=True),
        "cited": cited,
        "others_cited": cited.max(axis=1, keepdims=True) - cited,
        "printed": printed,
    }


def goal_evidence(
    readings: Sequence[Reading],
    margins: Scores,
    matches: Matches,
    scale: CosineScale,
    space: LabelSpace,
    outputs: Outputs,
) -> Evidence:
    codes = [[space.sdgs[at] for at in columns] for columns in space.goal_columns.values()]
    nearness = (matches.mean_of_best(codes, _GOAL_NEIGHBOURS) - scale.mean) / scale.deviation
    logits = np.array([reading.logits for reading in readings], np.float32)
    columns = [outputs.columns["goals", str(goal)] for goal in space.goal_columns]
    return {
        "constant": np.ones_like(nearness),
        "goal": logits[:, columns],
        "terms": margins[:, columns],
        "nearness": nearness,
    }


def chances_from(
    ids: Sequence[str],
    weights: Weights,
    of_disclosures: Evidence,
    of_goals: Evidence,
    taught: Scores,
    footnotes: Sequence[bool],
    strangeness: Scores,
) -> Chances:
    """`taught` is what reviews add to the log-odds of each disclosure."""
    nested = [weights.log_odds(it, of_disclosures, strangeness) + taught for it in _NESTED]
    nested[0] -= _FOOTNOTE_DOUBT * np.outer(footnotes, [id_ not in _RESTATEMENTS for id_ in ids])
    discloses, discusses, on_topic = np.maximum.accumulate(list(map(sigmoid, nested)))
    pull = np.where(of_disclosures["general"], _GENERAL_PULL, _TOPIC_PULL) * (of_disclosures["nearness"] - _CLOSE)
    scores = sigmoid((log_odds((discloses + discusses + on_topic) / 3) + pull) / 2)
    goals = sigmoid(weights.log_odds("goals", of_goals, strangeness))
    return Chances(ids, discloses, discusses, on_topic, goals, scores)


def _sharing_a_subject(sources: Sequence[Sources]) -> list[list[int]]:
    """Groups of general disclosures of 2016 with one successor, such as 102-40, 102-42 and 102-43."""
    groups: dict[int, list[int]] = {}
    for column, it in enumerate(sources):
        if it.is_own and it.discusses:
            groups.setdefault(it.discusses[0], []).append(column)
    return [columns for columns in groups.values() if len(columns) > 1]
