import json
import shutil

import pytest

from gridx import ClaimExtractor, GridxError
from gridx.claims.card import default_model, read_card
from gridx.claims.windows import WINDOW_TOKENS, load_tokenizer, windows_of


def pairs(claims):
    return [(claim.aspect, claim.action) for claim in claims]


def test_a_saved_model_tells_the_actions_apart(tiny):
    texts = ["Last year we reduced food waste at our mills. We will cut water use by 2030.", "Sales rose.", ""]
    assert [pairs(claims) for claims in tiny.extractor.extract(texts)] == [
        [("food waste", "implemented"), ("water use", "planning")],
        [],
        [],
    ]


def test_aspects_are_exact_spans_of_untidy_text(tiny):
    text = "🌍 Sales rose \ud83d.\n\n  We will cut\u00a0Water \n Use by 2030."
    [claim] = [claim for claim in tiny.extractor.extract(text)[0] if claim.action == "planning"]
    assert claim.aspect == text[claim.start : claim.end] == "Water \n Use"
    assert claim.sentence == "We will cut\u00a0Water \n Use by 2030."


def test_windows_cover_every_word_of_an_endless_sentence(tiny):
    windows = windows_of(["word " * 1000], load_tokenizer(tiny.model / "claims-tokenizer.json"))
    assert {start for window in windows for start in window.opens} == {None, *range(0, 5000, 5)}
    assert max(len(window.ids) for window in windows) == WINDOW_TOKENS + 2


def test_a_claim_past_the_encoders_length_limit_is_found(tiny):
    text = "turn to the next page, " * 107 + "we will cut water use by 2030."
    assert "water use" in [claim.aspect for claim in tiny.extractor.extract(text)[0]]


def test_training_is_repeatable_and_each_option_changes_it(tiny, tmp_path):
    def weights(**options):
        options = {"encoder": tiny.encoder, "epochs": 1, "hard_sentences": False} | options
        ClaimExtractor.train(tiny.data, tiny.data, tmp_path, **options)
        return read_card(tmp_path).weights_sha256

    plain = weights()
    assert weights() == plain
    assert len({plain, weights(contrastive=True), weights(adversarial=True), weights(hard_sentences=True)}) == 4
    assert default_model() == tmp_path.resolve()


@pytest.mark.parametrize(
    ("aspect", "options", "cause"),
    [("water", {"contrastive": True}, "aspect_categories"), ("absent", {}, "word for word")],
)
def test_data_that_cannot_teach_is_refused(tiny, tmp_path, aspect, options, cause):
    data = tmp_path / "data.json"
    data.write_text(json.dumps([{"text": "We save water.", "aspects": {aspect: ["implemented"]}}]))
    with pytest.raises(GridxError, match=cause):
        ClaimExtractor.train(data, data, tmp_path / "out", encoder=tiny.encoder, **options)
    assert default_model() is None


def test_an_unusable_folder_is_refused_before_training(tiny):
    with pytest.raises(GridxError, match="Cannot write to"):
        ClaimExtractor.train(tiny.data, tiny.data, tiny.data / "out", encoder=tiny.encoder)


@pytest.mark.parametrize("name", ["claims.json", "claims.safetensors", "claims-tokenizer.json"])
def test_a_damaged_file_is_named(tiny, tmp_path, name, monkeypatch):
    monkeypatch.setenv("GRIDX_HOME", str(tmp_path / "home"))
    model = shutil.copytree(tiny.model, tmp_path / "model")
    (model / name).write_text("{")
    with pytest.raises(GridxError, match=f"{name} is .*damaged"):
        ClaimExtractor(model).extract("We save water.")
