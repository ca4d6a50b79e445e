"""From A3CG-format files to a saved model."""

import logging
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import save_model
from tokenizers import Tokenizer

from gridx.claims.card import CARD, TOKENIZER, WEIGHTS, Card, mark
from gridx.claims.dataset import Statement, read_statements
from gridx.claims.decoding import ScoredWindow, decode
from gridx.claims.fitting import examples_of, fit
from gridx.claims.hard_sentences import hard_sentences
from gridx.claims.network import SpanNetwork, pretrained_encoder
from gridx.claims.recipe import Recipe
from gridx.claims.scores import Scores, score
from gridx.claims.windows import load_tokenizer, windows_of
from gridx.errors import GridxError
from gridx.fingerprints import file_sha256
from gridx.models.hub import model_folder
from gridx.models.torch_runtime import torch_device
from gridx.progress import Progress
from gridx.spreadsheets.atomic import replacing

# None is negative: a validation set shares its topics with the training set, and on other topics aspects are missed.
_EAGERNESSES = (0.0, 0.5, 1.0, 1.5, 2.0)
_BATCH_WINDOWS = 16

log = logging.getLogger(__name__)


def train_model(train: Path, val: Path, out: Path, recipe: Recipe, device: str, progress: Progress) -> None:
    statements, validation = read_statements(train), read_statements(val)
    if (recipe.contrastive or recipe.adversarial) and not any(s.aspect_categories for s in statements):
        raise GridxError(f'{train} has no "aspect_categories", which that objective needs. Add them, or leave it out.')
    _require_writable(out)
    torch.manual_seed(recipe.seed)
    network, tokenizer = _pretrained(recipe.encoder)
    if not any(example.spans for example in examples_of(statements, tokenizer)):
        raise GridxError(f"{train}: none of its aspects is in its statement's text. Copy each aspect word for word.")
    added = hard_sentences(statements) if recipe.hard_sentences else []
    fit(network.to(torch_device(device)), examples_of([*statements, *added], tokenizer), recipe, progress)

    eagerness, scores = _calibrated(network, tokenizer, validation)
    card = Card(
        encoder_config=network.encoder.config.to_dict(),
        recipe=asdict(recipe),
        eagerness=eagerness,
        validation=scores,
        trained_on=[mark(statement.text) for statement in statements],
    )
    _save(out, network.float(), tokenizer, card)
    log.info("Saved %s. Its aspect-action F1 on %s is %.1f.", out, val.name, scores.aspect_action)


def _require_writable(out: Path) -> None:
    """Found out now, and not after the training."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=out).close()
    except OSError as error:
        raise GridxError(f"Cannot write to {out} ({error.strerror}). Choose another folder.") from error


def _pretrained(name: str) -> tuple[SpanNetwork, Tokenizer]:
    folder = model_folder(name)
    tokenizer = load_tokenizer(folder / "tokenizer.json")
    try:
        return SpanNetwork(pretrained_encoder(folder)), tokenizer
    except (OSError, ValueError) as error:
        raise GridxError(f"{name} cannot be loaded ({error}). Choose an encoder with safetensors weights.") from error


def _calibrated(network: SpanNetwork, tokenizer: Tokenizer, validation: Sequence[Statement]) -> tuple[float, Scores]:
    texts = [statement.text for statement in validation]
    windows = sorted(windows_of(texts, tokenizer), key=lambda window: len(window.ids))
    scored: list[Any] = []
    for start in range(0, len(windows), _BATCH_WINDOWS):
        batch = windows[start : start + _BATCH_WINDOWS]
        with torch.no_grad():
            output = network(batch)
        scored += map(ScoredWindow, batch, output.span_scores.cpu().numpy(), output.action_logits.cpu().numpy())
    scores = {eagerness: score(validation, decode(texts, scored, eagerness)) for eagerness in _EAGERNESSES}
    best = max(scores, key=lambda eagerness: scores[eagerness].aspect_action)
    return best, scores[best]


def _save(folder: Path, network: SpanNetwork, tokenizer: Tokenizer, card: Card) -> None:
    """No file of an earlier model is replaced until all three are written."""
    with (
        replacing(folder / CARD) as card_file,
        replacing(folder / TOKENIZER) as tokenizer_file,
        replacing(folder / WEIGHTS) as weights_file,
    ):
        try:
            save_model(network, str(weights_file))
        except SafetensorError as error:
            raise GridxError(f"Cannot write to {folder} ({error}). Check its free space and permissions.") from error
        tokenizer_file.write_text(tokenizer.to_str(), encoding="utf-8")
        signed = card.model_copy(update={"weights_sha256": file_sha256(weights_file)})
        card_file.write_text(signed.model_dump_json(indent=1), encoding="utf-8")
