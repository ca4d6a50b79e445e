"""Where the PyTorch models run."""

from gridx.errors import GridxError
from gridx.models.torch_runtime import available_gpu


def torch_device(device: str) -> str:
    if device not in ("auto", "cpu", available_gpu()):
        raise GridxError(f"PyTorch sees no {device} device here. Install a build for your GPU, or use --device cpu.")
    return (available_gpu() or "cpu") if device == "auto" else device
