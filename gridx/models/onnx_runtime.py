"""Runs a graph on ONNX Runtime, which every platform has, and which starts soonest."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import redirect_stdout
from pathlib import Path

from numpy.typing import NDArray

_CPU, _CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"


def has_cuda() -> bool:
    import onnxruntime

    return _CUDA in onnxruntime.get_available_providers()


class OnnxRuntime:
    def __init__(self, file: Path, device: str, threads: int) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = threads, 3
        # Spinning threads would take the PDF reader's core.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # When CUDA fails, ONNX Runtime goes on with the CPU and prints why. Standard output is for data.
        with redirect_stdout(sys.stderr):
            self._session = onnxruntime.InferenceSession(file, options, [_CUDA, _CPU] if device == "cuda" else [_CPU])

    @property
    def device(self) -> str:
        """Where it really runs."""
        return "cuda" if _CUDA in self._session.get_providers() else "cpu"

    @property
    def description(self) -> str:
        return f"ONNX Runtime, f32, on {self.device}"

    def run(self, batches: Iterable[Sequence[NDArray]]) -> list[list[NDArray]]:
        names = [given.name for given in self._session.get_inputs()]
        return [self._session.run(None, dict(zip(names, inputs, strict=True))) for inputs in batches]
