"""From labelled texts to a trained model with its card."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from gridx.classifiers import zero_shot
from gridx.classifiers.corpus import Source, merged, text_key, texts_per_goal, without
from gridx.classifiers.evaluation import measure, measure_sets
from gridx.classifiers.families import TORCH_KINDS, Settings, family
from gridx.classifiers.features import Embeddings
from gridx.classifiers.masking import mask_giveaways
from gridx.classifiers.metrics import best_threshold, targets_of
from gridx.classifiers.records import Kind, ModelCard, Split
from gridx.classifiers.splitting import adversarial_split, random_split
from gridx.classifiers.trained import Trained
from gridx.errors import UsageError
from gridx.evaluation.datasets import GOALS, Example
from gridx.missing_packages import require_torch

_KINDS_THAT_TAKE = {
    "encoder": ("embedding-svm", "embedding-mlp", "fine-tuned"),
    "epochs": ("graphsage", "fine-tuned"),
    "learning_rate": ("graphsage", "fine-tuned"),
    "max_tokens": ("fine-tuned",),
    "llm": ("zero-shot",),
}

log = logging.getLogger(__name__)


def check_settings(settings: Settings, split: Split | None) -> None:
    for value, choices in ((settings.kind, get_args(Kind)), (split or "random", get_args(Split))):
        if value not in choices:
            raise UsageError(f"Unknown choice {value!r}. Choose from: {', '.join(choices)}.")
    for name, kinds in _KINDS_THAT_TAKE.items():
        if getattr(settings, name) is not None and settings.kind not in kinds:
            raise UsageError(f"A {settings.kind} model has no {name} setting. That is for: {', '.join(kinds)}.")
    if settings.kind in TORCH_KINDS:
        require_torch(f"A {settings.kind} model")


def train(
    sources: Sequence[Source], settings: Settings, *, tests: Sequence[Source] = (), split: Split | None = None
) -> Trained:
    """Train on the sources, less the texts of `tests` and of the split, and measure the model on those."""
    examples = merged(example for source in sources for example in source.examples)
    kept = without(examples, {text_key(example.text) for test in tests for example in test.examples})
    dropped = len(examples) - len(kept)
    if tests:
        log.info("Dropped %d training texts that are also in the test set.", dropped)
    if split:
        kept, test, settings = _split(kept, split, settings)
        tests = [*tests, test]
    trained = Trained(*zero_shot.prepare(settings)) if settings.kind == "zero-shot" else _fit(kept, settings)
    card = trained.card
    card.data, card.dropped_as_test = [source.record for source in sources], dropped
    card.masked, card.seed = settings.mask, settings.seed
    for test in tests:
        card.metrics += measure_sets(trained, test, settings.progress)
    return trained


def _fit(examples: Sequence[Example], settings: Settings) -> Trained:
    counts = texts_per_goal(examples)
    targets = targets_of(examples, list(counts))
    log.info("Training %s on %d texts.", settings.kind, len(examples))
    fit = family(settings.kind).fit(_model_inputs(examples, settings), targets, settings)
    threshold = best_threshold(fit.held_out_scores, targets[fit.held_out])
    card = ModelCard(
        kind=settings.kind,
        goals=list(counts),
        unseen_goals=[goal for goal in GOALS if goal not in counts],
        threshold=threshold,
        parameters=fit.parameters,
        encoder=fit.encoder,
        texts=len(examples),
        texts_per_goal=counts,
        metrics=[measure("training data", "validation", fit.held_out_scores, targets[fit.held_out], threshold)],
    )
    return Trained(fit.model, card, frozenset(text_key(example.text) for example in examples))


def _split(examples: Sequence[Example], split: Split, settings: Settings) -> tuple[list[Example], Source, Settings]:
    """The training texts, the test set, and settings that keep any vectors made on the way."""
    if split == "random":
        rows = random_split(examples, settings.seed)
    else:
        texts = _model_inputs(examples, settings)
        embeddings = Embeddings.chosen_by(
            Settings(runtime=settings.runtime) if settings.kind == "fine-tuned" else settings
        )
        vectors = embeddings.transform(texts, settings.progress)
        settings = replace(settings, known_vectors=dict(zip(texts, vectors, strict=True)))
        rows = adversarial_split(examples, vectors, targets_of(examples), settings.seed)
    test = [examples[row] for row in rows]
    return without(examples, {text_key(example.text) for example in test}), Source(f"{split} split", test), settings


def _model_inputs(examples: Sequence[Example], settings: Settings) -> list[str]:
    return [mask_giveaways(example.full_text) if settings.mask else example.full_text for example in examples]
