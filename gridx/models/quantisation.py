"""Turns an encoder's graph into one that multiplies in eight bits and still gives its vectors.

A few channels of a layer norm's output are many times larger than the rest, and would take all 256 steps. So each
channel is centred and scaled first, and the weights undo that (SmoothQuant, Xiao et al. 2023). NNCF does this only with
fixed activation ranges, which cost too much accuracy; here OpenVINO finds them as it runs, for each token and group.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gridx.models.embedding import Vectors
from gridx.models.openvino_runtime import INT8_GROUP, import_openvino


def quantise(graph: Any, samples: Sequence[Sequence[int]]) -> None:
    """Change `graph` in place. `samples` are the token ids of a few texts, which show each channel's usual size."""
    linears = [node for node in graph.get_ordered_ops() if _is_linear(node)]
    # On about one text in 300, later layers magnify a small error in the first ones past a cosine of 0.999.
    linears = linears[len(linears) // 4 :]
    normalised = [linear for linear in linears if _follows_layer_norm(linear)]
    for linear, inputs in zip(normalised, _inputs_of(normalised, graph, samples), strict=True):
        _level_channels(linear, inputs)
    for linear in linears:
        _round_weights(linear)


def _is_linear(node: Any) -> bool:
    return (
        node.get_type_name() == "MatMul"
        and node.get_attributes()["transpose_b"]
        and node.input_value(1).get_node().get_type_name() == "Constant"
        and _weights(node).shape[1] % INT8_GROUP == 0
    )


def _follows_layer_norm(linear: Any) -> bool:
    node = linear.input_value(0).get_node()
    while node.get_type_name() in ("Add", "Multiply"):
        node = node.input_value(0).get_node()
    return node.get_type_name() == "MVN"


def _weights(linear: Any) -> Vectors:
    """(outputs, inputs)"""
    return linear.input_value(1).get_node().get_data()


def _inputs_of(linears: list[Any], graph: Any, samples: Sequence[Sequence[int]]) -> list[Vectors]:
    """For each layer, a row for each token of the samples."""
    openvino = import_openvino()
    probe = openvino.Model([linear.input_value(0) for linear in linears], graph.get_parameters()).clone()
    run = openvino.Core().compile_model(probe, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})
    seen = [run([np.array([ids]), np.ones((1, len(ids)), dtype=np.int64)]).to_tuple() for ids in samples]
    return [np.concatenate(of_layer, axis=1)[0] for of_layer in zip(*seen, strict=True)]


def _level_channels(linear: Any, inputs: Vectors) -> None:
    ops, weights = import_openvino().opset13, _weights(linear)
    centre, spread = inputs.mean(axis=0), inputs.std(axis=0)
    # A channel that was quiet in the samples may not be so in a report.
    spread = np.maximum(spread, np.median(spread) / 2)
    scale = np.sqrt(spread / np.sqrt(np.square(weights).mean(axis=0)))
    levelled = ops.add(ops.multiply(linear.input_value(0), 1 / scale), -centre / scale)
    consumers = linear.output(0).get_target_inputs()
    restored = ops.add(linear, weights @ centre)
    for consumer in consumers:
        consumer.replace_source_output(restored.output(0))
    linear.set_arguments([levelled.output(0), ops.constant(weights * scale).output(0)])


def _round_weights(linear: Any) -> None:
    """OpenVINO knows this pattern of nodes, and keeps the weights as integers."""
    ops, weights = import_openvino().opset13, _weights(linear)
    groups = weights.reshape(len(weights), -1, INT8_GROUP)
    step = np.abs(groups).max(axis=-1, keepdims=True).clip(min=1e-12) / 127
    restored = ops.multiply(ops.convert(np.round(groups / step).astype(np.int8), "f32"), step)
    linear.input(1).replace_source_output(ops.reshape(restored, weights.shape, special_zero=False).output(0))
