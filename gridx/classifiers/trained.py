"""A trained model of any kind: applying it, and its folder."""

import json
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self, cast

import numpy as np
from pydantic import ValidationError

from gridx.classifiers.child_model import ChildModel
from gridx.classifiers.families import TORCH_KINDS, FittedModel, Model, Runtime, Scores, family
from gridx.classifiers.masking import mask_giveaways
from gridx.classifiers.records import ModelCard
from gridx.errors import GridxError
from gridx.evaluation.datasets import GOALS
from gridx.progress import Progress, silent

_CARD_FILE = "model.json"
_KEYS_FILE = "training-hashes.json"


@dataclass(frozen=True)
class Trained:
    model: Model
    card: ModelCard
    training_keys: frozenset[str] = frozenset()
    """Hashes of the training texts, by which an evaluation leaves them out."""

    def scores(self, texts: Sequence[str], progress: Progress = silent) -> Scores:
        """A column for each of the 17 goals. Texts without words, and unseen goals, score 0."""
        if self.card.masked:
            texts = [mask_giveaways(text) for text in texts]
        scores = np.zeros((len(texts), len(GOALS)), dtype=np.float32)
        if rows := [row for row, text in enumerate(texts) if any(map(str.isalpha, text))]:
            columns = [GOALS.index(goal) for goal in self.card.goals]
            scores[np.ix_(rows, columns)] = self.model.scores([texts[row] for row in rows], progress)
        return scores

    def save(self, folder: Path) -> None:
        """An earlier model in the folder stays until this one is whole."""
        check_destination(folder)
        folder = folder.resolve()
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".gridx-", dir=folder.parent) as scratch:
            new = Path(scratch, "new")
            new.mkdir()
            cast(FittedModel, self.model).save(new)
            (new / _KEYS_FILE).write_text(json.dumps(sorted(self.training_keys)))
            self.card.files = sorted(path.name for path in new.iterdir())
            (new / _CARD_FILE).write_bytes(self.card.model_dump_json(indent=2).encode())
            folder.rename(Path(scratch, "old"))
            new.rename(folder)

    @classmethod
    def load(cls, folder: Path, runtime: Runtime, *, torch_here: bool = False) -> Self:
        card = _read_card(folder)
        try:
            keys = frozenset(json.loads((folder / _KEYS_FILE).read_bytes()))
            if card.kind in TORCH_KINDS and not torch_here:
                return cls(ChildModel(folder, runtime.device), card, keys)
            return cls(family(card.kind).load(folder, card, runtime), card, keys)
        except GridxError:
            raise
        except Exception as error:  # NumPy, zipfile, safetensors and transformers each raise their own errors.
            raise GridxError(f"{folder}: the model is damaged ({error}). Copy or train it again.") from error


def check_destination(folder: Path) -> None:
    """Saving replaces the folder, so it may hold nothing but an earlier model."""
    if not folder.exists():
        return
    ours = {_CARD_FILE, *_read_card(folder).files} if (folder / _CARD_FILE).exists() else set()
    if others := sorted(path.name for path in folder.iterdir() if path.name not in ours):
        raise GridxError(f"{folder} holds {others[0]}, which is no part of a model. Choose a new or empty folder.")


def _read_card(folder: Path) -> ModelCard:
    path = folder / _CARD_FILE
    if not path.is_file():
        raise GridxError(f"{folder} holds no model. Make one with `gridx train sdg --out {folder}`.")
    try:
        return ModelCard.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise GridxError(
            f"{path} is damaged, of another kind of model, or from a newer gridx. Check the folder, or upgrade."
        ) from error
