import numpy as np
import pytest

from gridx.models.graph import BULK, precisions
from gridx.models.network import Network
from gridx.models.network_input import spelled
from gridx.models.onnx_runtime import has_cuda

TEXTS = ["Tax", "Emissions | 2023\nScope 1 | 18,240 tCO₂e", "L'Oréal trains its staff.", "Suppliers are audited. " * 90]


@pytest.mark.parametrize(
    ("text", "spelling"),
    [
        ("Scope 1: 177,465.5 t in 2023", "Scope 1: 500 t in 2023"),
        ("GRI 305-1 | 0.00 | 12 | 2,023", "GRI 305-1 | 0.00 | 12 | 500"),
        ("one ¶\ntwo", "one   ¶ two"),
    ],
)
def test_quantities_become_one_token_and_codes_years_and_zeros_stay(text, spelling):
    assert spelled(text) == spelling


@pytest.mark.parametrize("precision", ["bf16", "f32"])
def test_the_runtimes_agree(monkeypatch, precision):
    if precision not in precisions():
        pytest.skip(f"this processor has no {precision}")
    monkeypatch.setenv("GRIDX_PRECISION", precision)
    network = Network("english", "cpu")
    few, many = network.read(TEXTS), network.read(TEXTS + [f"Site {number}" for number in range(BULK)])
    assert precision in network.runtime
    for at in range(len(TEXTS)):
        assert (few[0][at] * many[0][at]).sum(axis=1).min() > 0.999
        np.testing.assert_allclose(few[1][at], many[1][at], atol=0.25)


@pytest.mark.parametrize("wanted", ["", "int8"])
def test_the_best_precision_is_taken_unless_a_usable_one_is_named(monkeypatch, wanted):
    monkeypatch.setenv("GRIDX_PRECISION", wanted)
    assert precisions()[0] in Network("english", "cpu").runtime


def test_onnx_runtime_can_be_forced(monkeypatch):
    monkeypatch.setenv("GRIDX_RUNTIME", "onnx")
    assert Network("english", "cpu").runtime == "ONNX Runtime, f32, on cpu"


@pytest.mark.filterwarnings("ignore:Specified provider")
def test_a_gpu_that_onnx_runtime_cannot_use_gives_way_to_the_cpu(monkeypatch, capsys):
    if has_cuda():
        pytest.skip("this machine's ONNX Runtime is built for CUDA")
    notices = []
    monkeypatch.setattr("gridx.models.graph.has_cuda", lambda: True)
    monkeypatch.setattr("gridx.models.graph.log.warning", notices.append)
    network = Network("english", "auto")
    assert network.encode(["Tax"]).shape == (1, 384)
    assert network.runtime == Network("english", "cpu").runtime
    assert ["cannot use the GPU" in notice for notice in notices] == [True]
    assert not capsys.readouterr().out
