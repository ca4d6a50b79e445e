import logging
from importlib import import_module

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gridx
from gridx.labelling.scorer import Scorer
from gridx.models.embedding import embed, pooled
from gridx.models.encoder import SentenceEncoder, load_encoder
from gridx.models.graph import BULK, precisions
from gridx.models.hub import model_folder
from gridx.models.torch_process import TorchProcess
from gridx.models.torch_runtime import load_sentence_transformer, torch_device
from gridx.records import EncoderIdentity
from tests.reports import CountingEncoder

TEXTS = ["Tax", "Scope 1 | 20,110 | 18,240 tCO₂e", "L'Oréal trains its staff.", "Suppliers are audited yearly. " * 40]


@pytest.fixture(scope="module")
def encoder():
    identity = Scorer.load("mpnet").encoder
    return load_encoder(identity.name, identity.revision, device="cpu")


@pytest.fixture(scope="module")
def torch():
    """Asking for it keeps a test out of the process that holds FAISS."""
    return import_module("torch")


@pytest.fixture(scope="module")
def reference(encoder, torch):
    return load_sentence_transformer(model_folder(encoder.identity.name, encoder.identity.revision), "cpu")


@pytest.mark.parametrize(("precision", "filling"), [("bf16", BULK), ("f32", BULK), ("f32", 0)])
def test_vectors_match_sentence_transformers(encoder, reference, monkeypatch, precision, filling):
    if precision not in precisions():
        pytest.skip(f"this processor has no {precision}")
    monkeypatch.setenv("GRIDX_PRECISION", precision)
    fresh = SentenceEncoder(encoder.identity.name, encoder.identity.revision, "cpu")
    vectors = fresh.encode(TEXTS + ["Tax"] * filling)[: len(TEXTS)]
    assert (vectors * reference.encode(TEXTS, normalize_embeddings=True)).sum(axis=1).min() >= 0.999


def test_pytorch_gives_the_same_vectors_from_a_process_of_its_own(encoder):
    process = TorchProcess(model_folder(encoder.identity.name, encoder.identity.revision), "cpu")
    assert (process.encode(TEXTS) * encoder.encode(TEXTS)).sum(axis=1).min() >= 0.999
    assert process.description == "sentence-transformers, f32, on cpu"


def test_a_gpu_that_pytorch_sees_but_cannot_use_gives_way_to_the_cpu(torch, monkeypatch):
    if torch.cuda.is_available():
        pytest.skip("this machine has a GPU")
    notices = []
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(logging.getLogger("gridx.models.torch_runtime"), "warning", lambda *it: notices.append(it))
    assert torch_device("auto") == "cpu"
    assert "cannot use it" in notices[0][0]


@settings(derandomize=True, max_examples=25, deadline=None)
@given(
    st.lists(st.sampled_from(["water ", "CO₂e ", "1,234.5", "antidisestablishment", "水", ". ", "\n"]), min_size=1),
    st.integers(1, 300),
)
def test_windows_fit_the_encoder_and_cover_the_text(encoder, reference, pieces, repeats):
    text = "".join(pieces) * repeats
    windows = encoder.windows(text)
    assert "".join("".join(windows).split()) == "".join(text.split())
    assert max(map(len, reference.tokenizer(windows)["input_ids"])) <= reference.max_seq_length


def test_the_end_of_a_long_text_counts():
    encoder = Scorer.load().network
    start = "The committee met and reviewed the minutes of its last meeting. " * 40
    endings = ["We withdrew water from rivers. " * 30, "Nobody was injured at work. " * 30]
    water, injuries = pooled(embed(encoder, [start + ending for ending in endings]))
    about_water, about_injuries = pooled(embed(encoder, ["Water withdrawal", "Work-related injuries"]))
    assert water @ about_water > injuries @ about_water + 0.05
    assert injuries @ about_injuries > water @ about_injuries + 0.05


def test_repeated_text_is_embedded_once():
    counting = CountingEncoder()
    first, _, again = embed(counting, ["water", "waste", "water"])
    assert counting.texts == ["water", "waste"]
    np.testing.assert_array_equal(first, again)


def test_another_encoder_is_refused_for_the_shipped_indexes():
    other = CountingEncoder()
    other.identity = EncoderIdentity(name="another", revision="1")
    with pytest.raises(gridx.GridxError, match="cannot mix"):
        gridx.Labeller(encoder=other)


def test_a_callers_own_runtime_for_the_papers_encoder_is_accepted(encoder):
    [labels] = gridx.Labeller(encoder=encoder).label("Our Scope 1 emissions were 5,210 tonnes of CO2e.")
    assert labels.annotations[0].gri == "305-1"


def test_a_folder_that_holds_no_model_is_named(tmp_path):
    with pytest.raises(gridx.GridxError, match=f"{tmp_path.name}.*sentence-transformers model"):
        load_encoder(str(tmp_path)).prepare()
