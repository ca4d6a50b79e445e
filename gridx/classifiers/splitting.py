"""Ways to set texts aside: for validation, and for a random or an adversarial test set."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gridx.classifiers.families import Rows, Targets
from gridx.classifiers.heads import Mlp, cross_entropy
from gridx.errors import GridxError
from gridx.evaluation.datasets import Example
from gridx.models.embedding import Vectors

SHARE = 0.2
_MOST_HELD_OUT = 2000
_PROBE = Mlp(alpha=1e-3)
# A text that the network finds trivial can still be drawn.
_LEAST_LOSS = 1e-9


def hold_out(targets: Targets, seed: int, share: float = SHARE) -> tuple[Rows, Rows]:
    """Training and validation rows. Each goal keeps a text with it and a text without it for training."""
    order = np.random.default_rng(seed).permutation(len(targets))
    needed = order[np.union1d(targets[order].argmax(axis=0), targets[order].argmin(axis=0))]
    spare = order[~np.isin(order, needed)]
    if not len(spare):
        raise GridxError(f"{len(targets)} texts are too few to train on. Give several texts for each goal.")
    held_out = spare[-int(np.clip(round(share * len(targets)), 1, _MOST_HELD_OUT)) :]
    return np.setdiff1d(order, held_out), np.sort(held_out)


def random_split(examples: Sequence[Example], seed: int) -> Rows:
    """The rows of a test set drawn evenly."""
    return np.sort(np.random.default_rng(seed).permutation(len(examples))[: round(SHARE * len(examples))])


def adversarial_split(examples: Sequence[Example], vectors: Vectors, targets: Targets, seed: int) -> Rows:
    """The rows of the SDGi paper's test set, drawn by the loss of a shallow network fitted to all the texts."""
    train, held_out = hold_out(targets, seed)
    tuned, _ = _PROBE.tuned((vectors[train], targets[train]), (vectors[held_out], targets[held_out]), seed)
    losses = cross_entropy(tuned.fit(vectors, targets, seed).logits(vectors), targets)
    return _stratified_draw(examples, losses.astype(float) + _LEAST_LOSS, seed)


def _stratified_draw(examples: Sequence[Example], weights: NDArray[np.float64], seed: int) -> Rows:
    strata = defaultdict(list)
    for row, example in enumerate(examples):
        strata[example.language, example.size_bucket, len(example.goals) > 1].append(row)
    random = np.random.default_rng(seed)
    drawn = [
        random.choice(rows, round(SHARE * len(rows)), replace=False, p=weights[rows] / weights[rows].sum())
        for rows in strata.values()
    ]
    return np.sort(np.concatenate(drawn))
