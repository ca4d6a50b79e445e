"""From A3CG-format files to a saved model."""

import logging
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryFile

import torch
from tokenizers import Tokenizer

from gridx.claims.card import Card, mark
from gridx.claims.dataset import Statement, read_statements
from gridx.claims.decoding import decode
from gridx.claims.fitting import examples_of, fit
from gridx.claims.network import SpanNetwork, pretrained_encoder
from gridx.claims.recipe import Recipe
from gridx.claims.scores import Scores, score
from gridx.claims.trained import outputs_for, save
from gridx.claims.windows import load_tokenizer
from gridx.errors import GridxError
from gridx.models.hub import model_folder
from gridx.models.torch_runtime import torch_device
from gridx.progress import Progress

# None is negative: a validation set shares its topics with the training set, and on other topics aspects are missed.
_EAGERNESSES = (0.0, 0.5, 1.0, 1.5, 2.0)
_A3CG_CATEGORIES = 10
# The best value on categories that were held out of a training set.
_EAGERNESS_FOR_NEW_TOPICS = 2.0

log = logging.getLogger(__name__)


def train_model(train: Path, val: Path, out: Path, recipe: Recipe, device: str, progress: Progress) -> None:
    statements, validation = read_statements(train), read_statements(val)
    if (recipe.contrastive or recipe.adversarial) and not any(s.aspect_categories for s in statements):
        raise GridxError(f'{train} has no "aspect_categories", which that objective needs. Add them, or leave it out.')
    _require_writable(out)
    torch.manual_seed(recipe.seed)
    network, tokenizer = _pretrained(recipe.encoder)
    examples = examples_of(statements, tokenizer)
    if not any(example.spans for example in examples):
        raise GridxError(f"{train}: none of its aspects is in its statement's text. Copy each aspect word for word.")
    fit(network.to(torch_device(device)), examples, recipe, progress)

    eagerness, scores = _calibrated(network, tokenizer, validation, eagernesses_for(statements), progress)
    card = Card(
        encoder_config=network.encoder.config.to_dict(),
        recipe=asdict(recipe),
        eagerness=eagerness,
        validation=scores,
        trained_on=[mark(statement.text) for statement in statements],
    )
    save(out, network.float(), tokenizer, card)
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


def eagernesses_for(statements: Sequence[Statement]) -> Sequence[float]:
    """Reports cover every category, and a model overlooks those it never saw, which validation cannot show."""
    covered = len({name for statement in statements if statement.pairs for name in statement.aspect_categories})
    if not 0 < covered < _A3CG_CATEGORIES:
        return _EAGERNESSES
    log.info("The training set has %d of A3CG's %d categories, so the model favours recall.", covered, _A3CG_CATEGORIES)
    return [_EAGERNESS_FOR_NEW_TOPICS]


def _calibrated(
    network: SpanNetwork,
    tokenizer: Tokenizer,
    validation: Sequence[Statement],
    choices: Sequence[float],
    progress: Progress,
) -> tuple[float, Scores]:
    texts = [statement.text for statement in validation]
    outputs = list(outputs_for(texts, network, tokenizer, progress))
    scores = {eagerness: score(validation, decode(texts, outputs, eagerness)) for eagerness in choices}
    best = max(scores, key=lambda eagerness: scores[eagerness].aspect_action)
    return best, scores[best]
