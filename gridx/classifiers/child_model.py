"""A saved PyTorch classifier in a child process, since PyTorch and FAISS crash together on macOS."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from gridx.classifiers.families import Runtime, Scores
from gridx.missing_packages import require_torch
from gridx.models.torch_process import TorchProcess
from gridx.progress import Progress, silent

_TEXTS_A_STEP = 128


class ChildModel:
    def __init__(self, folder: Path, device: str) -> None:
        require_torch(f"The model in {folder}")
        self._process = TorchProcess(folder, device, f"{__name__}:{scoring.__name__}")
        # A damaged model fails now, and not at its first use.
        self._process.encode(["water"])

    def scores(self, texts: Sequence[str], progress: Progress) -> Scores:
        parts = []
        for start in range(0, len(texts), _TEXTS_A_STEP):
            parts.append(self._process.encode(texts[start : start + _TEXTS_A_STEP]))
            progress("Classifying", start + len(parts[-1]), len(texts))
        return np.vstack(parts)


def scoring(folder: Path, device: str) -> Callable[[Sequence[str]], Scores]:
    """What the child runs."""
    from gridx.classifiers.trained import Trained

    model = Trained.load(folder, Runtime(device), torch_here=True).model
    return lambda texts: model.scores(texts, silent)
