"""Measures a judge against OSDG's volunteers, whose votes name a goal and no disclosure."""

import logging
import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import roc_auc_score, roc_curve
from sklearn.model_selection import StratifiedKFold

from gridx.errors import GridxError
from gridx.evaluation.datasets import Vote, read_votes
from gridx.evaluation.measures import Measure, share
from gridx.judging.asking import Question, ask
from gridx.judging.calibration import PLAIN_THRESHOLD, Calibration, save_calibration, saved_calibration
from gridx.judging.judge import Judge
from gridx.judging.prompts import topic_prompt
from gridx.progress import Progress
from gridx.taxonomy.catalog import load_catalog

_FOLDS = 5
_AGREEMENT_BINS = ((0.0, 0.4), (0.4, 0.7), (0.7, 1.0))


def evaluate_on_votes(data: Path, judge: Judge, sample: int, save: bool, progress: Progress) -> list[Measure]:
    """Every figure at the threshold is cross-validated: a row never helps to choose its own threshold."""
    votes = [vote for vote in read_votes(data) if vote.yes != vote.no]
    votes = random.Random(0).sample(votes, min(sample, len(votes)))
    _require_both_kinds(votes, data)
    questions = [Question("", "", topic_prompt(vote.text, None, str(vote.goal), load_catalog())) for vote in votes]
    answers = [answer.p_yes for answer in ask(judge, questions, progress)]
    votes = [vote for vote, p_yes in zip(votes, answers, strict=True) if p_yes is not None]
    _require_both_kinds(votes, f"{data}, in the rows where the reply of {judge.name} could be read")
    p_yes, truth = np.array([p for p in answers if p is not None]), np.array([vote.accepted for vote in votes])
    threshold, kept = _best_threshold(p_yes, truth), np.zeros_like(truth)
    for fitted, held_out in StratifiedKFold(_FOLDS).split(p_yes, truth):
        kept[held_out] = p_yes[held_out] >= _best_threshold(p_yes[fitted], truth[fitted])
    if save and (saved_calibration(judge.identity) or Calibration()).helps is None:
        save_calibration(judge.identity, Calibration(threshold=threshold))
    logging.getLogger(__name__).info(
        "Votes on goals do not show whether %s makes labels better. Run `gridx eval judge` with no file.", judge.name
    )
    agreement = np.array([vote.agreement for vote in votes])
    retained = {
        f"Retained: people {verdict}, agreement ({low}, {high}]": kept[rows & (agreement > low) & (agreement <= high)]
        for verdict, rows in (("accepted", truth), ("rejected", ~truth))
        for low, high in _AGREEMENT_BINS
    }
    return [
        share("Replies that could be read", [p is not None for p in answers]),
        Measure(measure="AUC", value=round(roc_auc_score(truth, p_yes), 3), cases=len(votes)),
        Measure(measure="Threshold", value=round(threshold, 4), cases=len(votes)),
        share("Accuracy of the plain Yes or No", ((p_yes >= PLAIN_THRESHOLD) == truth).tolist()),
        share("Accuracy at the threshold", (kept == truth).tolist()),
        *(share(name, hits.tolist()) for name, hits in retained.items() if len(hits)),
    ]


def _best_threshold(p_yes: NDArray[np.float64], truth: NDArray[np.bool_]) -> float:
    """The best balanced accuracy, which does not depend on how many of the file's rows were rejected."""
    false_rate, true_rate, thresholds = roc_curve(truth, p_yes)
    return min(1.0, float(thresholds[np.argmax(true_rate - false_rate)]))


def _require_both_kinds(votes: Sequence[Vote], source: object) -> None:
    accepted = sum(vote.accepted for vote in votes)
    if min(accepted, len(votes) - accepted) < _FOLDS:
        raise GridxError(
            f"{source}: {accepted} accepted and {len(votes) - accepted} rejected rows are too few to calibrate on. "
            f"Raise --sample, or give a file with at least {_FOLDS} of each."
        )
