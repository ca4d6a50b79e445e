"""Reads an exported network's weights back, so that fine-tuning can go on from them."""

from pathlib import Path

import onnx
import torch
from safetensors.torch import load_file

from gridx.models.network import BASE_WORDS, GRAPH_FILE, WORDS_FILE
from training.network import Network


def restore(network: Network, folder: Path) -> None:
    graph = onnx.load(folder / GRAPH_FILE).graph
    stored = {it.name: it for it in graph.initializer}
    stored |= {node.output[0]: node.attribute[0].t for node in graph.node if node.op_type == "Constant"}

    def tensor(name: str) -> torch.Tensor:
        if name not in stored:
            return tensor(f"{name}.int") * tensor(f"{name}.step")
        return torch.tensor(onnx.numpy_helper.to_array(stored[name]))

    weights = {name.removeprefix("network."): tensor(name) for name in stored if name.startswith("network.")}
    # Tracing names a layer's matrix by a number, but the node that uses it by the layer.
    matrices = {node.name: node.input[1] for node in graph.node if node.op_type == "MatMul"}
    for name, module in network.bert.encoder.named_modules():
        if isinstance(module, torch.nn.Linear):
            node = "/" + name.replace(".", "/").replace("/", ".", 1) + "/MatMul"
            weights[f"bert.encoder.{name}.weight"] = tensor(matrices[node]).T
    heads = torch.stack([tensor(matrices[node]).T for node in ("/MatMul_1", "/MatMul")])
    weights["parts"] = torch.linalg.pinv(network.shares) @ heads
    if (folder / WORDS_FILE).exists():
        words = load_file(folder / WORDS_FILE)
        weights[f"bert.{BASE_WORDS}"] = words[BASE_WORDS] * words["steps"]
    network.load_state_dict(network.state_dict() | weights)
