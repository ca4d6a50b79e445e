"""Runs the encoder through sentence-transformers: the reference, and the path for CUDA and Apple GPUs."""

from pathlib import Path
from typing import Any

from gridx.errors import GridxError


def available_gpu() -> str | None:
    import torch

    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else None


def load_sentence_transformer(folder: Path, device: str) -> Any:
    if device != "cpu" and device != available_gpu():
        raise GridxError(f"PyTorch sees no {device} device here. Install a build for your GPU, or use --device cpu.")
    from sentence_transformers import SentenceTransformer
    from transformers.utils.logging import disable_progress_bar

    disable_progress_bar()
    model = SentenceTransformer(str(folder), device=device, local_files_only=True).eval()
    return model.half() if device == "cuda" else model
