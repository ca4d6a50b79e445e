"""Writes a fine-tuned network as the files that gridx runs, with its weights in eight bits to fit a wheel."""

from pathlib import Path

import numpy as np
import onnx
import torch
from numpy.typing import NDArray

from gridx.fingerprints import file_sha256
from gridx.labelling.outputs import Outputs
from gridx.models.conversion import export
from gridx.models.network import CARD_FILE, GRAPH_FILE, Card
from training.network import MASKED, Network

_SMALLEST_ROUNDED = 50_000


class _FromWords(torch.nn.Module):
    """The network after its word embeddings, which ship apart, with none of the branches that tracing would fix."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network
        self.heads = [weights.detach() for weights in network.shares @ network.parts]

    def forward(self, words: torch.Tensor, mask: torch.Tensor) -> tuple[torch.Tensor, ...]:
        bert, mask = self.network.bert, mask.float()
        given = bert.embeddings
        places = given.position_embeddings.weight[: words.shape[1]] + given.token_type_embeddings.weight[0]
        tokens, hidden = given.LayerNorm(words + places), MASKED * (1 - mask[:, None, None])
        for layer in bert.encoder.layer:
            tokens = layer(tokens, hidden)
        return self.network.with_heads(tokens, mask, *self.heads)


def export_network(network: Network, outputs: Outputs, folder: Path, levels: int) -> None:
    network.cpu().bert.set_attn_implementation("eager")
    example = network.tokenizer(["Emissions fell in the year.", "Tax"], padding=True, return_tensors="pt")
    words = network.bert.embeddings.word_embeddings(example["input_ids"]).detach()
    export(_FromWords(network), (words, example["attention_mask"]), folder / GRAPH_FILE)
    round_weights(folder / GRAPH_FILE, levels)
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
        name, (rounded, steps) = weights.name, _rounded(onnx.numpy_helper.to_array(weights), levels)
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


def _rounded(weights: NDArray[np.float32], levels: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    steps = np.abs(weights).max(axis=0, keepdims=True).clip(min=1e-12) / levels
    return np.round(weights / steps).astype(np.int8), steps
