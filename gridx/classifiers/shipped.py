"""The classifier that needs no training: the labeller's own chances for the 17 goals."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gridx.classifiers.families import Runtime, Scores
from gridx.classifiers.records import ModelCard
from gridx.classifiers.trained import Trained
from gridx.evaluation.datasets import GOALS
from gridx.labelling.encoded import encode
from gridx.labelling.scorer import Scorer
from gridx.labelling.selection import FLOORS
from gridx.models.encoder import encoder_for
from gridx.progress import Progress

_PRESETS = ("english", "multilingual")


@dataclass(frozen=True)
class ShippedModel:
    scorer: Scorer
    device: str

    def scores(self, texts: Sequence[str], progress: Progress) -> Scores:
        encoded = encode(texts, encoder_for(self.scorer.encoder, None, self.device), progress)
        return self.scorer.chances(encoded, []).goals


def load_classifier(model: str | os.PathLike[str] | None, runtime: Runtime) -> Trained:
    """A saved model, or else the shipped one of that name."""
    if model is not None and (os.fspath(model) not in _PRESETS or Path(model).exists()):
        return Trained.load(Path(model), runtime)
    scorer = Scorer.load(os.fspath(model or _PRESETS[0]), runtime.device)
    card = ModelCard(
        kind="shipped",
        goals=list(GOALS),
        unseen_goals=[],
        threshold=FLOORS["conservative"].goal,
        parameters={"language": scorer.language} if scorer.language else {},
        encoder=scorer.encoder,
    )
    return Trained(ShippedModel(scorer, runtime.device), card)
