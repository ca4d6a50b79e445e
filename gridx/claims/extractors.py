"""Which extractor to use."""

import logging
from pathlib import Path

from gridx.claims.card import default_model
from gridx.claims.extraction import Extractor
from gridx.claims.prompted import PromptedExtractor
from gridx.claims.trained import shipped_extractor, trained_extractor
from gridx.errors import UsageError
from gridx.models.ollama import Ollama

PROMPTS = ("few-shot", "zero-shot")
SHIPPED_MODEL = "shipped"
_WEAK = (
    "Claims from Ollama are weak evidence. On A3CG, SmolLM2-1.7B scored an F1 of 17 with gridx's prompt, and "
    "Llama 3 70B 20 to 30 in the paper, where predicting nothing scores 24. Leave out --prompt for gridx's own model."
)


def choose_extractor(model: str | Path | None, prompt: str | None, llm: Ollama, device: str) -> Extractor:
    """The given model, or Ollama if a prompt is named; otherwise the user's default model, or else the shipped one."""
    if prompt not in (None, *PROMPTS):
        raise UsageError(f"{prompt!r} is no prompt. Choose from {', '.join(PROMPTS)}.")
    if prompt and model:
        raise UsageError("A prompt is for Ollama, and a trained model takes none. Give one or the other.")
    if prompt:
        extractor = PromptedExtractor(llm, few_shot=prompt == "few-shot")
        logging.getLogger(__name__).warning(_WEAK)
        return extractor
    folder = model or default_model()
    if folder is None or (str(folder) == SHIPPED_MODEL and not Path(folder).exists()):
        return shipped_extractor(device)
    return trained_extractor(Path(folder), device)
