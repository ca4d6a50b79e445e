"""Sentences as the encoder sees them: runs of tokens that remember their place in the text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from gridx.errors import GridxError

MAX_SPAN_TOKENS = 14
WINDOW_TOKENS = 160
# More than the longest aspect, so that each lies whole in some window.
WINDOW_OVERLAP = 32


@dataclass(frozen=True)
class Window:
    """A whole sentence, or a part of a very long one."""

    sentence: int
    """Its sentence's position in the input."""
    ids: list[int]
    opens: list[int | None]
    """For each token that begins a word, where it starts in the sentence."""
    closes: list[int | None]
    """For each token that ends a word, where it ends."""

    @property
    def whole_words(self) -> NDArray[np.bool_]:
        """[last token, width - 1]: whether that span begins and ends with a word."""
        opens, closes = (np.array([edge is not None for edge in edges]) for edges in (self.opens, self.closes))
        # The first token opens no word, which rules out the spans that would begin before it.
        firsts = (np.arange(len(opens))[:, None] - np.arange(MAX_SPAN_TOKENS)).clip(min=0)
        return opens[firsts] & closes[:, None]


def load_tokenizer(file: Path) -> Tokenizer:
    try:
        tokenizer = Tokenizer.from_file(str(file))
    except Exception as error:  # The library raises no narrower class.
        raise GridxError(f"{file} is missing or damaged ({error}). Restore it, or use another model.") from error
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def windows_of(sentences: Sequence[str], tokenizer: Tokenizer) -> list[Window]:
    return [window for number, text in enumerate(sentences) for window in _windows(number, text, tokenizer)]


def _windows(number: int, text: str, tokenizer: Tokenizer) -> list[Window]:
    # Each word follows one space, so line breaks and runs of spaces do not change the tokens.
    words = list(re.finditer(r"[^\s\ud800-\udfff]+", text))
    encoding = tokenizer.encode([f" {word[0]}" for word in words], is_pretokenized=True)
    ids = encoding.ids
    opens: list[int | None] = [None] * len(ids)
    closes = opens.copy()
    for token, (word, (left, right)) in enumerate(zip(encoding.word_ids, encoding.offsets, strict=True)):
        if word is not None and right > 1:
            start, end = (words[word].start() + max(offset - 1, 0) for offset in (left, right))
            opens[token] = start if _is_word_edge(text, start) else None
            closes[token] = end if _is_word_edge(text, end) else None
    return [
        Window(number, [ids[t] for t in tokens], [opens[t] for t in tokens], [closes[t] for t in tokens])
        for tokens in _token_runs(len(ids))
    ]


def _token_runs(count: int) -> list[list[int]]:
    """Overlapping runs of positions, each between the encoder's opening and closing token."""
    last = count - 1
    starts = range(1, max(last - WINDOW_OVERLAP, 2), WINDOW_TOKENS - WINDOW_OVERLAP)
    return [[0, *range(start, min(start + WINDOW_TOKENS, last)), last] for start in starts]


def _is_word_edge(text: str, offset: int) -> bool:
    return offset in (0, len(text)) or not text[offset - 1 : offset + 1].isalnum()
