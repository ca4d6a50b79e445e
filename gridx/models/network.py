"""The fine-tuned networks that ship with gridx. One pass gives a text's logits and, in English, its vector."""

from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridx import locations
from gridx.models.embedding import Vectors, in_steps
from gridx.models.graph import Graph
from gridx.models.hub import cached_folder, model_folder
from gridx.models.network_input import LINE_MARK, spelled
from gridx.models.tokenizer import Tokenizer
from gridx.progress import Progress, silent
from gridx.records import EncoderIdentity, Record

NETWORKS = locations.INDEXES / "networks"
NAME_PREFIX = "gridx/"
CARD_FILE, GRAPH_FILE, WORDS_FILE, TOKENIZER_FILE = "card.json", "network.onnx", "words.safetensors", "tokenizer.json"
BASE_WORDS = "embeddings.word_embeddings.weight"
_WINDOW = 256
_MOST_LINES = 32
# Lines whose best token comes this near to the table's best share the credit.
_LINE_MARGIN = 1.5


class Card(Record):
    revision: str
    """A hash of the weights."""
    base: EncoderIdentity
    """What it was fine-tuned from. A network that ships no vocabulary takes its base's."""
    pad_id: int
    outputs: dict[str, list[str]]


class Reading(NamedTuple):
    """What a network makes of one text. Stores keep it, so that labelling again needs no pass."""

    logits: NDArray[np.float16]
    lines: NDArray[np.uint32]
    """For a table: for each of the first outputs, a bit for every line that drives it. Empty for other texts."""

    def packed(self) -> bytes:
        return self.logits.astype("<f2").tobytes() + self.lines.astype("<u4").tobytes()

    def lines_of(self, column: int) -> list[int]:
        bits = int(self.lines[column]) if column < len(self.lines) else 0
        return [line for line in range(_MOST_LINES) if bits >> line & 1]


class Network:
    """Nothing is loaded until it is needed. It is also an `Encoder`."""

    def __init__(self, name: str, device: str) -> None:
        self._folder, self._device = NETWORKS / name, device
        self.card = Card.model_validate_json((self._folder / CARD_FILE).read_bytes())
        self.identity = EncoderIdentity(name=NAME_PREFIX + name, revision=self.card.revision)

    @property
    def is_prepared(self) -> bool:
        base = self.card.base
        return (self._folder / WORDS_FILE).exists() or cached_folder(base.name, base.revision) is not None

    def prepare(self) -> None:
        self._vocabulary_folder()

    @property
    def runtime(self) -> str:
        """What reads a report here, in words."""
        return self._graph.runtime().description

    @property
    def tokenizer_file(self) -> Path:
        return self._vocabulary_folder() / TOKENIZER_FILE

    def embed_tokens(self, ids: NDArray) -> Vectors:
        words, steps = self._words
        return words[ids] * steps[ids]

    def windows(self, text: str) -> list[str]:
        return self._tokenizer.windows(text)

    def encode(self, texts: Sequence[str]) -> Vectors:
        return np.stack([window.vector for window in self._run(texts)])

    def read(self, texts: Sequence[str], progress: Progress = silent) -> tuple[list[Vectors], list[Reading]]:
        """Each text's window vectors and its reading. Repeated text is read once."""
        windows = {text: self.windows(text) for text in dict.fromkeys(texts)}
        found = in_steps(self._run, [window for pieces in windows.values() for window in pieces], progress)
        readings = {text: _joined(text, pieces, [found[piece] for piece in pieces]) for text, pieces in windows.items()}
        vectors = [np.stack([found[piece].vector for piece in windows[text]]) for text in texts]
        return vectors, [readings[text] for text in texts]

    def unpacked(self, stored: bytes) -> Reading:
        count = sum(map(len, self.card.outputs.values()))
        return Reading(np.frombuffer(stored, "<f2", count), np.frombuffer(stored[2 * count :], "<u4"))

    def _run(self, texts: Sequence[str]) -> list["_Window"]:
        token_ids = self._tokenizer.ids([spelled(text) for text in texts])
        [[*_, line_mark, _]] = self._tokenizer.ids([LINE_MARK])
        windows = []
        for ids, (vector, logits, of_tokens) in zip(token_ids, self._graph.run(token_ids), strict=True):
            starts = [0, *(at for at, id_ in enumerate(ids) if id_ == line_mark)]
            of_lines = np.maximum.reduceat(of_tokens[: len(ids) - 1], starts)
            windows.append(_Window(vector / np.linalg.norm(vector), logits, of_lines))
        return windows

    def _vocabulary_folder(self) -> Path:
        base = self.card.base
        return self._folder if (self._folder / WORDS_FILE).exists() else model_folder(base.name, base.revision)

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        return Tokenizer(self.tokenizer_file, _WINDOW)

    @cached_property
    def _words(self) -> tuple[NDArray, NDArray]:
        """The word embeddings, and what to multiply each by."""
        from safetensors import safe_open

        folder = self._vocabulary_folder()
        with safe_open(folder / (WORDS_FILE if folder == self._folder else "model.safetensors"), "np") as file:
            words = file.get_tensor(BASE_WORDS)
            return words, file.get_tensor("steps") if words.dtype == np.int8 else np.ones((len(words), 1), np.float32)

    @cached_property
    def _graph(self) -> Graph:
        return Graph(self._folder / GRAPH_FILE, self.card.pad_id, self._device, self.embed_tokens)


@cache
def load_network(name: str, device: str = "auto") -> Network:
    """Shared within the process."""
    return Network(name, device)


class _Window(NamedTuple):
    vector: Vectors
    logits: Vectors
    of_lines: Vectors
    """(lines, the first outputs): the highest logit of any token."""


def _joined(text: str, pieces: Sequence[str], windows: Sequence[_Window]) -> Reading:
    """A long text gives whatever one of its windows gives, a little less surely."""
    logits = np.logaddexp.reduce([window.logits for window in windows]) - np.log(len(windows))
    if " | " not in text or "\n" not in text:
        return Reading(logits.astype(np.float16), np.zeros(0, np.uint32))
    of_lines = np.full((_MOST_LINES, windows[0].of_lines.shape[1]), -np.inf)
    start = 0
    for piece, window in zip(pieces, windows, strict=True):
        start = text.index(piece, start)
        own = of_lines[text.count("\n", 0, start) :][: len(window.of_lines)]
        np.maximum(own, window.of_lines[: len(own)], out=own)
        start += len(piece)
    drives = of_lines >= of_lines.max(axis=0) - _LINE_MARGIN
    return Reading(logits.astype(np.float16), (1 << np.arange(_MOST_LINES, dtype=np.uint32)) @ drives)
