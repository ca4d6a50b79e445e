"""A sentence-transformers model as an `Encoder`, on the fastest runtime that this machine has."""

import json
import logging
import math
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from gridx import locations
from gridx.errors import GridxError
from gridx.fingerprints import file_sha256, fingerprint
from gridx.models.embedding import Encoder, Vectors
from gridx.models.hub import model_folder
from gridx.models.openvino_runtime import OpenVinoRuntime, usable_precisions
from gridx.models.torch_runtime import load_sentence_transformer, torch_device
from gridx.records import EncoderIdentity

# A cut moves back by at most this many tokens to fall between words.
_CUT_SLACK = 16
# For fewer texts, starting PyTorch takes longer than the CPU needs for all of them.
_WORTH_A_GPU = 64
# Raise it when a prepared folder would hold something else.
_PREPARATION = 2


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
        if self._uses_openvino(_WORTH_A_GPU):
            return f"OpenVINO, {self._precision}, on cpu"
        return f"sentence-transformers, {'f16' if self._torch_device == 'cuda' else 'f32'}, on {self._torch_device}"

    @property
    def precisions(self) -> list[str]:
        """What OpenVINO can compute in here, best first; none if the model could not be converted."""
        return usable_precisions(self._settings["precisions"]) if self._settings["precisions"] else []

    def windows(self, text: str) -> list[str]:
        room = self._settings["window"] - self._tokenizer.num_special_tokens_to_add(False)
        tokens = self._tokenizer.encode(text, add_special_tokens=False)
        if len(tokens) <= room:
            return [text]
        count = math.ceil(len(tokens) / (room - _CUT_SLACK - 2))
        words, offsets = tokens.word_ids, tokens.offsets
        cuts = [offsets[_word_start(words, len(words) * piece // count)][0] for piece in range(1, count)]
        return [text[start:end].strip() for start, end in pairwise([0, *cuts, len(text)])]

    def encode(self, texts: Sequence[str]) -> Vectors:
        if self._uses_openvino(len(texts)):
            window = self._settings["window"]
            token_ids = [tokens.ids for tokens in self._tokenizer.encode_batch_fast(list(texts))]
            vectors = self._openvino.encode([ids[:-1][: window - 1] + ids[-1:] for ids in token_ids])
        else:
            vectors = self._torch.encode(list(texts), batch_size=8 if self._torch_device == "cpu" else 128)
        vectors = vectors.astype(np.float32)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def _uses_openvino(self, texts: int) -> bool:
        if not self._settings["precisions"]:
            return False
        if self._device == "auto" and texts >= _WORTH_A_GPU and shutil.which("nvidia-smi"):
            return self._torch_device == "cpu"
        return self._device in ("auto", "cpu")

    @cached_property
    def _precision(self) -> str:
        usable, wanted = self.precisions, os.environ.get("GRIDX_PRECISION", "")
        return wanted if wanted in usable else usable[0]

    @cached_property
    def _torch_device(self) -> str:
        return torch_device(self._device)

    @cached_property
    def _torch(self) -> Any:
        return load_sentence_transformer(self._source(), self._torch_device)

    @cached_property
    def _openvino(self) -> OpenVinoRuntime:
        return OpenVinoRuntime(self._prepared_folder, self._precision, self._settings["pad_id"])

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        self.prepare()
        tokenizer = Tokenizer.from_file(str(self._prepared_folder / "tokenizer.json"))
        tokenizer.no_truncation()
        tokenizer.no_padding()
        return tokenizer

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

        target = self._prepared_folder
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"):
            if self.is_prepared:
                return
            source, partial = self._source(), Path(f"{target}.partial")
            partial.mkdir(exist_ok=True)
            logging.getLogger(__name__).info("Preparing %s for this machine (once).", self._name)
            command = [sys.executable, "-P", "-m", "gridx.models.conversion", str(source), str(partial)]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            if done.returncode:
                cause = done.stderr.strip().rpartition("\n")[2]
                raise GridxError(
                    f"{self._name}: could not be prepared ({cause}). "
                    f"It must be a sentence-transformers model, and {target.parent} needs room for a copy."
                )
            partial.rename(target)


@cache
def load_encoder(name: str, revision: str | None = None, *, device: str = "auto") -> SentenceEncoder:
    """The encoder of a Hugging Face name or a folder, shared within the process."""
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


def _word_start(words: list[int | None], token: int) -> int:
    return next((t for t in range(token, token - _CUT_SLACK, -1) if words[t] != words[t - 1]), token)
