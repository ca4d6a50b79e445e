"""PyTorch's devices, and sentence-transformers on them. Never call this in a process that holds FAISS."""

import logging
from pathlib import Path
from typing import Any

from gridx.errors import GridxError


def torch_device(device: str) -> str:
    """The device itself once it is known to work; for "auto", a GPU if there is one."""
    import torch

    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if device == "auto":
        device = next(name for name, there in present.items() if there)
    if not present.get(device):
        raise GridxError(f"PyTorch sees no {device} device here. Install a build for your GPU, or use --device cpu.")
    try:
        # A card is visible even to a build that has no kernels for it.
        (torch.ones(2, 2, device=device) @ torch.ones(2, 2, device=device)).cpu()
    except (RuntimeError, AssertionError) as error:
        logging.getLogger(__name__).warning(
            "PyTorch sees a %s device but cannot use it (%s), so the CPU does the work. Install a build for your GPU.",
            device,
            str(error).partition("\n")[0],
        )
        return "cpu"
    return device


def load_sentence_transformer(folder: Path, device: str) -> Any:
    from sentence_transformers import SentenceTransformer
    from transformers.utils.logging import disable_progress_bar

    disable_progress_bar()
    model = SentenceTransformer(str(folder), device=device, local_files_only=True).eval()
    return model.half() if device == "cuda" else model


def has_fast_bfloat16(device: str) -> bool:
    """Without instructions for it, bfloat16 is far slower than float32."""
    import torch

    if device == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
