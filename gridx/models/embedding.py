"""The recipe that turns texts into vectors, whatever the encoder."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from gridx.progress import Progress, silent
from gridx.records import EncoderIdentity

Vectors = NDArray[np.float32]
Result = TypeVar("Result")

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
    vectors = in_steps(encoder.encode, [window for pieces in windows.values() for window in pieces], progress)
    return [np.stack([vectors[window] for window in windows[text]]) for text in texts]


def in_steps(
    run: Callable[[list[str]], Iterable[Result]], texts: Sequence[str], progress: Progress
) -> dict[str, Result]:
    """The result for each distinct text. The steps are of equal size, so that the same runtime serves them all."""
    distinct, results = list(dict.fromkeys(texts)), dict[str, Result]()
    steps = math.ceil(len(distinct) / _PROGRESS_STEP)
    for step in range(steps):
        progress("Embedding", len(results), len(distinct))
        results.update(zip(distinct[step::steps], run(distinct[step::steps]), strict=True))
    progress("Embedding", len(distinct), len(distinct))
    return results


def pooled(embedded: Sequence[Vectors]) -> Vectors:
    """One unit vector for each text's windows."""
    means = np.stack([windows.mean(axis=0) for windows in embedded])
    return means / np.linalg.norm(means, axis=1, keepdims=True)
