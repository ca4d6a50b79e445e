"""A sentence-transformers model as an `Encoder`, on the fastest runtime that this machine has."""

import json
import logging
import shutil
import sys
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from gridx import locations, missing_packages
from gridx.child_python import failure_of
from gridx.errors import GridxError
from gridx.fingerprints import file_sha256, fingerprint
from gridx.models.embedding import Encoder, Vectors
from gridx.models.graph import BULK, Graph
from gridx.models.hub import model_folder
from gridx.models.network import NAME_PREFIX, Network, load_network
from gridx.models.tokenizer import Tokenizer
from gridx.models.torch_process import TorchProcess
from gridx.records import EncoderIdentity

# Raise it when a prepared folder would hold something else.
_PREPARATION = 3


class SentenceEncoder:
    """Nothing is loaded until it is needed."""

    def __init__(self, name: str, revision: str | None, device: str) -> None:
        self._name, self._revision, self._device = name, revision, device

    @cached_property
    def identity(self) -> EncoderIdentity:
        if self._revision:
            return EncoderIdentity(name=self._name, revision=self._revision)
        folder = model_folder(self._name)
        if Path(self._name).is_dir():
            return EncoderIdentity(name=str(folder), revision=_weights_hash(folder))
        return EncoderIdentity(name=self._name, revision=folder.name)

    @property
    def is_prepared(self) -> bool:
        return self._prepared_folder.exists()

    @property
    def runtime(self) -> str:
        """What embeds a report here, in words."""
        return self._torch.description if self._uses_torch(BULK) else self._graph.runtime().description

    def windows(self, text: str) -> list[str]:
        return self._tokenizer.windows(text)

    def encode(self, texts: Sequence[str]) -> Vectors:
        if self._uses_torch(len(texts)):
            vectors = self._torch.encode(texts)
        else:
            vectors = np.stack([vector for (vector,) in self._graph.run(self._tokenizer.ids(texts))])
        vectors = vectors.astype(np.float32)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def _uses_torch(self, texts: int) -> bool:
        """On a GPU, and for a model that could not be converted."""
        if not self._settings["converted"]:
            return True
        if self._device == "auto":
            may_have_gpu = shutil.which("nvidia-smi") or sys.platform == "darwin"
            if texts < BULK or not may_have_gpu or missing_packages.missing():
                return False
        return self._device != "cpu" and self._torch.device != "cpu"

    @cached_property
    def _torch(self) -> TorchProcess:
        missing_packages.require_torch(self._name)
        return TorchProcess(self._source(), self._device)

    @cached_property
    def _graph(self) -> Graph:
        return Graph(self._prepared_folder / "model.onnx", self._settings["pad_id"], "cpu")

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        return Tokenizer(self._prepared_folder / "tokenizer.json", self._settings["window"])

    @cached_property
    def _settings(self) -> dict[str, Any]:
        self.prepare()
        return json.loads((self._prepared_folder / "settings.json").read_text())

    @property
    def _prepared_folder(self) -> Path:
        version = fingerprint(self.identity.revision, _PREPARATION)
        return locations.home() / "encoders" / f"{Path(self._name).name}-{version}"

    def _source(self) -> Path:
        folder = model_folder(self.identity.name, self.identity.revision)
        if Path(self._name).is_dir() and _weights_hash(folder) != self.identity.revision:
            raise GridxError(f"{folder}: the weights have changed. Run `gridx taxonomy build` for them again.")
        return folder

    def prepare(self) -> None:
        """Download and convert the model unless that is done. Its folder appears whole or not at all."""
        if self.is_prepared:
            return
        from filelock import FileLock

        missing_packages.require_torch(self._name)
        target = self._prepared_folder
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"):
            if self.is_prepared:
                return
            source, partial = self._source(), Path(f"{target}.partial")
            partial.mkdir(exist_ok=True)
            logging.getLogger(__name__).info("Preparing %s for this machine (once).", self._name)
            if cause := failure_of("gridx.models.conversion", source, partial):
                raise GridxError(
                    f"{self._name}: could not be prepared ({cause}). "
                    f"It must be a sentence-transformers model, and {target.parent} needs room for a copy."
                )
            partial.rename(target)


@cache
def load_encoder(name: str, revision: str | None = None, *, device: str = "auto") -> SentenceEncoder | Network:
    """The encoder of a Hugging Face name, a folder or a shipped network, shared within the process."""
    if name.startswith(NAME_PREFIX) and not Path(name).is_dir():
        network = load_network(name.removeprefix(NAME_PREFIX), device)
        if revision not in (None, network.identity.revision):
            raise GridxError(f"{name}: revision {revision} is another version of gridx's. Upgrade, or train again.")
        return network
    return SentenceEncoder(name, revision, device)


def encoder_for(identity: EncoderIdentity, own: Encoder | None, device: str) -> Encoder:
    """The encoder whose vectors some label indexes hold: the caller's own if it is that one."""
    if own is None:
        return load_encoder(identity.name, identity.revision, device=device)
    if own.identity != identity:
        raise GridxError(
            f"The label indexes hold vectors of {identity.name}, which cannot mix with those of "
            f"{own.identity.name}. Build indexes for it with `gridx taxonomy build`."
        )
    return own


def _weights_hash(folder: Path) -> str:
    return fingerprint([file_sha256(path) for path in sorted(folder.rglob("*.safetensors"))])
