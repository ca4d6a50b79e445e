"""A classifier's results on labelled texts, in the sets that the two papers report."""

import logging
import os
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

from gridx.classifiers.corpus import Source, without
from gridx.classifiers.families import Runtime, Scores, Targets
from gridx.classifiers.masking import mask_giveaways
from gridx.classifiers.metrics import macro_f1, targets_of, top1_accuracy
from gridx.classifiers.records import Measure
from gridx.classifiers.shipped import load_classifier
from gridx.classifiers.trained import Trained
from gridx.errors import GridxError
from gridx.evaluation.datasets import Example
from gridx.progress import Progress, silent

LEAST_AGREEMENT = {"simple": 1.0, "complex": 0.7}
_SIZES = ("s", "m", "l")

log = logging.getLogger(__name__)


def evaluate_sdg(
    data: str | os.PathLike[str],
    *,
    model: str | os.PathLike[str] | None = None,
    mask: bool = False,
    device: str = "auto",
    host: str | None = None,
    allow_cloud: bool = False,
    progress: Progress = silent,
) -> list[dict[str, Any]]:
    """Measure a saved or the shipped model on a labelled file, leaving out the texts that it was trained on."""
    test = Source.read(Path(data))
    trained = load_classifier(model, Runtime(device, host, allow_cloud))
    unseen = without(test.examples, trained.training_keys)
    if not unseen:
        raise GridxError(f"{data}: the model was trained on all of these texts. Give others, or train with --split.")
    if seen := len(test.examples) - len(unseen):
        log.warning("Left out %d of %d texts, which the model was trained on.", seen, len(test.examples))
    if mask:
        unseen = [replace(example, text=mask_giveaways(example.text)) for example in unseen]
    return [row.model_dump() for row in measure_sets(trained, replace(test, examples=unseen), progress)]


def measure_sets(trained: Trained, test: Source, progress: Progress = silent) -> list[Measure]:
    """OSDG's Simple and Complex sets; for other data, all of it and each language and size."""
    examples = test.examples
    if examples and all(example.agreement is not None for example in examples):
        examples = [example for example in examples if (example.agreement or 0) >= LEAST_AGREEMENT["complex"]]
        subsets = {
            name: [row for row, example in enumerate(examples) if (example.agreement or 0) >= least]
            for name, least in LEAST_AGREEMENT.items()
        }
    else:
        subsets = _by_language_and_size(examples)
    if not examples:
        log.warning("%s has no text to measure on. OSDG's sets need an agreement of 0.7 or more.", test.name)
    scores, targets = trained.scores([example.full_text for example in examples], progress), targets_of(examples)
    return [
        measure(test.name, name, scores[rows], targets[rows], trained.card.threshold)
        for name, rows in subsets.items()
        if rows
    ]


def measure(data: str, subset: str, scores: Scores, targets: Targets, threshold: float) -> Measure:
    return Measure(
        data=data,
        subset=subset,
        texts=len(targets),
        top1_accuracy=round(top1_accuracy(scores, targets), 4),
        macro_f1=round(macro_f1(scores >= threshold, targets), 4),
    )


def _by_language_and_size(examples: Sequence[Example]) -> dict[str, list[int]]:
    languages = sorted({example.language for example in examples if example.language})
    sizes = [size for size in _SIZES if any(example.size_bucket == size for example in examples)]
    subsets = {}
    for language, size in product([None, *languages * (len(languages) > 1)], [None, *sizes * (len(sizes) > 1)]):
        name = ", ".join(filter(None, [language, size and f"size {size}"])) or "all"
        subsets[name] = [
            row
            for row, example in enumerate(examples)
            if language in (None, example.language) and size in (None, example.size_bucket)
        ]
    return subsets
