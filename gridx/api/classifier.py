"""Train, load and apply SDG classifiers."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Self

import numpy as np

from gridx.arguments import check_choices, several
from gridx.classifiers.corpus import Source
from gridx.classifiers.documents import document_scores
from gridx.classifiers.families import Runtime, Scores, Settings
from gridx.classifiers.records import Classification, DocumentClassification, Kind, ModelCard, Split
from gridx.classifiers.shipped import load_classifier
from gridx.classifiers.trained import Trained, check_destination
from gridx.errors import UsageError
from gridx.evaluation.datasets import GOALS
from gridx.progress import Progress, silent
from gridx.records import Policy
from gridx.store.records import Filter

PathLike = str | os.PathLike[str]


class SdgClassifier:
    """A multi-label classifier of texts by the 17 goals. Make one with `train` or `load`."""

    def __init__(self, trained: Trained) -> None:
        self._trained = trained

    @classmethod
    def train(
        cls,
        data: PathLike | Iterable[PathLike] = (),
        *,
        out: PathLike,
        store: PathLike | None = None,
        policy: Policy | None = None,
        validated_only: bool = False,
        cited_only: bool = False,
        test: PathLike | Iterable[PathLike] = (),
        split: Split | None = None,
        mask: bool = False,
        kind: Kind = "embedding-svm",
        encoder: str | None = None,
        epochs: int | None = None,
        learning_rate: float | None = None,
        max_tokens: int | None = None,
        llm: str | None = None,
        seed: int = 0,
        device: str = "auto",
        host: str | None = None,
        allow_cloud: bool = False,
        progress: Progress = silent,
    ) -> Self:
        """Learn from labelled files, a store or both, and save the model in the folder `out`.

        `policy`, `validated_only` and `cited_only` choose the store's labels; the store is not changed.
        The texts of the `test` files, and the fifth that `split` sets aside, are measured and never trained on.
        `mask` hides phrases such as "SDG 2" from the model, now and whenever it classifies.
        `encoder`, `epochs`, `learning_rate`, `max_tokens` and `llm` replace the defaults of the kinds that have them.
        """
        from gridx.classifiers.training import check_settings, train

        runtime = Runtime(device, host, allow_cloud)
        settings = Settings(kind, encoder, llm, epochs, learning_rate, max_tokens, mask, seed, runtime, {}, progress)
        check_settings(settings, split)
        check_choices(None, policy)
        check_destination(Path(out))
        sources, tests = _read(data), _read(test)
        _check_sources(kind, bool(sources or store), split)
        if store is not None:
            from gridx.classifiers.store_texts import StoreTexts

            wanted = Filter(cited_only=cited_only, verdict=("accepted",) if validated_only else ())
            texts = StoreTexts.read(Path(store), wanted, policy)
            sources += texts.sources
            settings = texts.reused_by(settings)
        elif policy or validated_only or cited_only:
            raise UsageError("--policy, --validated-only and --cited-only choose among a store's labels. Add --store.")
        trained = train(sources, settings, tests=tests, split=split)
        trained.save(Path(out))
        return cls(trained)

    @classmethod
    def load(
        cls, folder: PathLike | None = None, *, device: str = "auto", host: str | None = None, allow_cloud: bool = False
    ) -> Self:
        """Open a saved model, running no code from its files. `host` and `allow_cloud` are for a zero-shot model.

        With no folder it is the classifier that comes with gridx; "multilingual" is that for other languages.
        """
        return cls(load_classifier(folder, Runtime(device, host, allow_cloud)))

    @property
    def card(self) -> ModelCard:
        """The model's data, settings and metrics, and the goals that it never saw."""
        return self._trained.card

    def classify(self, texts: str | Iterable[str], *, progress: Progress = silent) -> list[Classification]:
        """One result for each text, in order. All of a long text is read."""
        texts = several(texts)
        return [
            Classification(text=text, goals=self._goals(scores), scores=_by_goal(scores))
            for text, scores in zip(texts, self._trained.scores(texts, progress), strict=True)
        ]

    def classify_document(self, path: PathLike, *, progress: Progress = silent) -> DocumentClassification:
        """One result for a PDF or a text file, from the scores of all its paragraphs."""
        paragraphs, scores = document_scores(self._trained, Path(path), progress)
        return DocumentClassification(
            document=Path(path).name, paragraphs=paragraphs, goals=self._goals(scores), scores=_by_goal(scores)
        )

    def _goals(self, scores: Scores) -> list[int]:
        return [GOALS[column] for column in np.argsort(-scores, stable=True) if scores[column] >= self.card.threshold]


def _read(paths: PathLike | Iterable[PathLike]) -> list[Source]:
    return [Source.read(Path(path)) for path in several(paths)]


def _check_sources(kind: Kind, has_data: bool, split: Split | None) -> None:
    if kind == "zero-shot" and (has_data or split):
        raise UsageError("A zero-shot model learns from nothing. Give labelled files with --test to measure it.")
    if kind != "zero-shot" and not has_data:
        raise UsageError("There is nothing to learn from. Give labelled files, or a store with --store.")


def _by_goal(scores: Scores) -> dict[int, float]:
    return {goal: round(float(score), 5) for goal, score in zip(GOALS, scores, strict=True)}
