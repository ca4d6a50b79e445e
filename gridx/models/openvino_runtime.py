"""Runs a converted encoder on the CPU, in bfloat16 or eight bits where the processor has instructions for them."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from gridx.models.embedding import Vectors

# Enough rows to keep the matrix units busy, few enough to stay in cache with little padding.
_BATCH_TOKENS = 384
INT8_GROUP = 64
"""How many channels share one scale. Twice as many are a tenth quicker, and put short texts under a cosine of 0.999."""


def import_openvino() -> Any:
    """OpenVINO without its usage reporting: with that package blocked it uses a silent stand-in."""
    sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
    import openvino

    return openvino


def usable_precisions(prepared: Sequence[str]) -> list[str]:
    """Best first. The f32 graph also runs in bfloat16, where the processor has it."""
    has_bf16 = "BF16" in import_openvino().Core().get_property("CPU", "OPTIMIZATION_CAPABILITIES")
    return [name for name in ("bf16", "int8", "f32") if name in prepared or (name == "bf16" and has_bf16)]


def graph_file(folder: Path, precision: str) -> Path:
    return folder / ("int8.xml" if precision == "int8" else "model.xml")


class OpenVinoRuntime:
    def __init__(self, folder: Path, precision: str, pad_id: int) -> None:
        openvino = import_openvino()
        settings = {
            "PERFORMANCE_HINT": "THROUGHPUT",
            "INFERENCE_PRECISION_HINT": "bf16" if precision == "bf16" else "f32",
            "DYNAMIC_QUANTIZATION_GROUP_SIZE": str(INT8_GROUP),
        }
        # Pinned threads would collide with the PDF reader and with a second gridx.
        settings["ENABLE_CPU_PINNING"] = "NO"
        if os.environ.get("OMP_NUM_THREADS", "").isdigit():
            settings["INFERENCE_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"]
        compiled = openvino.Core().compile_model(graph_file(folder, precision), "CPU", settings)
        self._queue = openvino.AsyncInferQueue(compiled)
        self._pad_id = pad_id

    def encode(self, token_ids: Sequence[Sequence[int]]) -> Vectors:
        vectors: dict[int, Vectors] = {}

        def collect(request: Any, rows: list[int]) -> None:
            vectors.update(zip(rows, request.get_output_tensor().data.copy(), strict=True))

        self._queue.set_callback(collect)
        try:
            for rows in _batches([len(ids) for ids in token_ids]):
                padded = np.full((len(rows), len(token_ids[rows[0]])), self._pad_id, dtype=np.int64)
                mask = np.zeros_like(padded)
                for line, row in enumerate(rows):
                    padded[line, : len(token_ids[row])] = token_ids[row]
                    mask[line, : len(token_ids[row])] = 1
                self._queue.start_async([padded, mask], rows)
        finally:
            self._queue.wait_all()
        return np.stack([vectors[row] for row in range(len(token_ids))])


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    """Row numbers in groups of like length, longest first."""
    order = sorted(range(len(lengths)), key=lambda row: -lengths[row])
    while order:
        size = max(1, _BATCH_TOKENS // lengths[order[0]])
        yield order[:size]
        order = order[size:]
