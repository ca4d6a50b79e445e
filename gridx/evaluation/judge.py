"""Measures a judge against OSDG's volunteers, and finds its threshold."""

import logging
import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import roc_auc_score, roc_curve
from sklearn.model_selection import StratifiedKFold

from gridx.api.labeller import Labeller
from gridx.errors import GridxError
from gridx.evaluation.datasets import Vote, read_votes
from gridx.evaluation.intervals import Measure, share
from gridx.judging.judge import Judge, OllamaJudge
from gridx.judging.questions import Question, ask, prompt_for
from gridx.judging.thresholds import save_threshold
from gridx.judging.verdicts import LIKELY, PLAIN_THRESHOLD, confidence_decides
from gridx.progress import Progress, silent
from gridx.taxonomy.catalog import load_catalog

Mask = NDArray[np.bool_]
Chances = NDArray[np.float64]

_FOLDS = 5
_AGREEMENT_BINS = ((0.0, 0.4), (0.4, 0.7), (0.7, 1.0))


def evaluate_judge(
    data: Path, *, judge: Judge | None = None, sample: int = 200, save: bool = True, progress: Progress = silent
) -> list[Measure]:
    """Every figure at the calibrated threshold is cross-validated: a row never helps to choose its own threshold."""
    judge = judge or OllamaJudge()
    votes = [vote for vote in read_votes(data) if vote.yes != vote.no]
    votes = random.Random(0).sample(votes, min(sample, len(votes)))
    _require_both_kinds(votes, data)
    catalog = load_catalog()
    questions = [Question("", "", prompt_for(vote.text, None, str(vote.goal), catalog)) for vote in votes]
    answered = [
        (v, a.p_yes) for v, a in zip(votes, ask(judge, questions, progress), strict=True) if a.p_yes is not None
    ]
    readable = share("Replies that could be read", [index < len(answered) for index in range(len(votes))])
    votes, p_yes = [vote for vote, _ in answered], np.array([p for _, p in answered])
    _require_both_kinds(votes, f"{data}, in the rows where the reply of {judge.name} could be read")
    truth = np.array([vote.accepted for vote in votes])
    kept, threshold = _cross_validated(p_yes, truth), best_threshold(p_yes, truth)
    if save:
        save_threshold(judge.identity, threshold)
        logging.getLogger(__name__).info("%s now accepts from P(Yes) = %.3f.", judge.name, threshold)
    return [
        readable,
        Measure(measure="AUC", value=round(roc_auc_score(truth, p_yes), 3), cases=len(votes)),
        Measure(measure="Threshold", value=round(threshold, 4), cases=len(votes)),
        *_shares({"Accuracy of the plain Yes or No": (p_yes >= PLAIN_THRESHOLD) == truth}),
        *_shares({"Accuracy at the threshold": kept == truth}),
        *_retention_curve(votes, truth, kept),
        *_effect_on_labels(votes, truth, kept, progress),
    ]


def best_threshold(p_yes: Chances, truth: Mask) -> float:
    """The best balanced accuracy, which does not depend on how many of the file's rows were rejected."""
    false_rate, true_rate, thresholds = roc_curve(truth, p_yes)
    return min(1.0, float(thresholds[np.argmax(true_rate - false_rate)]))


def _cross_validated(p_yes: Chances, truth: Mask) -> Mask:
    kept = np.zeros_like(truth)
    for fitted, held_out in StratifiedKFold(_FOLDS).split(p_yes, truth):
        kept[held_out] = p_yes[held_out] >= best_threshold(p_yes[fitted], truth[fitted])
    return kept


def _retention_curve(votes: Sequence[Vote], truth: Mask, kept: Mask) -> list[Measure]:
    agreement = np.array([vote.agreement for vote in votes])
    return _shares(
        {
            f"Retained: people {verdict}, agreement ({low}, {high}]": kept[
                rows & (agreement > low) & (agreement <= high)
            ]
            for verdict, rows in (("accepted", truth), ("rejected", ~truth))
            for low, high in _AGREEMENT_BINS
        }
    )


def _effect_on_labels(votes: Sequence[Vote], truth: Mask, kept: Mask, progress: Progress) -> list[Measure]:
    """What judging does to the default method's triples, with every one judged and with the shortcut."""
    labelled = Labeller().label([vote.text for vote in votes], progress=progress)
    confidences = [
        max((a.confidence or 0 for a in labels.annotations if a.sdg == vote.goal), default=None)
        for vote, labels in zip(votes, labelled, strict=True)
    ]
    proposed = np.array([confidence is not None for confidence in confidences])
    decided = np.array([confidence_decides(confidence) for confidence in confidences])
    likely = np.array([(confidence or 0) >= LIKELY for confidence in confidences])
    outcomes = {
        "no judge": proposed,
        "judge-all": proposed & kept,
        # A triple that was not asked about stays in the store, unless the user filters on confidence.
        "shortcut": proposed & (decided | kept),
        "shortcut, the unlikely dropped": proposed & np.where(decided, likely, kept),
    }
    figures = {}
    for name, found in outcomes.items():
        figures[f"Labels, {name}: precision"] = truth[found]
        figures[f"Labels, {name}: recall"] = found[truth]
        figures[f"Labels, {name}: accuracy"] = found == truth
    return _shares(figures | {"Calls that the shortcut saves": decided[proposed]})


def _shares(hits: dict[str, Mask]) -> list[Measure]:
    return [share(name, mask.tolist()) for name, mask in hits.items() if len(mask)]


def _require_both_kinds(votes: Sequence[Vote], source: object) -> None:
    accepted = sum(vote.accepted for vote in votes)
    if min(accepted, len(votes) - accepted) < _FOLDS:
        raise GridxError(
            f"{source}: {accepted} accepted and {len(votes) - accepted} rejected rows are too few to calibrate on. "
            f"Raise --sample, or give a file with at least {_FOLDS} of each."
        )
