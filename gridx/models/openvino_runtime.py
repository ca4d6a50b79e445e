"""Runs a converted encoder on the CPU, in bfloat16 where the processor has it."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from gridx.models.embedding import Vectors

# Enough rows to keep the matrix units busy, few enough to stay in cache with little padding.
_BATCH_TOKENS = 384


def import_openvino() -> Any:
    """OpenVINO without its usage reporting: with that package blocked it uses a silent stand-in."""
    sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
    import openvino

    return openvino


def cpu_precision() -> str:
    """What the encoder computes in here. GRIDX_PRECISION=f32 turns bfloat16 off."""
    if os.environ.get("GRIDX_PRECISION") == "f32":
        return "f32"
    return "bf16" if "BF16" in import_openvino().Core().get_property("CPU", "OPTIMIZATION_CAPABILITIES") else "f32"


class OpenVinoRuntime:
    def __init__(self, model: Path, pad_id: int) -> None:
        openvino = import_openvino()
        settings = {"PERFORMANCE_HINT": "THROUGHPUT", "INFERENCE_PRECISION_HINT": cpu_precision()}
        # Pinned threads would collide with the PDF reader and with a second gridx.
        settings["ENABLE_CPU_PINNING"] = "NO"
        if os.environ.get("OMP_NUM_THREADS", "").isdigit():
            settings["INFERENCE_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"]
        self._queue = openvino.AsyncInferQueue(openvino.Core().compile_model(model, "CPU", settings))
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
