"""Prepares this machine, and says what is wrong with it."""

import logging
from collections.abc import Callable
from pathlib import Path

from gridx import diagnosis, missing_packages
from gridx.diagnosis import Check
from gridx.judging.judge import Judge, OllamaJudge, describe
from gridx.labelling.scorer import Scorer
from gridx.models.encoder import SentenceEncoder, load_encoder
from gridx.models.hub import model_folder
from gridx.models.network import Network
from gridx.models.ollama import LlmUnavailableError

_log = logging.getLogger(__name__)


class Installation:
    """What gridx needs on this machine, for one set of label indexes."""

    def __init__(self, indexes: str | Path | None = None, *, device: str = "auto") -> None:
        self._indexes, self._device = indexes, device

    def setup(self, *, models: tuple[str, ...] = (), judge: OllamaJudge | None = None, paper: bool = True) -> None:
        """Fetch and convert the indexes' models and the `paper` method's, fetch other Hugging Face `models`,
        and have Ollama pull the judge's."""
        scorer = Scorer.load(self._indexes)
        for model in diagnosis.models_of(scorer, self._device):
            _prepare(model)
        if paper:
            encoder = load_encoder(scorer.for_paper.encoder.name, scorer.for_paper.encoder.revision)
            if encoder.is_prepared or not missing_packages.missing():
                _prepare(encoder)
            else:
                _log.warning("--method paper needs PyTorch. %s Then run this again.", missing_packages.REMEDY)
        for name in models:
            model_folder(name)
        if judge:
            try:
                judge.pull()
            except LlmUnavailableError as error:
                _log.warning("%s Until then, labels stay unchecked.", error)

    def check(self, *, store: str | Path | None = None, judge: Judge | None = None) -> list[Check]:
        """Try each part. Nothing is downloaded and nothing is changed."""
        parts: dict[str, Callable[[], str]] = {
            "encoder": lambda: diagnosis.encoder_state(self._indexes),
            "runtime": lambda: diagnosis.runtime_state(self._indexes, self._device),
            "paper": lambda: diagnosis.paper_state(self._indexes),
            "ollama": lambda: describe(judge or OllamaJudge()),
            "ocr": diagnosis.ocr_state,
        }
        if store:
            parts["store"] = lambda: diagnosis.store_state(Path(store))
        return [diagnosis.tried(part, state) for part, state in parts.items()]


def _prepare(model: SentenceEncoder | Network) -> None:
    model.prepare()
    if isinstance(model, SentenceEncoder):
        # A GPU runs the original. Training asks for it by name alone, and the cache must know which revision that is.
        for revision in (model.identity.revision, None):
            model_folder(model.identity.name, revision)
