"""Which extractor to use."""

import logging
from pathlib import Path

from gridx.claims.card import default_model, read_card
from gridx.claims.extraction import Extractor
from gridx.claims.prompted import PromptedExtractor
from gridx.errors import GridxError, UsageError
from gridx.models.ollama import LlmUnavailableError, Ollama

PROMPTS = ("few-shot", "zero-shot")
_HOW_TO_TRAIN = (
    "get the A3CG data (https://github.com/keanepotato/a3cg_greenwash) and run `gridx train claims "
    "--train dataset/full/full_train.json --val dataset/full/full_val.json --out claims-model`"
)
_WEAK = (
    "Claims from Ollama are weak evidence. On A3CG, SmolLM2-1.7B scored an F1 of 17 with gridx's prompt, and "
    "Llama 3 70B 20 to 30 in the paper. Predicting nothing scores 24 and a trained model about 70. To train one, %s."
)


def choose_extractor(model: str | Path | None, prompt: str | None, llm: Ollama, device: str) -> Extractor:
    """The given model, or Ollama if a prompt is named; otherwise the user's default model, and failing that Ollama."""
    if prompt not in (None, *PROMPTS):
        raise UsageError(f"{prompt!r} is no prompt. Choose from {', '.join(PROMPTS)}.")
    if prompt and model:
        raise UsageError("A prompt is for Ollama, and a trained model takes none. Give one or the other.")
    if not prompt and (folder := model or default_model()):
        # A wrong folder fails here, before the seconds that PyTorch takes to load.
        card = read_card(Path(folder))
        from gridx.claims.trained import TrainedExtractor

        return TrainedExtractor(Path(folder), card, device)
    try:
        extractor = PromptedExtractor(llm, few_shot=prompt != "zero-shot")
    except LlmUnavailableError as error:
        if prompt:
            raise
        raise GridxError(
            "There is neither a trained claims model nor an Ollama model to ask.\n"
            f"For the best results, {_HOW_TO_TRAIN}.\nOr use Ollama, which is much less accurate. {error}"
        ) from error
    logging.getLogger(__name__).warning(_WEAK, _HOW_TO_TRAIN)
    return extractor
