"""Texts as token ids that fit a model's window."""

import math
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

# A cut moves back by at most this many tokens to fall between words.
_CUT_SLACK = 16


class Tokenizer:
    def __init__(self, file: Path, window: int) -> None:
        import tokenizers

        self._tokenizer, self._window = tokenizers.Tokenizer.from_file(str(file)), window
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()

    def windows(self, text: str) -> list[str]:
        """The text in pieces of about equal length that each fit, and that together cover it."""
        room = self._window - self._tokenizer.num_special_tokens_to_add(False)
        if len(text.encode()) < room:
            return [text]
        tokens = self._tokenizer.encode(text, add_special_tokens=False)
        if len(tokens) <= room:
            return [text]
        count = math.ceil(len(tokens) / (room - _CUT_SLACK - 2))
        words, offsets = tokens.word_ids, tokens.offsets
        cuts = [offsets[_word_start(words, len(words) * piece // count)][0] for piece in range(1, count)]
        return [text[start:end].strip() for start, end in pairwise([0, *cuts, len(text)])]

    def ids(self, texts: Sequence[str]) -> list[list[int]]:
        """What lies beyond the window is cut off."""
        encoded = (tokens.ids for tokens in self._tokenizer.encode_batch_fast(list(texts)))
        return [ids[:-1][: self._window - 1] + ids[-1:] for ids in encoded]


def _word_start(words: list[int | None], token: int) -> int:
    return next((t for t in range(token, token - _CUT_SLACK, -1) if words[t] != words[t - 1]), token)
