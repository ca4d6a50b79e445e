"""Writes a fine-tuned network as the files that gridx runs, with its weights in eight bits to fit a wheel."""

import shutil
from pathlib import Path

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from safetensors.numpy import save

from gridx.fingerprints import file_sha256
from gridx.labelling.outputs import Outputs
from gridx.models.conversion import export
from gridx.models.network import BASE_WORDS, CARD_FILE, GRAPH_FILE, TOKENIZER_FILE, WORDS_FILE, Card
from training.network import Network

_SMALLEST_ROUNDED = 50_000


class _WithIntegerMask(torch.nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, words: torch.Tensor, mask: torch.Tensor) -> tuple[torch.Tensor, ...]:
        return self.network.with_heads(words, mask.float(), *self.heads)


def export_network(network: Network, outputs: Outputs, folder: Path, levels: int, whole: bool) -> None:
    """`whole` adds the words and the tokenizer, which otherwise come with the base."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    module = _WithIntegerMask(network)
    module.heads = [weights.detach() for weights in network.shares @ network.parts]
    words, mask = network.inputs([network.tokenized("Emissions fell."), network.tokenized("Tax")])
    export(module, (words.detach(), mask.long()), folder / GRAPH_FILE)
    round_weights(folder / GRAPH_FILE, levels)
    if whole:
        rounded, steps = _rounded(network.bert.embeddings.word_embeddings.weight.detach().numpy(), axis=1)
        (folder / WORDS_FILE).write_bytes(save({BASE_WORDS: rounded, "steps": steps}))
        network.tokenizer.backend_tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
    card = Card(
        revision=file_sha256(folder / GRAPH_FILE)[:40],
        base=network.base,
        pad_id=network.tokenizer.pad_token_id,
        outputs=outputs.model_dump(),
    )
    (folder / CARD_FILE).write_text(card.model_dump_json() + "\n", encoding="utf-8")


def round_weights(file: Path, levels: int = 127) -> None:
    """Only the file is smaller: a runtime folds the two added nodes when it loads the graph."""
    model = onnx.load(file)
    graph, restoring = model.graph, []
    multiplied = {node.input[1] for node in graph.node if node.op_type == "MatMul"}
    for weights in [it for it in graph.initializer if it.name in multiplied and np.prod(it.dims) >= _SMALLEST_ROUNDED]:
        name, (rounded, steps) = weights.name, _rounded(onnx.numpy_helper.to_array(weights), axis=0, levels=levels)
        graph.initializer.remove(weights)
        graph.initializer.extend(map(onnx.numpy_helper.from_array, (rounded, steps), (f"{name}.int", f"{name}.step")))
        restoring += [
            onnx.helper.make_node("Cast", [f"{name}.int"], [f"{name}.float"], to=onnx.TensorProto.FLOAT),
            onnx.helper.make_node("Mul", [f"{name}.float", f"{name}.step"], [name]),
        ]
    nodes = [*restoring, *graph.node]
    graph.ClearField("node")
    graph.node.extend(nodes)
    onnx.helper.strip_doc_string(model)
    onnx.save(model, file)


def _rounded(
    weights: NDArray[np.float32], axis: int, levels: int = 127
) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    steps = np.abs(weights).max(axis=axis, keepdims=True).clip(min=1e-12) / levels
    return np.round(weights / steps).astype(np.int8), steps
