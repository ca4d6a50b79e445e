"""An ONNX graph over token ids, on the runtime that suits the machine and the amount of work."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gridx.models.onnx_runtime import OnnxRuntime, has_cuda
from gridx.models.openvino_runtime import OpenVinoRuntime, has_bfloat16

BULK = 64
"""From this many texts, a runtime that is slower to start repays it."""
# Enough rows to keep the matrix units busy, few enough to stay in cache with little padding.
_BATCH_TOKENS, _GPU_BATCH_TOKENS = 384, 16_384

log = logging.getLogger(__name__)


def precisions() -> list[str]:
    """What this processor can compute in, best first."""
    return ["bf16", "f32"] if _may_use_openvino() and has_bfloat16() else ["f32"]


class Graph:
    """It takes padded tokens and their mask. `embed_tokens` turns ids into what it takes, if that is not ids."""

    def __init__(
        self, file: Path, pad_id: int, device: str, embed_tokens: Callable[[NDArray], NDArray] = lambda ids: ids
    ) -> None:
        self._file, self._pad_id, self._device, self._embed_tokens = file, pad_id, device, embed_tokens

    def run(self, token_ids: Sequence[Sequence[int]]) -> list[tuple[NDArray, ...]]:
        """Each text's row of every output."""
        groups = list(_like_lengths(token_ids, _GPU_BATCH_TOKENS if self._gpu else _BATCH_TOKENS))
        results = self.runtime(len(token_ids)).run(self._inputs([token_ids[row] for row in rows]) for rows in groups)
        by_row: dict[int, tuple[NDArray, ...]] = {}
        for rows, outputs in zip(groups, results, strict=True):
            by_row.update(zip(rows, zip(*outputs, strict=True), strict=True))
        return [by_row[row] for row in range(len(token_ids))]

    def runtime(self, texts: int = BULK) -> OnnxRuntime | OpenVinoRuntime:
        return self._gpu or (self._openvino if texts >= BULK and _may_use_openvino() else self._onnx)

    def _inputs(self, token_ids: Sequence[Sequence[int]]) -> list[NDArray]:
        padded = np.full((len(token_ids), len(token_ids[0])), self._pad_id, dtype=np.int64)
        mask = np.zeros_like(padded)
        for line, ids in enumerate(token_ids):
            padded[line, : len(ids)], mask[line, : len(ids)] = ids, 1
        return [self._embed_tokens(padded), mask]

    @cached_property
    def _gpu(self) -> OnnxRuntime | None:
        if self._device in ("auto", "cuda") and has_cuda():
            if (runtime := OnnxRuntime(self._file, "cuda", _threads())).device == "cuda":
                return runtime
            log.warning("ONNX Runtime cannot use the GPU, so the CPU does the work. Check its driver, CUDA and cuDNN.")
        elif self._device in ("cuda", "mps"):
            log.warning(
                "ONNX Runtime has no %s device here, so the network runs on the CPU. "
                "For an NVIDIA GPU, install onnxruntime-gpu.",
                self._device,
            )
        return None

    @cached_property
    def _onnx(self) -> OnnxRuntime:
        return OnnxRuntime(self._file, "cpu", _threads())

    @cached_property
    def _openvino(self) -> OpenVinoRuntime:
        usable, wanted = precisions(), os.environ.get("GRIDX_PRECISION")
        return OpenVinoRuntime(self._file, wanted if wanted in usable else usable[0], _threads())


def _may_use_openvino() -> bool:
    return os.environ.get("GRIDX_RUNTIME") != "onnx" and find_spec("openvino") is not None


def _threads() -> int:
    """Zero leaves the choice to the runtime."""
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return int(limit) if limit.isdigit() else 0


def _like_lengths(token_ids: Sequence[Sequence[int]], tokens: int) -> Iterator[list[int]]:
    """Row numbers in batches, longest first."""
    order = sorted(range(len(token_ids)), key=lambda row: -len(token_ids[row]))
    while order:
        size = max(1, tokens // len(token_ids[order[0]]))
        yield order[:size]
        order = order[size:]
