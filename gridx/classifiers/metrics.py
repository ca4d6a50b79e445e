"""The two papers' measures, and the threshold that serves macro F1."""

from collections.abc import Sequence

import numpy as np

from gridx.classifiers.families import Scores, Targets
from gridx.evaluation.datasets import GOALS, Example

_THRESHOLDS = np.arange(2, 96) / 100


def targets_of(examples: Sequence[Example], goals: Sequence[int] = GOALS) -> Targets:
    return np.array([[goal in example.goals for goal in goals] for example in examples], dtype=bool)


def top1_accuracy(scores: Scores, targets: Targets) -> float:
    """How often the best goal is one of the text's own, among the texts that have any."""
    hits = targets[np.arange(len(targets)), scores.argmax(axis=1)] & scores.any(axis=1)
    return float(hits.sum() / max(targets.any(axis=1).sum(), 1))


def macro_f1(predicted: Targets, targets: Targets) -> float:
    """The mean F1 of the goals that are true of some text or predicted for one."""
    mentions = predicted.sum(axis=0) + targets.sum(axis=0)
    f1 = 2 * (predicted & targets).sum(axis=0) / np.maximum(mentions, 1)
    return float(f1.sum() / max(np.count_nonzero(mentions), 1))


def ranking_precision(scores: Scores, targets: Targets) -> float:
    """Average precision over the goals. It needs no threshold, and is steadier than F1 on few texts."""
    from sklearn.metrics import average_precision_score

    precisions = [
        average_precision_score(truth, of_goal)
        for truth, of_goal in zip(targets.T, scores.T, strict=True)
        if truth.any()
    ]
    return float(np.mean(precisions)) if precisions else 0.0


def best_threshold(scores: Scores, targets: Targets) -> float:
    """The middle one of the thresholds that give the highest macro F1."""
    f1 = np.array([macro_f1(scores >= threshold, targets) for threshold in _THRESHOLDS])
    best = _THRESHOLDS[f1 == f1.max()]
    return float(best[len(best) // 2])
