"""TF-IDF or embeddings under an SVM or a small network, tuned by grid search."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from gridx.classifiers.families import Fit, Runtime, Scores, Settings, Targets
from gridx.classifiers.features import Embeddings, Tfidf, has_opinions
from gridx.classifiers.heads import GuidedSvm, Head, Mlp, Svm
from gridx.classifiers.metrics import ranking_precision
from gridx.classifiers.records import ModelCard
from gridx.classifiers.splitting import hold_out
from gridx.evaluation.datasets import GOALS
from gridx.models.encoder import load_encoder
from gridx.progress import Progress

_GRIDS: dict[str, Sequence[Svm | Mlp]] = {
    "svm": [Svm(c) for c in (0.01, 0.1, 1.0)],
    "guided svm": [GuidedSvm(1.0, trust=trust) for trust in (30, 5, 2, 0)],
    "mlp": [Mlp(alpha) for alpha in (1e-3, 3e-2)],
}
# Held-out texts resemble the training texts, which flatters what is learnt from those. Less trust must win clearly.
_CLEAR_GAIN = {"guided svm": 0.01}
_TASK = "Searching the grid"


@dataclass(frozen=True)
class ShallowModel:
    features: Embeddings | Tfidf
    head: Head

    def scores(self, texts: Sequence[str], progress: Progress) -> Scores:
        return self.head.scores(self.features.transform(texts, progress))

    def save(self, folder: Path) -> None:
        self.features.save(folder)
        self.head.save(folder)


def fit(texts: Sequence[str], targets: Targets, settings: Settings) -> Fit:
    """Choose the settings on held-out texts, then fit them to all the texts."""
    train, held_out = hold_out(targets, settings.seed)
    choices, head_kind = _feature_choices(texts, settings), settings.kind.partition("-")[2]
    is_guided = isinstance(choices[0], Embeddings) and has_opinions(choices[0].encoder)
    if head_kind == "svm" and is_guided and targets.shape[1] == len(GOALS):
        head_kind = "guided svm"
    grid = _GRIDS[head_kind]
    steps = len(choices) * len(grid) + 1
    trials: list[tuple] = []
    for features in choices:
        matrix = features.transform(texts, settings.progress)
        parts = (matrix[train], targets[train]), (matrix[held_out], targets[held_out])
        for candidate in grid:
            settings.progress(_TASK, len(trials), steps)
            tuned, head = candidate.tuned(*parts, settings.seed)
            trials.append((head.scores(matrix[held_out]), tuned, features, matrix))
    merits = [ranking_precision(trial[0], targets[held_out]) for trial in trials]
    enough = max(merits) - _CLEAR_GAIN.get(head_kind, 0)
    scores, tuned, features, matrix = next(it for it, merit in zip(trials, merits, strict=True) if merit >= enough)
    model = ShallowModel(features, tuned.fit(matrix, targets, settings.seed))
    settings.progress(_TASK, steps, steps)
    if isinstance(features, Tfidf):
        return Fit(model, asdict(tuned) | {"sublinear_tf": features.sublinear}, held_out, scores)
    return Fit(model, asdict(tuned), held_out, scores, features.encoder.identity)


def load(folder: Path, card: ModelCard, runtime: Runtime) -> ShallowModel:
    if card.encoder is None:
        return ShallowModel(Tfidf.load(folder), Head.load(folder))
    encoder = load_encoder(card.encoder.name, card.encoder.revision, device=runtime.device)
    return ShallowModel(Embeddings(encoder), Head.load(folder))


def _feature_choices(texts: Sequence[str], settings: Settings) -> Sequence[Embeddings | Tfidf]:
    if settings.kind.startswith("tfidf"):
        return [Tfidf.fit(texts, sublinear=sublinear) for sublinear in (True, False)]
    return [Embeddings.chosen_by(settings)]
