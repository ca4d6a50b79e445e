"""An Ollama model as a classifier, with no training."""

import logging
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from gridx.classifiers.families import Runtime, Scores, Settings
from gridx.classifiers.records import ModelCard, Parameters
from gridx.evaluation.datasets import GOALS
from gridx.models.ollama import DEFAULT_MODEL, Ollama
from gridx.models.prompts import render
from gridx.progress import Progress
from gridx.taxonomy.catalog import load_catalog

# The SDGi paper found that a model left free names far too many goals, so the reply has room for three.
_SCORES_BY_RANK = (1.0, 0.8, 0.6)
_THRESHOLD = 0.3
_PIECE_CHARACTERS = 4000
_REPLY_TOKENS = 80

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ZeroShotModel:
    llm: Ollama

    def scores(self, texts: Sequence[str], progress: Progress) -> Scores:
        """A long text is asked about in pieces, whose scores are averaged by length."""
        scores = np.zeros((len(texts), len(GOALS)), dtype=np.float32)
        for row, text in enumerate(texts):
            pieces = textwrap.wrap(text, _PIECE_CHARACTERS)
            scores[row] = np.average([self._ask(piece) for piece in pieces], axis=0, weights=[*map(len, pieces)])
            progress("Asking the model", row + 1, len(texts))
        return scores

    def save(self, folder: Path) -> None:
        """The model's card names the LLM, and there is nothing else to keep."""

    def _ask(self, text: str) -> list[float]:
        titles = [load_catalog().sdgs[str(goal)].title for goal in GOALS]
        goals = {"type": "array", "items": {"enum": titles}, "maxItems": len(_SCORES_BY_RANK)}
        schema = {"type": "object", "properties": {"goals": goals}, "required": ["goals"]}
        system, user = render("classify_system", titles=titles), render("classify_user", text=text)
        named = (self.llm.structured(system, user, schema, _REPLY_TOKENS) or {}).get("goals")
        if not isinstance(named, list):
            log.warning("The model's reply could not be read, so this text gets no goal: %.60s", text)
            named = []
        scores = dict(zip(dict.fromkeys(map(str, named)), _SCORES_BY_RANK, strict=False))
        return [scores.get(title, 0.0) for title in titles]


def prepare(settings: Settings) -> tuple[ZeroShotModel, ModelCard]:
    name = settings.llm or DEFAULT_MODEL
    llm = Ollama(name, settings.runtime.host, allow_cloud=settings.runtime.allow_cloud)
    parameters: Parameters = {"llm": name, "digest": llm.digest}
    card = ModelCard(kind="zero-shot", goals=list(GOALS), unseen_goals=[], threshold=_THRESHOLD, parameters=parameters)
    return ZeroShotModel(llm), card


def load(folder: Path, card: ModelCard, runtime: Runtime) -> ZeroShotModel:
    llm = Ollama(str(card.parameters["llm"]), runtime.host, allow_cloud=runtime.allow_cloud)
    if llm.digest != card.parameters["digest"]:
        log.warning("%s has changed since this classifier was measured.", card.parameters["llm"])
    return ZeroShotModel(llm)
