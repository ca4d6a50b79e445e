"""Pretrained models on disk. This is the only place that downloads."""

import logging
from pathlib import Path

from gridx.errors import GridxError

_WANTED = ["*.json", "*.txt", "*.model", "model*.safetensors", "*/model.safetensors"]
_UNWANTED = ["onnx/*", "openvino/*"]


def cached_folder(name: str, revision: str | None = None) -> Path | None:
    """The model's folder if its weights are on this machine. The network is not touched."""
    if Path(name).is_dir():
        return Path(name).resolve()
    from huggingface_hub import try_to_load_from_cache

    try:
        weights = try_to_load_from_cache(name, "model.safetensors", revision=revision)
    except ValueError as error:
        raise GridxError(f"{name}: neither a folder nor a model name. Give a name such as OWNER/MODEL.") from error
    if not isinstance(weights, str):
        return None
    folder = Path(weights).parent
    return folder if (folder / "config.json").exists() and (folder / "tokenizer_config.json").exists() else None


def model_folder(name: str, revision: str | None = None) -> Path:
    """The folder of a Hugging Face model, downloaded if it is absent. `name` may itself be a folder."""
    if folder := cached_folder(name, revision):
        return folder
    from huggingface_hub import snapshot_download

    logging.getLogger(__name__).info("Downloading %s (once).", name)
    try:
        return Path(snapshot_download(name, revision=revision, allow_patterns=_WANTED, ignore_patterns=_UNWANTED))
    except Exception as error:  # The hub's client raises its own errors, its HTTP library's and the system's.
        cause = str(error).partition("\n")[0]
        raise GridxError(
            f"{name}: the model is not on this machine and could not be downloaded ({cause}). "
            "Check the name, and run `gridx setup` once with a network."
        ) from error
