"""Tokenized texts, held on the device that trains and served in batches of like length."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
import torch
from torch import Tensor

from gridx.models.torch_runtime import has_fast_bfloat16, torch_device

MAX_TOKENS = 256
_READING_TOKENS = 32_768
# Few distinct shapes let the kernels be reused.
_LENGTH_STEP = 8


class Tokens:
    def __init__(self, texts: Sequence[str], tokenizer: Any) -> None:
        splitter = tokenizer.backend_tokenizer
        splitter.no_padding()
        splitter.enable_truncation(MAX_TOKENS)
        ids = np.full((len(texts), MAX_TOKENS), tokenizer.pad_token_id, np.int32)
        lengths = np.zeros(len(texts), np.int32)
        for row, encoding in enumerate(splitter.encode_batch_fast(texts)):
            ids[row, : len(encoding)], lengths[row] = encoding.ids, len(encoding)
        self._widths = -(-lengths // _LENGTH_STEP) * _LENGTH_STEP
        self._ids, self._pad_id = torch.from_numpy(ids).to(device()), tokenizer.pad_token_id

    def __len__(self) -> int:
        return len(self._ids)

    def batches(self, size: int = _READING_TOKENS, seed: int = 0) -> Iterator[tuple[Tensor, Tensor, Tensor]]:
        """Row numbers, their ids and their mask, about `size` tokens at a time and in a random order."""
        order = np.argsort(-self._widths + _LENGTH_STEP * 2 * np.random.default_rng(seed).random(len(self)))
        widths, rows, spans, start = self._widths[order], torch.from_numpy(order).to(device()), [], 0
        while start < len(order):
            spans.append(slice(start, start := start + max(1, size // int(widths[start]))))
        random.Random(seed).shuffle(spans)
        for span in spans:
            ids = self._ids[rows[span], : widths[span].max()].long()
            yield rows[span], ids, (ids != self._pad_id).long()


@cache
def device() -> str:
    # cuDNN's attention compiles anew for each shape of batch.
    torch.backends.cuda.enable_cudnn_sdp(False)
    return torch_device("auto")


def autocast() -> torch.autocast:
    return torch.autocast(device(), torch.bfloat16, enabled=has_fast_bfloat16(device()))
