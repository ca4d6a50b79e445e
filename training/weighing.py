"""Fits the weights of the evidence on reports that the network never saw, and measures the labels there."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from gridx.labelling.arrays import Scores
from gridx.labelling.candidates import Candidates, printed_in
from gridx.labelling.encoded import Encoded, encode
from gridx.labelling.evidence import Citations, Evidence, Weights
from gridx.labelling.label_space import LabelSpace, standard_of
from gridx.labelling.learned import Printed
from gridx.labelling.scorer import Scorer
from gridx.models.embedding import with_heading
from gridx.models.encoder import encoder_for
from gridx.records import Labels, Paragraph, Policy
from gridx.taxonomy.editions import UNIVERSAL_2016, UNIVERSAL_2021
from training.corpus import HELD_OUT, labelled_row, report_rows

# Below this log-odds nothing is ever labelled, and the millions of such cases would outweigh those that matter.
_HOPELESS = -6.0


@dataclass(frozen=True)
class HeldOut:
    """One report's labelled paragraphs, under one edition of the general disclosures."""

    report: str
    edition: str
    rows: list[dict[str, Any]]
    encoded: Encoded
    candidates: list[Candidates]
    printed: list[Printed]
    space: LabelSpace
    truth: dict[str, Scores]
    """By the name of each chance."""

    def labels(self, scorer: Scorer, weights: Weights, policy: Policy) -> list[Labels]:
        paragraphs, in_force = list(map(Paragraph.model_validate, self.rows)), set(self.space.disclosures)
        method = replace(scorer.learned, weights=weights)
        return method.labels(paragraphs, self.encoded, self.candidates, self.printed, self.space, in_force, policy)


def held_out_reports(data: Path, scorer: Scorer) -> Iterator[HeldOut]:
    labelled = [row for row in report_rows(data) if row["report"] in HELD_OUT and "discloses" in row]
    return as_reports(labelled, scorer)


def as_reports(labelled: Sequence[dict[str, Any]], scorer: Scorer) -> Iterator[HeldOut]:
    """Those in a language that the scorer reads."""
    labelled = [row for row in labelled if scorer.language in (None, row["language"])]
    catalog, outputs, encoder = scorer.catalog, scorer.learned.outputs, encoder_for(scorer.encoder, None, "cpu")
    topics = {standard: edition for standard, edition in catalog.editions().items() if standard not in UNIVERSAL_2021}
    for report, of_report in groupby(labelled, key=lambda row: row["report"]):
        rows = list(of_report)
        paragraphs = [Paragraph.model_validate(row) for row in rows]
        encoded = encode([with_heading(it.text, it.heading) for it in paragraphs], encoder).read_by(scorer.network)
        for edition, universal in (("2021", UNIVERSAL_2021), ("2016", UNIVERSAL_2016)):
            editions = topics | universal
            space = scorer.space({it.id for it in catalog.in_force(editions)} & set(outputs.discloses))
            cited = [{same for id_ in row["cited"] for same in catalog.equivalents(id_)} for row in rows]
            candidates = [{id_: id_ for id_ in space.disclosures if id_ in ids} for ids in cited]
            printed = [printed_in(paragraph, catalog, editions) for paragraph in paragraphs]
            yield HeldOut(report, edition, rows, encoded, candidates, printed, space, _truth(rows, space, scorer))


def fit_weights(reports: Sequence[HeldOut], scorer: Scorer) -> Weights:
    of_disclosures, of_goals = [], []
    for it in reports:
        citations = Citations(it.space.mask(it.candidates), it.space.mask(it.printed))
        found = scorer.learned.evidence(it.encoded, scorer.index.search(it.encoded.embedded), citations, it.space)
        of_disclosures.append(found[0])
        of_goals.append(found[1])

    weights = _fitted(reports, of_disclosures, of_goals)
    if not scorer.language:
        weights.without_terms = _fitted(reports, _without_terms(of_disclosures), _without_terms(of_goals))
    return weights


def _without_terms(evidence: Sequence[Evidence]) -> list[Evidence]:
    return [{kind: values for kind, values in it.items() if not kind.startswith("terms")} for it in evidence]


def _fitted(reports: Sequence[HeldOut], of_disclosures: Sequence[Evidence], of_goals: Sequence[Evidence]) -> Weights:
    def fitted(chance: str, evidence: Sequence[Evidence], matters: Callable[[Evidence], Any]) -> dict[str, float]:
        kinds, masks = list(evidence[0]), [matters(it) for it in evidence]
        inputs = np.vstack(
            [np.stack([it[kind][mask] for kind in kinds], 1) for it, mask in zip(evidence, masks, strict=True)]
        )
        wanted = np.concatenate([it.truth[chance][mask] for it, mask in zip(reports, masks, strict=True)])
        model = LogisticRegression(fit_intercept=False, solver="newton-cholesky").fit(inputs, wanted)
        return {kind: round(float(weight), 3) for kind, weight in zip(kinds, model.coef_[0], strict=True)}

    def may_be_on_topic(evidence: Evidence) -> Any:
        return evidence["discusses"] > _HOPELESS / 2

    return Weights(
        discloses=fitted("discloses", of_disclosures, lambda it: it["discloses"] + it["a_row_says_more"] > _HOPELESS),
        discusses=fitted("discusses", of_disclosures, lambda it: it["discusses"] > _HOPELESS),
        on_topic=fitted("on_topic", of_disclosures, may_be_on_topic),
        goals=fitted("goals", of_goals, lambda it: it["goal"] > _HOPELESS),
    )


def cross_validated(reports: Sequence[HeldOut], scorer: Scorer, policy: Policy, folds: int = 3) -> list[list[Labels]]:
    """Each report's labels, under weights that were fitted on other reports."""
    fold_of = {name: at % folds for at, name in enumerate(dict.fromkeys(it.report for it in reports))}
    weights = [fit_weights([it for it in reports if fold_of[it.report] != fold], scorer) for fold in range(folds)]
    return [it.labels(scorer, weights[fold_of[it.report]], policy) for it in reports]


def _truth(rows: Sequence[Mapping[str, Any]], space: LabelSpace, scorer: Scorer) -> dict[str, Scores]:
    truths = [labelled_row(dict(row), scorer.learned.outputs).truth for row in rows]

    def table(keys: Sequence[Sequence[tuple[str, str]]]) -> Scores:
        return np.array([[any(key in truth for key in of_column) for of_column in keys] for truth in truths])

    ids = space.disclosures
    discloses = table([[("discloses", id_)] for id_ in ids])
    subjects = [[id_, *scorer.catalog.successors.get(id_, ())] for id_ in ids]
    discusses = discloses | table([[("discusses", id_) for id_ in subject] for subject in subjects])
    return {
        "discloses": discloses,
        "discusses": discusses,
        "on_topic": discusses | table([[("topics", standard_of(id_))] for id_ in ids]),
        "goals": table([[("goals", str(goal))] for goal in space.goal_columns]),
    }
