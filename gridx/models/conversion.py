"""Prepares an encoder once: its tokenizer, its window and its OpenVINO graphs.

It runs as a process of its own, so that the caller neither imports PyTorch nor keeps its memory.
"""

import json
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from gridx.models.openvino_runtime import OpenVinoRuntime, graph_file, import_openvino, usable_precisions
from gridx.models.quantisation import quantise
from gridx.models.torch_runtime import has_fast_int8, load_sentence_transformer

MIN_COSINE = 0.999
_SAMPLES = [
    "Emissions fell.",
    "We withdrew less water from rivers than in the year before.",
    "The board reviews pay, taxes and the risk of corruption twice a year, and 45% of its 11 members are women.",
    "Waste (t) | 2022 | 2023\nRecycled | 1,204 | 1,390",
]
# Tracing fixes whatever does not depend on the input, so the check uses other lengths than the samples.
_CHECKED = ["Tax", "No employee was injured at work in 2023.", "Suppliers are screened for child labour. " * 9]


def prepare(source: Path, target: Path) -> None:
    model = load_sentence_transformer(source, "cpu")
    model.tokenizer.backend_tokenizer.save(str(target / "tokenizer.json"))
    precisions = _convert(model, target) if find_spec("openvino") else []
    settings = {"window": model.max_seq_length, "pad_id": model.tokenizer.pad_token_id, "precisions": precisions}
    (target / "settings.json").write_text(json.dumps(settings))


def _convert(model: Any, folder: Path) -> list[str]:
    """The precisions whose saved graphs give the reference's vectors."""
    graph = _traced(model)
    # The f32 graph is checked as it will run here, which may be in bfloat16.
    if graph is None or not _save_and_check(graph, folder, usable_precisions(["f32"])[0], model):
        return []
    if has_fast_int8():
        quantise(graph, model.tokenizer(_SAMPLES)["input_ids"])
        if _save_and_check(graph, folder, "int8", model):
            return ["int8", "f32"]
    return ["f32"]


def _traced(model: Any) -> Any:
    import torch

    class Embeddings(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.model = model

        def forward(self, input_ids: Any, attention_mask: Any) -> Any:
            return self.model({"input_ids": input_ids, "attention_mask": attention_mask})["sentence_embedding"]

    example = model.tokenizer(_SAMPLES, padding=True, return_tensors="pt")
    try:
        return import_openvino().convert_model(
            Embeddings().eval(), example_input=(example["input_ids"], example["attention_mask"])
        )
    except Exception:  # An architecture that cannot be traced still runs on PyTorch.
        return None


def _save_and_check(graph: Any, folder: Path, precision: str, model: Any) -> bool:
    import_openvino().save_model(graph, graph_file(folder, precision), compress_to_fp16=False)
    try:
        runtime = OpenVinoRuntime(folder, precision, model.tokenizer.pad_token_id)
        vectors = runtime.encode(model.tokenizer(_CHECKED)["input_ids"])
    except RuntimeError:  # OpenVINO has no kernel for it on this processor.
        return False
    cosines = (vectors * model.encode(_CHECKED, normalize_embeddings=True)).sum(axis=1)
    return bool((cosines / np.linalg.norm(vectors, axis=1)).min() >= MIN_COSINE)


if __name__ == "__main__":
    prepare(Path(sys.argv[1]), Path(sys.argv[2]))
