"""Embeds each text once for all the classifier benchmarks' models, and for later runs too."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from gridx.classifiers.families import Settings
from gridx.classifiers.features import Embeddings
from gridx.evaluation.datasets import Example
from gridx.fingerprints import fingerprint
from gridx.models.embedding import RECIPE, Vectors
from gridx.progress import silent


def vectors_of(examples: Iterable[Example], cache: Path | None) -> dict[str, Vectors]:
    """The default encoder's vector for each example, from and into the .npz file `cache`."""
    encoder = Embeddings.chosen_by(Settings()).encoder
    keys = {example.full_text: fingerprint(encoder.identity, RECIPE, example.full_text) for example in examples}
    held = {}
    if cache and cache.exists():
        with np.load(cache) as file:
            held = dict(zip(file["keys"].tolist(), file["vectors"], strict=True))
    known = {text: held[key] for text, key in keys.items() if key in held}
    vectors = Embeddings(encoder, known).transform(list(keys), silent)
    if cache:
        held.update(zip(keys.values(), vectors, strict=True))
        np.savez(cache, keys=list(held), vectors=list(held.values()))
    return dict(zip(keys, vectors, strict=True))
