import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gridx
from gridx.models.embedding import embed, pooled
from gridx.models.encoder import SentenceEncoder, load_encoder
from gridx.models.hub import model_folder
from gridx.models.torch_runtime import has_fast_int8, load_sentence_transformer
from gridx.records import EncoderIdentity
from tests.reports import CountingEncoder

TEXTS = ["Tax", "Scope 1 | 20,110 | 18,240 tCO₂e", "L'Oréal trains its staff.", "Suppliers are audited yearly. " * 40]


@pytest.fixture(scope="module")
def encoder():
    return CountingEncoder()


@pytest.fixture(scope="module")
def reference(encoder):
    return load_sentence_transformer(model_folder(encoder.identity.name, encoder.identity.revision), "cpu")


@pytest.mark.parametrize("precision", ["int8", "bf16", "f32"])
def test_vectors_match_sentence_transformers(encoder, reference, monkeypatch, precision):
    monkeypatch.setenv("GRIDX_PRECISION", precision)
    fresh = SentenceEncoder(encoder.identity.name, encoder.identity.revision, "cpu")
    if precision not in fresh.precisions:
        pytest.skip(f"this processor has no {precision}")
    cosines = (fresh.encode(TEXTS) * reference.encode(TEXTS, normalize_embeddings=True)).sum(axis=1)
    assert cosines.min() >= 0.999
    assert precision in fresh.runtime


@pytest.mark.parametrize("wanted", ["", "f4"])
def test_the_best_precision_is_taken_unless_a_usable_one_is_named(encoder, monkeypatch, wanted):
    monkeypatch.setenv("GRIDX_PRECISION", wanted)
    fresh = SentenceEncoder(encoder.identity.name, encoder.identity.revision, "cpu")
    assert fresh.precisions[0] in fresh.runtime
    assert fresh.precisions[-1] == "f32"
    assert ("int8" in fresh.precisions) == has_fast_int8()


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


def test_the_end_of_a_long_text_counts(encoder):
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


def test_a_folder_that_holds_no_model_is_named(tmp_path):
    with pytest.raises(gridx.GridxError, match=f"{tmp_path.name}.*sentence-transformers model"):
        load_encoder(str(tmp_path)).prepare()
