"""What every kind of model is given, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Protocol, cast

import numpy as np
from numpy.typing import NDArray

from gridx.classifiers.records import Kind, ModelCard, Parameters
from gridx.models.embedding import Encoder, Vectors
from gridx.progress import Progress, silent
from gridx.records import EncoderIdentity

TORCH_KINDS = ("graphsage", "fine-tuned")

Scores = NDArray[np.floating]
"""A row for each text and a column for each goal, from 0 to 1."""
Targets = NDArray[np.bool_]
Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Runtime:
    """Where a model runs. None of this is saved, so a model from someone else cannot name a server."""

    device: str = "auto"
    host: str | None = None
    allow_cloud: bool = False


@dataclass(frozen=True)
class Settings:
    """A setting that is None takes the default of the model's kind."""

    kind: Kind = "embedding-svm"
    encoder: str | Encoder | None = None
    llm: str | None = None
    epochs: int | None = None
    learning_rate: float | None = None
    max_tokens: int | None = None
    mask: bool = False
    seed: int = 0
    runtime: Runtime = Runtime()
    known_vectors: Mapping[str, Vectors] = field(default_factory=dict)
    """The features of texts that `encoder` has read already."""
    progress: Progress = silent


class Model(Protocol):
    def scores(self, texts: Sequence[str], progress: Progress) -> Scores: ...


class FittedModel(Model, Protocol):
    def save(self, folder: Path) -> None: ...


@dataclass(frozen=True)
class Fit:
    model: FittedModel
    parameters: Parameters
    held_out: Rows
    held_out_scores: Scores
    """From a model that had not learned from those rows."""
    encoder: EncoderIdentity | None = None


class Family(Protocol):
    """A module that makes and loads models."""

    def fit(self, texts: Sequence[str], targets: Targets, settings: Settings) -> Fit: ...

    def load(self, folder: Path, card: ModelCard, runtime: Runtime) -> Model: ...


def family(kind: str) -> Family:
    """Imported on first use, so that only the kinds that need PyTorch pay for it."""
    module = {"graphsage": "graph", "fine-tuned": "fine_tuned", "zero-shot": "zero_shot"}.get(kind, "shallow")
    return cast(Family, import_module(f"gridx.classifiers.{module}"))
