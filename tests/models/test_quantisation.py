import numpy as np
import pytest

from gridx.models import quantisation
from gridx.models.openvino_runtime import OpenVinoRuntime, graph_file, import_openvino

WORDS = 200


def small_encoder(width):
    """Embeddings, a layer norm with a few loud channels as real encoders have, and a linear layer."""
    openvino, draw = import_openvino(), np.random.default_rng(0)
    ops = openvino.opset13
    table, weights = (draw.normal(size=(rows, width)).astype(np.float32) for rows in (WORDS, 64))
    gain = np.where(np.arange(width) % 32, 1, 100).astype(np.float32)
    ids, mask = ops.parameter([-1, -1], np.int64), ops.parameter([-1, -1], np.int64)
    normalised = ops.mvn(ops.gather(table, ids, 0), [-1], True, 1e-9, "inside_sqrt")
    loud = ops.add(ops.multiply(normalised, gain), gain)
    return openvino.Model([ops.reduce_mean(ops.matmul(loud, weights / gain, False, True), [1])], [ids, mask])


def relative_error(folder, width):
    graph, draw, vectors = small_encoder(width), np.random.default_rng(1), {}
    samples, texts = draw.integers(WORDS, size=(2, 8, 12)).tolist()
    for precision in ("f32", "int8"):
        if precision == "int8":
            quantisation.quantise(graph, samples)
        import_openvino().save_model(graph, graph_file(folder, precision), compress_to_fp16=False)
        vectors[precision] = OpenVinoRuntime(folder, precision, 0).encode(texts)
    return np.linalg.norm(vectors["int8"] - vectors["f32"]) / np.linalg.norm(vectors["f32"])


def test_loud_channels_do_not_drown_the_others(tmp_path, monkeypatch):
    levelled = relative_error(tmp_path, 128)
    monkeypatch.setattr(quantisation, "_level_channels", lambda *_: None)
    assert 0 < levelled < relative_error(tmp_path, 128) / 3


def test_a_width_that_fills_no_whole_groups_stays_exact(tmp_path):
    assert relative_error(tmp_path, 96) == pytest.approx(0, abs=1e-6)


def test_the_first_quarter_of_the_layers_keeps_its_weights():
    openvino = import_openvino()
    ops, weights = openvino.opset13, np.random.default_rng(0).normal(size=(64, 64)).astype(np.float32)
    ids, mask = ops.parameter([-1, -1], np.int64), ops.parameter([-1, -1], np.int64)
    hidden, layers = ops.gather(weights, ids, 0), []
    for _ in range(8):
        layers.append(ops.matmul(ops.mvn(hidden, [-1], True, 1e-9, "inside_sqrt"), weights, False, True))
        hidden = ops.relu(layers[-1])
    quantisation.quantise(openvino.Model([hidden], [ids, mask]), [[1, 2, 3]])
    exact = [layer.input_value(1).get_node().get_type_name() == "Constant" for layer in layers]
    assert exact == [True] * 2 + [False] * 6


def test_a_layer_that_feeds_several_nodes_gives_each_its_output():
    openvino, graph, texts = import_openvino(), small_encoder(128), np.arange(24).reshape(2, 12)
    (linear,) = (node for node in graph.get_ordered_ops() if node.get_type_name() == "MatMul")
    graph.add_results([openvino.opset13.result(openvino.opset13.reduce_mean(linear, [1]))])
    quantisation.quantise(graph, texts.tolist())
    first, second = openvino.Core().compile_model(graph, "CPU")([texts, np.ones_like(texts)]).to_tuple()
    np.testing.assert_array_equal(first, second)
