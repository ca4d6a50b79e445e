"""Aspect-action analysis of texts."""

import logging
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from gridx.arguments import several
from gridx.claims.card import set_default_model
from gridx.claims.extraction import Extractor, answered, claims_in
from gridx.claims.extractors import choose_extractor
from gridx.claims.recipe import Recipe
from gridx.missing_packages import require_torch
from gridx.models.ollama import DEFAULT_MODEL, Ollama
from gridx.progress import Progress, silent
from gridx.records import Claim


class ClaimExtractor:
    """Finds the sustainability aspects in English text, and whether each is implemented, planned or indeterminate.

    `model` is a folder from `train`, or "shipped" for the model that comes with gridx. Without it, the model that was
    trained last is used, or else the shipped one. A `prompt`, "few-shot" or "zero-shot", asks the Ollama model `llm`,
    which is far less accurate. Nothing is loaded before the first use.
    """

    def __init__(
        self,
        model: str | Path | None = None,
        *,
        prompt: str | None = None,
        llm: str = DEFAULT_MODEL,
        host: str | None = None,
        allow_cloud: bool = False,
        device: str = "auto",
    ) -> None:
        self._model = model
        self._prompt = prompt
        self._llm = Ollama(llm, host, allow_cloud=allow_cloud)
        self._device = device

    @classmethod
    def train(
        cls,
        train: str | Path,
        val: str | Path,
        out: str | Path,
        *,
        encoder: str = Recipe.encoder,
        epochs: int = Recipe.epochs,
        contrastive: bool = False,
        adversarial: bool = False,
        hard_sentences: bool = True,
        seed: int = 0,
        default: bool = True,
        device: str = "auto",
        progress: Progress = silent,
    ) -> "ClaimExtractor":
        """Fine-tune `encoder` on the A3CG-format file `train`, set its threshold on `val`, and save it in `out`.

        `contrastive` and `adversarial` add the A3CG paper's objectives, and `hard_sentences` adds gridx's own English
        denials, conditions and the like. Unless `default` is false, the model is then used when none is named.
        """
        recipe = Recipe(encoder, epochs, contrastive, adversarial, hard_sentences, seed)
        require_torch("Training a claims model")
        from gridx.claims.training import train_model

        train_model(Path(train), Path(val), Path(out), recipe, device, progress)
        if default:
            set_default_model(Path(out))
            logging.getLogger(__name__).info("`gridx claims` now uses it by default.")
        return cls(out, device=device)

    def extract(self, texts: str | Iterable[str], *, progress: Progress = silent) -> list[list[Claim]]:
        """The claims of each text, in order. `text[claim.start:claim.end]` is the claim's aspect."""
        return answered(claims_in(several(texts), self._extractor, progress))

    @cached_property
    def _extractor(self) -> Extractor:
        return choose_extractor(self._model, self._prompt, self._llm, self._device)
