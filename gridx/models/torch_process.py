"""Runs a model on PyTorch in a child process, since PyTorch and FAISS crash together on macOS."""

import logging
import os
import pickle
import pkgutil
import subprocess
import sys
import weakref
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from gridx.child_python import command_for
from gridx.errors import GridxError
from gridx.models.embedding import Vectors
from gridx.models.torch_runtime import load_sentence_transformer, torch_device


class TorchProcess:
    """`load` names a function of the folder and the device. It gives the function that turns texts into rows."""

    def __init__(self, folder: Path, device: str, load: str = f"{__name__}:sentence_encoding") -> None:
        command = command_for(__name__, folder, device, load)
        self._folder, self._child = folder, subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        # The child ends when its input does.
        weakref.finalize(self, self._child.communicate)
        self.device: str = self._reply()
        """Where it really runs."""
        self.description = f"sentence-transformers, {'f16' if self.device == 'cuda' else 'f32'}, on {self.device}"

    def encode(self, texts: Sequence[str]) -> Vectors:
        assert self._child.stdin
        pickle.dump(list(texts), self._child.stdin)
        self._child.stdin.flush()
        return self._reply()

    def _reply(self) -> Any:
        assert self._child.stdout
        try:
            reply = pickle.load(self._child.stdout)
        except EOFError as error:
            raise GridxError(f"{self._folder}: PyTorch stopped while it ran this model. Try --device cpu.") from error
        if isinstance(reply, GridxError):
            raise reply
        return reply


def sentence_encoding(folder: Path, device: str) -> Callable[[Sequence[str]], Vectors]:
    model = load_sentence_transformer(folder, device)
    return lambda texts: model.encode(texts, batch_size=8 if device == "cpu" else 128, show_progress_bar=False)


def _serve(folder: Path, wanted: str, load: str) -> None:
    # Libraries print; the replies keep the real standard output to themselves.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    logging.basicConfig(format="%(message)s")

    def reply(value: object) -> None:
        pickle.dump(value, replies)
        replies.flush()

    try:
        device = torch_device(wanted)
    except GridxError as error:
        return reply(error)
    reply(device)
    loaded = cache(pkgutil.resolve_name(load))
    with open(0, "rb") as requests:
        while requests.peek(1):
            texts = pickle.load(requests)
            try:
                reply(loaded(folder, device)(texts))
            except GridxError as error:
                reply(error)
    return None


if __name__ == "__main__":
    _serve(Path(sys.argv[1]), *sys.argv[2:])
