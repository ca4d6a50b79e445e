"""Texts as rows of numbers: sentence embeddings or TF-IDF."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np

from gridx.classifiers.families import Settings
from gridx.classifiers.leading_goal import LEADING_GOAL_FILE, LeadingGoal
from gridx.labelling.arrays import log_odds
from gridx.labelling.encoded import Encoded, encode
from gridx.labelling.scorer import Scorer
from gridx.models.embedding import Encoder, Vectors, pooled
from gridx.models.encoder import load_encoder
from gridx.models.network import NAME_PREFIX, NETWORKS
from gridx.progress import Progress

DEFAULT_ENCODER = "sentence-transformers/all-mpnet-base-v2"
_TFIDF_FILE = "tfidf.json"
# Against a unit vector.
_OPINION_WEIGHT = 0.1
# Against log-odds.
_LEAD_WEIGHT = 24
_PRESET = "english"
_load_scorer = cache(Scorer.load)


def has_opinions(encoder: Encoder) -> bool:
    return encoder.identity.name == NAME_PREFIX + _PRESET


def features_of(encoded: Encoded, encoder: Encoder) -> Vectors:
    """With gridx's own encoder comes an opinion of each of the 17 goals, which a few reports could not teach."""
    vectors = pooled(encoded.embedded)
    if not has_opinions(encoder):
        return vectors
    addressed = log_odds(_load_scorer(_PRESET).chances(encoded, []).goals)
    leading = LeadingGoal.read(NETWORKS / _PRESET / LEADING_GOAL_FILE).shares(encoded)
    return np.hstack([vectors, _OPINION_WEIGHT * (addressed + _LEAD_WEIGHT * leading)], dtype=np.float32)


@dataclass(frozen=True)
class Embeddings:
    """The mean of a text's windows, so that all of a long text counts."""

    encoder: Encoder
    known: Mapping[str, Vectors] = field(default_factory=dict)

    @classmethod
    def chosen_by(cls, settings: Settings) -> Self:
        encoder = settings.encoder or DEFAULT_ENCODER
        if isinstance(encoder, str):
            encoder = load_encoder(encoder, device=settings.runtime.device)
        return cls(encoder, settings.known_vectors)

    def transform(self, texts: Sequence[str], progress: Progress) -> Vectors:
        new = [text for text in texts if text not in self.known]
        vectors = (
            dict(zip(new, features_of(encode(new, self.encoder, progress), self.encoder), strict=True)) if new else {}
        )
        return np.stack([vectors[text] if text in vectors else self.known[text] for text in texts])

    def save(self, folder: Path) -> None:
        """The model's card names the encoder, and there is nothing else to keep."""


@dataclass(frozen=True)
class Tfidf:
    vocabulary: list[str]
    idf: list[float]
    sublinear: bool

    @classmethod
    def fit(cls, texts: Sequence[str], *, sublinear: bool) -> Self:
        from gridx.classifiers.words import commonest_words

        vocabulary = commonest_words(texts)
        return cls(vocabulary, _vectorizer(vocabulary, sublinear).fit(texts).idf_.tolist(), sublinear)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**json.loads((folder / _TFIDF_FILE).read_bytes()))

    def transform(self, texts: Sequence[str], progress: Progress) -> Any:
        vectorizer = _vectorizer(self.vocabulary, self.sublinear)
        vectorizer.idf_ = np.array(self.idf, dtype=np.float32)
        return vectorizer.transform(texts)

    def save(self, folder: Path) -> None:
        (folder / _TFIDF_FILE).write_text(json.dumps(vars(self)))


def _vectorizer(vocabulary: list[str], sublinear: bool) -> Any:
    from sklearn.feature_extraction.text import TfidfVectorizer

    from gridx.classifiers.words import words_of

    return TfidfVectorizer(analyzer=words_of, vocabulary=vocabulary, sublinear_tf=sublinear, dtype=np.float32)
