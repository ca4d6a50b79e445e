"""The recipe that turns texts into vectors, whatever the encoder."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from gridx.progress import Progress, silent
from gridx.records import EncoderIdentity

Vectors = NDArray[np.float32]

RECIPE = "heading. text / equal token windows / mean"
_PROGRESS_STEP = 512


class Encoder(Protocol):
    @property
    def identity(self) -> EncoderIdentity: ...

    def windows(self, text: str) -> list[str]:
        """The text in pieces that each fit the encoder, and that together cover it."""

    def encode(self, texts: Sequence[str]) -> Vectors:
        """One unit vector a text."""


def with_heading(text: str, heading: str) -> str:
    return f"{heading}. {text}" if heading else text


def embed(encoder: Encoder, texts: Sequence[str], progress: Progress = silent) -> list[Vectors]:
    """For each text, a matrix with a row for each of its windows. Repeated text is embedded once."""
    windows = {text: encoder.windows(text) for text in dict.fromkeys(texts)}
    distinct = list(dict.fromkeys(window for pieces in windows.values() for window in pieces))
    vectors: dict[str, Vectors] = {}
    for start in range(0, len(distinct), _PROGRESS_STEP):
        progress("Embedding", start, len(distinct))
        batch = distinct[start : start + _PROGRESS_STEP]
        vectors.update(zip(batch, encoder.encode(batch), strict=True))
    progress("Embedding", len(distinct), len(distinct))
    return [np.stack([vectors[window] for window in windows[text]]) for text in texts]


def pooled(embedded: Sequence[Vectors]) -> Vectors:
    """One unit vector for each text's windows."""
    means = np.stack([windows.mean(axis=0) for windows in embedded])
    return means / np.linalg.norm(means, axis=1, keepdims=True)
