"""The extractors that run a span network's graph: the one that ships, and those that users train. No PyTorch."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tokenizers import Tokenizer

from gridx import locations
from gridx.child_python import failure_of
from gridx.claims.card import GRAPH, SHIPPED, TOKENIZER, WEIGHTS, ShippedCard, read_card
from gridx.claims.decoding import ScoredWindow, decode
from gridx.claims.extraction import TASK
from gridx.claims.windows import load_tokenizer, windows_of
from gridx.errors import GridxError
from gridx.fingerprints import fingerprint
from gridx.missing_packages import require_torch
from gridx.models.graph import Graph
from gridx.models.network import load_network
from gridx.progress import Progress
from gridx.records import Claim
from gridx.spreadsheets.atomic import replacing

_WINDOWS_A_STEP = 512


@dataclass(frozen=True)
class TrainedExtractor:
    name: str
    graph: Graph
    tokenizer: Tokenizer
    eagerness: float
    trained_on: frozenset[str] = frozenset()
    texts_per_save: int = 512

    def find(self, sentences: Sequence[str], progress: Progress) -> list[list[Claim]]:
        return decode(sentences, self._scored(sentences, progress), self.eagerness)

    def _scored(self, sentences: Sequence[str], progress: Progress) -> Iterator[ScoredWindow]:
        windows = windows_of(sentences, self.tokenizer)
        # Steps of equal size, since a short last one would start a second runtime.
        steps = -(-len(windows) // _WINDOWS_A_STEP)
        for step in range(steps):
            start, end = (len(windows) * edge // steps for edge in (step, step + 1))
            outputs = self.graph.run([window.ids for window in windows[start:end]])
            yield from (ScoredWindow(window, *own) for window, own in zip(windows[start:end], outputs, strict=True))
            progress(TASK, end, len(windows))


def shipped_extractor(device: str) -> TrainedExtractor:
    """It shares the vocabulary of the English labelling network, which keeps the wheel small."""
    card, english = ShippedCard.read(), load_network("english", device)
    graph = Graph(SHIPPED / GRAPH, english.card.pad_id, device, english.embed_tokens)
    name = f"shipped:{fingerprint(card.graph_sha256, card.eagerness, english.card.revision)[:8]}"
    return TrainedExtractor(name, graph, load_tokenizer(english.tokenizer_file), card.eagerness)


def trained_extractor(folder: Path, device: str) -> TrainedExtractor:
    card = read_card(folder)
    tokenizer = load_tokenizer(folder / TOKENIZER)
    graph = Graph(_converted(folder, card.weights_sha256), card.encoder_config["pad_token_id"], device)
    name = f"trained:{fingerprint(card.weights_sha256, card.eagerness)[:8]}"
    return TrainedExtractor(name, graph, tokenizer, card.eagerness, frozenset(card.trained_on))


def _converted(folder: Path, weights_sha256: str) -> Path:
    """The model's graph in the cache. A child process makes it, since PyTorch and FAISS crash together on macOS."""
    file = locations.home() / "claims" / f"{fingerprint(weights_sha256)}.onnx"
    if not file.exists():
        require_torch("The first use of a trained claims model")
        logging.getLogger(__name__).info("Preparing %s for this machine (once).", folder)
        with replacing(file) as partial:
            if cause := failure_of("gridx.claims.conversion", folder, partial):
                raise GridxError(f"{folder / WEIGHTS} could not be prepared in {file.parent}. {cause}")
    return file
