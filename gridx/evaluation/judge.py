"""Measures whether a judge makes the labels better, and calibrates it."""

import logging
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from gridx import locations
from gridx.errors import GridxError
from gridx.evaluation.judge_votes import evaluate_on_votes
from gridx.evaluation.measures import Measure, share
from gridx.evaluation.proposals import Proposal, proposed, read_labelled, reviewed
from gridx.judging.asking import Question, ask
from gridx.judging.calibration import Calibration, log_odds, save_calibration
from gridx.judging.judge import Judge, OllamaJudge, require_answers, standing
from gridx.judging.prompts import label_prompt
from gridx.judging.rules import ACCEPTED_FROM, Rules, is_doubtful
from gridx.labelling.text_labeller import TextLabeller
from gridx.progress import Progress, silent
from gridx.spreadsheets.reader import read_table
from gridx.store.database import Database
from gridx.store.snapshot import Snapshot
from gridx.taxonomy.catalog import Catalog

Mask = NDArray[np.bool_]
Numbers = NDArray[np.float64]

SHIPPED_SET = locations.PROMPTS / "judge_calibration.jsonl"
_VOTES = {"text": (), "votes": ("labels_positive",)}
_FOLDS = 5
_FEWEST_OF_A_KIND = 5
_RESAMPLES = 2000


@dataclass(frozen=True)
class Trial:
    """Proposals, and the judge's P(Yes) for each: NaN where it was not asked or could not be read."""

    proposals: Sequence[Proposal]
    p_yes: Numbers

    @property
    def right(self) -> Mask:
        return np.array([proposal.right for proposal in self.proposals], dtype=bool)

    @property
    def answered(self) -> Mask:
        return ~np.isnan(self.p_yes)

    @property
    def groups(self) -> NDArray[np.intp]:
        """Labels of one report are alike, so folds and resamples keep reports whole, or if few, paragraphs."""
        reports = [proposal.report for proposal in self.proposals]
        names = reports if len(set(reports)) >= 2 * _FOLDS else [p.paragraph.passage for p in self.proposals]
        return np.unique(names, return_inverse=True)[1]

    def kept(self, calibration: Calibration | None) -> Mask:
        """The labels that are accepted with a judge so calibrated, or with none."""
        confidences = [proposal.label.confidence or 0 for proposal in self.proposals]
        chances = [
            calibration.combined(confidence, p_yes) if calibration and answered else confidence
            for confidence, p_yes, answered in zip(confidences, self.p_yes, self.answered, strict=True)
        ]
        return np.array(chances) >= ACCEPTED_FROM


def evaluate_judge(
    data: Path | None,
    *,
    judge: Judge | None = None,
    sample: int = 200,
    save: bool = True,
    indexes: str | Path | None = None,
    progress: Progress = silent,
) -> list[Measure]:
    """`data` is a file of labelled paragraphs or of OSDG's votes, a store that holds reviews, or None for gridx's set.

    The figures are of the labels whose role is "discloses". Those with the judge are cross-validated: no label helps to
    fit the calibration that decides it.
    """
    judge, data = judge or OllamaJudge(), data or SHIPPED_SET
    if not data.is_dir() and any(row["votes"] for row in read_table(data, {}, _VOTES)):
        return evaluate_on_votes(data, judge, sample, save, progress)
    require_answers(judge)
    if data.is_dir():
        snapshot = Snapshot(Database(data))
        catalog, proposals = snapshot.catalog, reviewed(snapshot)
    else:
        # The permissive policy also gives the labels that a judge might save.
        labeller = TextLabeller(indexes, policy="permissive")
        catalog, proposals = labeller.catalog, proposed(read_labelled(data, labeller.catalog), labeller, progress)
    proposals = sampled([p for p in proposals if p.label.confidence is not None], sample)
    _require_both_kinds([p.right for p in proposals if is_doubtful(p.label)], data)
    trial = put_to(judge, proposals, catalog, progress)
    _require_both_kinds(trial.right[trial.answered].tolist(), data, f", where the reply of {judge.name} could be read")
    *rows, gain = measures(trial, _cross_validated(trial))
    calibration = fitted(trial, trial.answered)
    calibration.helps = calibration.weight > 0 and (gain.low or 0) > 0
    if save:
        save_calibration(judge.identity, calibration)
    outcome = standing(judge, Rules(calibrations={judge.identity: calibration}))
    logging.getLogger(__name__).info("%s%s", "" if save else "Not saved: ", outcome)
    found = {"Threshold": calibration.threshold, "Weight": calibration.weight, "Beats no judge": calibration.helps}
    calls = int(trial.answered.sum())
    return [*rows, gain, *(Measure(measure=name, value=round(value, 4), cases=calls) for name, value in found.items())]


def sampled(proposals: Sequence[Proposal], calls: int) -> list[Proposal]:
    """A random part of the proposals that takes at most so many calls. Sure and doubtful ones keep their shares."""
    chosen = []
    for index in random.Random(0).sample(range(len(proposals)), len(proposals)):
        if (calls := calls - is_doubtful(proposals[index].label)) < 0:
            break
        chosen.append(index)
    return [proposals[index] for index in sorted(chosen)]


def put_to(judge: Judge, proposals: Sequence[Proposal], catalog: Catalog, progress: Progress = silent) -> Trial:
    doubtful = [index for index, proposal in enumerate(proposals) if is_doubtful(proposal.label)]
    prompts = [label_prompt(proposals[index].paragraph, proposals[index].label, catalog) for index in doubtful]
    p_yes = np.full(len(proposals), np.nan)
    p_yes[doubtful] = [answer.p_yes for answer in ask(judge, [Question("", "", text) for text in prompts], progress)]
    return Trial(proposals, p_yes)


def fitted(trial: Trial, rows: Mask) -> Calibration:
    """Right and wrong labels weigh the same, so the line gives the answer's evidence and none of the base rate."""
    odds, right = np.array([log_odds(p) for p in trial.p_yes[rows]]), trial.right[rows]
    if len(set(right)) < 2 or np.ptp(odds) == 0:
        return Calibration(weight=0)
    line = LogisticRegression(class_weight="balanced").fit(((odds - odds.mean()) / odds.std())[:, None], right)
    if (weight := line.coef_.item() / odds.std()) <= 0:
        return Calibration(weight=0)
    neutral = odds.mean() - line.intercept_.item() / weight
    return Calibration(threshold=1 / (1 + np.exp(-neutral)), weight=weight)


def measures(trial: Trial, kept: Mask) -> list[Measure]:
    """Recall is of the right proposals. The gain in F1 comes last."""
    right, answered, size = trial.right, trial.answered, len(trial.proposals)
    doubtful = np.array([is_doubtful(proposal.label) for proposal in trial.proposals])
    without, with_judge = _resampled(trial, trial.kept(None)), _resampled(trial, kept)
    figures = {
        f"{name} {way}": scores[name]
        for name in without
        for way, scores in (("without the judge", without), ("with the judge", with_judge))
    } | {f"{name}, gain": with_judge[name] - without[name] for name in without}
    auc = roc_auc_score(right[answered], trial.p_yes[answered])
    return [
        share("Labels put to the judge", doubtful.tolist()),
        share("Replies that could be read", answered[doubtful].tolist()),
        Measure(measure="AUC", value=round(auc, 3), cases=int(answered.sum())),
        *(_measure(name, values, size) for name, values in figures.items()),
    ]


def _cross_validated(trial: Trial) -> Mask:
    kept, folds = trial.kept(None), trial.groups % _FOLDS
    for fold in range(_FOLDS):
        held_out = folds == fold
        kept[held_out] = trial.kept(fitted(trial, trial.answered & ~held_out))[held_out]
    return kept


def _resampled(trial: Trial, kept: Mask) -> dict[str, Numbers]:
    """Each figure on all the groups, then on resamples of them. Those never vary, so differences are paired."""
    groups = trial.groups
    count = groups.max() + 1
    draws = np.vstack([np.ones(count), np.random.default_rng(0).multinomial(count, [1 / count] * count, _RESAMPLES)])
    hits, given, due = (draws @ np.bincount(groups, rows) for rows in (kept & trial.right, kept, trial.right))
    return {
        "Precision": hits / np.maximum(given, 1),
        "Recall": hits / np.maximum(due, 1),
        "F1": 2 * hits / np.maximum(given + due, 1),
    }


def _measure(name: str, values: Numbers, cases: int) -> Measure:
    value, low, high = (round(100 * float(x), 1) for x in (values[0], *np.percentile(values[1:], [2.5, 97.5])))
    return Measure(measure=name, value=value, low=low, high=high, cases=cases)


def _require_both_kinds(right: Sequence[bool], data: Path, part: str = "") -> None:
    if min(sum(right), len(right) - sum(right)) < _FEWEST_OF_A_KIND:
        own_remedies = "label or review more, raise --sample, or run `gridx eval judge` with no data"
        raise GridxError(
            f"{data}{part}: of the labels whose confidence is in doubt, {sum(right)} are right and "
            f"{len(right) - sum(right)} wrong, which is too few to calibrate on. It takes {_FEWEST_OF_A_KIND} of each: "
            f"{'raise --sample, or give data of your own' if data == SHIPPED_SET else own_remedies}."
        )
