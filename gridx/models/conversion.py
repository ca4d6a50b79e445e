"""Prepares an encoder once: its tokenizer, its window and its OpenVINO graph.

It runs as a process of its own, so that the caller neither imports PyTorch nor keeps its memory.
"""

import json
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from gridx.models.openvino_runtime import OpenVinoRuntime, import_openvino
from gridx.models.torch_runtime import load_sentence_transformer

MIN_COSINE = 0.999
# Tracing fixes whatever does not depend on the input, so the check uses other lengths than the trace.
_TRACED = ["Emissions fell.", "We withdrew less water from rivers than in the year before."]
_CHECKED = ["Tax", "No employee was injured at work in 2023.", "Suppliers are screened for child labour. " * 9]


def prepare(source: Path, target: Path) -> None:
    model = load_sentence_transformer(source, "cpu")
    model.tokenizer.backend_tokenizer.save(str(target / "tokenizer.json"))
    converted = find_spec("openvino") is not None and _convert(model, target / "model.xml")
    settings = {"window": model.max_seq_length, "pad_id": model.tokenizer.pad_token_id, "converted": converted}
    (target / "settings.json").write_text(json.dumps(settings))


def _convert(model: Any, path: Path) -> bool:
    """Whether the saved graph gives the reference's vectors."""
    import torch

    class Embeddings(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.model = model

        def forward(self, input_ids: Any, attention_mask: Any) -> Any:
            return self.model({"input_ids": input_ids, "attention_mask": attention_mask})["sentence_embedding"]

    openvino = import_openvino()
    example = model.tokenizer(_TRACED, padding=True, return_tensors="pt")
    try:
        graph = openvino.convert_model(
            Embeddings().eval(), example_input=(example["input_ids"], example["attention_mask"])
        )
    except Exception:  # An architecture that cannot be traced still runs on PyTorch.
        return False
    openvino.save_model(graph, path, compress_to_fp16=False)
    vectors = OpenVinoRuntime(path, model.tokenizer.pad_token_id).encode(model.tokenizer(_CHECKED)["input_ids"])
    cosines = (vectors * model.encode(_CHECKED, normalize_embeddings=True)).sum(axis=1)
    return bool((cosines / np.linalg.norm(vectors, axis=1)).min() >= MIN_COSINE)


if __name__ == "__main__":
    prepare(Path(sys.argv[1]), Path(sys.argv[2]))
