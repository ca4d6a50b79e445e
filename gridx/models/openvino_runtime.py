"""Runs a graph on OpenVINO: the quickest on x86 for many texts, above all with bfloat16."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from numpy.typing import NDArray


def _import_openvino() -> Any:
    """OpenVINO without its usage reporting: with that package blocked it uses a silent stand-in."""
    sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
    import openvino

    return openvino


def has_bfloat16() -> bool:
    return "BF16" in _import_openvino().Core().get_property("CPU", "OPTIMIZATION_CAPABILITIES")


class OpenVinoRuntime:
    def __init__(self, file: Path, precision: str, threads: int) -> None:
        openvino = _import_openvino()
        settings = {
            "PERFORMANCE_HINT": "THROUGHPUT",
            "INFERENCE_PRECISION_HINT": precision,
            "INFERENCE_NUM_THREADS": str(threads),
            # Pinned threads would collide with the PDF reader and with a second gridx.
            "ENABLE_CPU_PINNING": "NO",
            "DYNAMIC_QUANTIZATION_GROUP_SIZE": "0",
        }
        self.description = f"OpenVINO, {precision}, on cpu"
        self._queue = openvino.AsyncInferQueue(openvino.Core().compile_model(file, "CPU", settings))

    def run(self, batches: Iterable[Sequence[NDArray]]) -> list[list[NDArray]]:
        results: dict[int, list[NDArray]] = {}

        def collect(request: Any, number: int) -> None:
            results[number] = [tensor.data.copy() for tensor in request.output_tensors]

        self._queue.set_callback(collect)
        try:
            for number, inputs in enumerate(batches):
                self._queue.start_async(list(inputs), number)
        finally:
            self._queue.wait_all()
        return [results[number] for number in range(len(results))]
