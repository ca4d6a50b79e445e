"""The fine-tuned networks that ship with gridx. One pass gives a text's logits and, in English, its vector."""

from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gridx import locations
from gridx.models.embedding import Vectors, in_steps
from gridx.models.graph import Graph
from gridx.models.hub import cached_folder, model_folder
from gridx.models.network_input import spelled
from gridx.models.tokenizer import Tokenizer
from gridx.progress import Progress, silent
from gridx.records import EncoderIdentity, Record

NETWORKS = locations.INDEXES / "networks"
NAME_PREFIX = "gridx/"
CARD_FILE, GRAPH_FILE, WORDS_FILE, TOKENIZER_FILE = "card.json", "network.onnx", "words.safetensors", "tokenizer.json"
BASE_WORDS = "embeddings.word_embeddings.weight"
_WINDOW = 256


class Card(Record):
    revision: str
    """A hash of the weights."""
    base: EncoderIdentity
    """What it was fine-tuned from. A network that ships no vocabulary takes its base's."""
    pad_id: int
    outputs: dict[str, list[str]]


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
        return np.stack([vector for vector, _ in self._run(texts)])

    def read(self, texts: Sequence[str], progress: Progress = silent) -> tuple[list[Vectors], list[Vectors]]:
        """Each text's window vectors and its logits. Repeated text is read once."""
        windows = {text: self.windows(text) for text in dict.fromkeys(texts)}
        found = in_steps(self._run, [window for pieces in windows.values() for window in pieces], progress)
        embedded, logits = [], []
        for text in texts:
            vectors, of_windows = zip(*(found[window] for window in windows[text]), strict=True)
            embedded.append(np.stack(vectors))
            # A long text gives whatever one of its windows gives, a little less surely.
            logits.append(np.logaddexp.reduce(of_windows) - np.log(len(of_windows), dtype=np.float32))
        return embedded, logits

    def _run(self, texts: Sequence[str]) -> list[tuple[Vectors, Vectors]]:
        outputs = self._graph.run(self._tokenizer.ids([spelled(text) for text in texts]))
        return [(vector / np.linalg.norm(vector), logits) for vector, logits, *_ in outputs]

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
