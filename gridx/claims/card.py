"""A trained model's description, and which model is the user's default. Neither needs PyTorch."""

import logging
from pathlib import Path
from typing import Any, Literal, Self

from gridx.claims.scores import Scores
from gridx.errors import GridxError
from gridx.fingerprints import fingerprint
from gridx.locations import INDEXES, home
from gridx.records import Record
from gridx.spreadsheets.atomic import replacing

CARD, WEIGHTS, TOKENIZER = "claims.json", "claims.safetensors", "claims-tokenizer.json"
SHIPPED, GRAPH = INDEXES / "claims", "network.onnx"
_DEFAULT = "default-claims-model.txt"


class Card(Record):
    format: Literal[1] = 1
    encoder_config: dict[str, Any]
    recipe: dict[str, Any]
    eagerness: float
    """What is added to every span's score."""
    validation: Scores
    trained_on: list[str]
    """The mark of each training statement, by which an evaluation notices a test set that the model has seen."""
    weights_sha256: str = ""


class ShippedCard(Record):
    eagerness: float
    graph_sha256: str

    @classmethod
    def read(cls) -> Self:
        return cls.model_validate_json((SHIPPED / CARD).read_bytes())


def mark(text: str) -> str:
    return fingerprint(text.lower().split())[:12]


def read_card(folder: Path) -> Card:
    try:
        return Card.model_validate_json((folder / CARD).read_bytes())
    except OSError as error:
        raise GridxError(
            f"{folder} holds no claims model ({CARD}: {error.strerror}). Train one with `gridx train claims`."
        ) from error
    except ValueError as error:
        raise GridxError(
            f"{folder / CARD} is damaged, or from a newer gridx. Train the model again, or upgrade gridx."
        ) from error


def set_default_model(folder: Path) -> None:
    with replacing(home() / _DEFAULT) as temporary:
        temporary.write_text(str(folder.resolve()), encoding="utf-8")


def default_model() -> Path | None:
    """The model that was trained last, if it is still there."""
    if not (home() / _DEFAULT).exists():
        return None
    folder = Path((home() / _DEFAULT).read_text(encoding="utf-8"))
    if (folder / CARD).exists():
        return folder
    logging.getLogger(__name__).warning("Your claims model is no longer at %s. If you moved it, give --model.", folder)
    return None
