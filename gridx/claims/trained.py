"""The extractor that runs a trained span network, and the network's files."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_model, save_model
from tokenizers import Tokenizer

from gridx.claims.card import CARD, Card
from gridx.claims.decoding import decode
from gridx.claims.extraction import TASK
from gridx.claims.network import Output, SpanNetwork, blank_encoder, store_for_speed
from gridx.claims.windows import Window, load_tokenizer, windows_of
from gridx.errors import GridxError
from gridx.fingerprints import file_sha256, fingerprint
from gridx.models.torch_runtime import torch_device
from gridx.progress import Progress
from gridx.records import Claim
from gridx.spreadsheets.atomic import replacing

WEIGHTS = "claims.safetensors"
TOKENIZER = "claims-tokenizer.json"
_BATCH_WINDOWS = 16


class TrainedExtractor:
    texts_per_save = 256

    def __init__(self, folder: Path, card: Card, device: str) -> None:
        self.trained_on = frozenset(card.trained_on)
        self._eagerness = card.eagerness
        self._network = SpanNetwork(blank_encoder(card.encoder_config))
        try:
            load_model(self._network, folder / WEIGHTS)
        except (OSError, RuntimeError, SafetensorError) as error:
            raise GridxError(f"{folder / WEIGHTS} is missing or damaged. Train the model again.") from error
        self._tokenizer = load_tokenizer(folder / TOKENIZER)
        store_for_speed(self._network.to(torch_device(device)).eval().encoder)
        self.name = f"trained:{fingerprint(card.weights_sha256, card.eagerness)[:8]}"

    def find(self, sentences: Sequence[str], progress: Progress) -> list[list[Claim]]:
        return decode(sentences, outputs_for(sentences, self._network, self._tokenizer, progress), self._eagerness)


def outputs_for(
    sentences: Sequence[str], network: SpanNetwork, tokenizer: Tokenizer, progress: Progress
) -> Iterator[tuple[list[Window], Output]]:
    windows = sorted(windows_of(sentences, tokenizer), key=lambda window: len(window.ids))
    for start in range(0, len(windows), _BATCH_WINDOWS):
        batch = windows[start : start + _BATCH_WINDOWS]
        with torch.no_grad():
            output = network(batch)
        yield batch, output
        progress(TASK, start + len(batch), len(windows))


def save(folder: Path, network: SpanNetwork, tokenizer: Tokenizer, card: Card) -> None:
    """No file of an earlier model is replaced until all three are written."""
    with (
        replacing(folder / CARD) as card_file,
        replacing(folder / TOKENIZER) as tokenizer_file,
        replacing(folder / WEIGHTS) as weights_file,
    ):
        try:
            save_model(network, str(weights_file))
        except SafetensorError as error:
            raise GridxError(f"Cannot write to {folder} ({error}). Check its free space and permissions.") from error
        tokenizer_file.write_text(tokenizer.to_str(), encoding="utf-8")
        signed = card.model_copy(update={"weights_sha256": file_sha256(weights_file)})
        card_file.write_text(signed.model_dump_json(indent=1), encoding="utf-8")
