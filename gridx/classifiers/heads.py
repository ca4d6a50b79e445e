"""Linear SVMs and one-hidden-layer networks: fitted by scikit-learn, then kept as plain arrays."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np

from gridx.classifiers.families import Scores, Targets
from gridx.labelling.arrays import sigmoid
from gridx.models.embedding import Vectors

Matrix = Any
"""Features, dense or sparse."""

_WEIGHTS_FILE = "weights.npz"
_HIDDEN_UNITS = 100
_LEARNING_RATE = 0.005
_MAX_EPOCHS = 200
_PATIENCE = 5
_LEAST_GAIN = 1e-4


@dataclass(frozen=True)
class Head:
    """Layers with ReLU between them and a sigmoid at the end. An SVM is one layer."""

    weights: list[Vectors]
    biases: list[Vectors]

    def logits(self, features: Matrix) -> Vectors:
        for weights, bias in zip(self.weights[:-1], self.biases[:-1], strict=True):
            features = np.maximum(features @ weights + bias, 0)
        return features @ self.weights[-1] + self.biases[-1]

    def scores(self, features: Matrix) -> Scores:
        return sigmoid(self.logits(features))

    def save(self, folder: Path) -> None:
        np.savez(folder / _WEIGHTS_FILE, *self.weights, *self.biases)

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / _WEIGHTS_FILE, allow_pickle=False) as file:
            arrays = [file[name] for name in file.files]
        return cls(arrays[: len(arrays) // 2], arrays[len(arrays) // 2 :])


@dataclass(frozen=True)
class Svm:
    """One class-balanced SVM a goal. One slope and offset turn every margin into a score (Platt's method)."""

    c: float
    slope: float = 1
    offset: float = 0

    def fit(self, features: Matrix, targets: Targets, seed: int) -> Head:
        from sklearn.svm import LinearSVC

        svms = [
            LinearSVC(C=self.c, class_weight="balanced", tol=1e-2, random_state=seed).fit(features, column)
            for column in targets.T
        ]
        weights = np.vstack([svm.coef_ for svm in svms]).T.astype(np.float32)
        bias = np.concatenate([svm.intercept_ for svm in svms]).astype(np.float32)
        # With weights of one length the margins are distances, which compare between goals.
        lengths = np.linalg.norm(weights, axis=0).clip(min=1e-6)
        return self._scaled(weights * lengths.mean() / lengths, bias * lengths.mean() / lengths)

    def tuned(self, train: tuple[Matrix, Targets], held_out: tuple[Matrix, Targets], seed: int) -> tuple[Self, Head]:
        """These settings completed from the held-out texts, and the head that they give on `train`."""
        from sklearn.linear_model import LogisticRegression

        head = self.fit(*train, seed)
        margins, truth = head.logits(held_out[0]).ravel(), held_out[1].ravel()
        if truth.all() or not truth.any():
            return self, head
        platt = LogisticRegression(C=10).fit(margins[:, None], truth)
        if platt.coef_.item() <= 0:  # A few unlucky texts must not turn the ranking upside down.
            return self, head
        tuned = replace(self, slope=platt.coef_.item(), offset=platt.intercept_.item())
        return tuned, tuned._scaled(head.weights[0], head.biases[0])

    def _scaled(self, weights: Vectors, bias: Vectors) -> Head:
        return Head([weights * self.slope], [bias * self.slope + self.offset])


@dataclass(frozen=True)
class GuidedSvm(Svm):
    """The last features are another model's opinion of each goal. They are added to the margins, `trust` times."""

    trust: float = 0

    def fit(self, features: Matrix, targets: Targets, seed: int) -> Head:
        goals = targets.shape[1]
        head = super().fit(features[:, :-goals], targets, seed)
        opinions = np.eye(goals, dtype=np.float32) * self.trust * self.slope
        return Head([np.vstack([*head.weights, opinions])], head.biases)


@dataclass(frozen=True)
class Mlp:
    """The SDGi paper's network: 100 ReLU units, Adam and early stopping."""

    alpha: float
    epochs: int = _MAX_EPOCHS

    def fit(self, features: Matrix, targets: Targets, seed: int) -> Head:
        network = self._network(seed)
        for _ in range(self.epochs):
            head = _after_an_epoch(network, features, targets)
        return head

    def tuned(self, train: tuple[Matrix, Targets], held_out: tuple[Matrix, Targets], seed: int) -> tuple[Self, Head]:
        """These settings with the epoch of least held-out loss, and the head of that epoch."""
        # scikit-learn's own early stopping watches exact matches of all goals, which stay at 0 for many epochs.
        network = self._network(seed)
        least_loss, best_epoch = math.inf, 0
        for epoch in range(1, self.epochs + 1):
            head = _after_an_epoch(network, *train)
            loss = cross_entropy(head.logits(held_out[0]), held_out[1]).mean()
            if loss < least_loss - _LEAST_GAIN:
                least_loss, best_epoch, best = loss, epoch, head
            elif epoch - best_epoch >= _PATIENCE:
                break
        return type(self)(self.alpha, best_epoch), best

    def _network(self, seed: int) -> Any:
        from sklearn.neural_network import MLPClassifier

        # Given a plain seed, partial_fit would shuffle every epoch the same way.
        random = np.random.RandomState(seed)
        return MLPClassifier([_HIDDEN_UNITS], alpha=self.alpha, learning_rate_init=_LEARNING_RATE, random_state=random)


def cross_entropy(logits: Vectors, targets: Targets) -> Vectors:
    """Each text's binary cross-entropy, averaged over the goals."""
    return np.logaddexp(0, np.where(targets, -logits, logits)).mean(axis=1)


def _after_an_epoch(network: Any, features: Matrix, targets: Targets) -> Head:
    network.partial_fit(features, targets.astype(int), classes=np.arange(targets.shape[1]))
    return Head([weights.copy() for weights in network.coefs_], [bias.copy() for bias in network.intercepts_])
