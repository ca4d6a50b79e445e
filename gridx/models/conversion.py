"""Prepares a sentence-transformers model once: its tokenizer, its window and its ONNX graph.

It runs as a process of its own, so that the caller neither imports PyTorch nor keeps its memory.
"""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from gridx.models.graph import BULK, Graph
from gridx.models.torch_runtime import load_sentence_transformer

MIN_COSINE = 0.999
_SAMPLES = ["Emissions fell.", "We withdrew less water from rivers than in the year before."]
# Tracing fixes whatever does not depend on the input, so the check uses other lengths than the samples.
_CHECKED = ["Tax", "No employee was injured at work in 2023.", "Suppliers are screened for child labour. " * 9]


def prepare(source: Path, target: Path) -> None:
    model = load_sentence_transformer(source, "cpu")
    model.tokenizer.backend_tokenizer.save(str(target / "tokenizer.json"))
    converted = _convert(model, target / "model.onnx")
    settings = {"window": model.max_seq_length, "pad_id": model.tokenizer.pad_token_id, "converted": converted}
    (target / "settings.json").write_text(json.dumps(settings))


def export(module: Any, example: Sequence[Any], file: Path) -> None:
    """Trace a PyTorch module of tokens and their mask into a graph for any batch."""
    import torch

    axes = {name: {0: "texts", 1: "tokens"} for name in ("tokens", "mask")}
    torch.onnx.export(
        module.eval(), tuple(example), file, input_names=list(axes), dynamic_axes=axes, opset_version=17, dynamo=False
    )


def _convert(model: Any, file: Path) -> bool:
    """Whether the saved graph gives the model's own vectors, on each runtime that would run it here."""
    import torch

    class Embeddings(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.model = model

        def forward(self, input_ids: Any, attention_mask: Any) -> Any:
            return self.model({"input_ids": input_ids, "attention_mask": attention_mask})["sentence_embedding"]

    example = model.tokenizer(_SAMPLES, padding=True, return_tensors="pt")
    wanted, token_ids = model.encode(_CHECKED, normalize_embeddings=True), model.tokenizer(_CHECKED)["input_ids"]
    try:
        export(Embeddings(), (example["input_ids"], example["attention_mask"]), file)
        graph = Graph(file, model.tokenizer.pad_token_id, "cpu")
        runs = [graph.run(token_ids + token_ids[:1] * filling)[: len(wanted)] for filling in (0, BULK)]
    except Exception:  # An architecture that cannot be traced or run this way still runs on PyTorch.
        return False
    vectors = np.array(runs)[:, :, 0]
    return bool(((vectors * wanted).sum(axis=-1) / np.linalg.norm(vectors, axis=-1)).min() >= MIN_COSINE)


if __name__ == "__main__":
    prepare(Path(sys.argv[1]), Path(sys.argv[2]))
