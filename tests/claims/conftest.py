import json
from itertools import product
from types import SimpleNamespace

import pytest

import gridx

TINY_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
ASPECTS = {
    "water use": "resources",
    "carbon emissions": "emissions",
    "food waste": "waste",
    "air pollution": "emissions",
}
FRAMES = {
    "Last year we reduced {} at our mills.": "implemented",
    "We will cut {} by 2030.": "planning",
    "Some say that {} may matter.": "indeterminate",
}
FILLER = ["The meeting was held in May.", "This page lists our offices.", "Sales rose.", "Turn to the next page."]


@pytest.fixture(autouse=True)
def no_default_model(tmp_path, monkeypatch):
    """Neither reads nor replaces the default model of whoever runs the tests."""
    monkeypatch.setattr("gridx.claims.card.home", lambda: tmp_path / "home")


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """A file of 16 model-written statements, and a small real encoder that has learnt them."""
    folder = tmp_path_factory.mktemp("claims")
    statements = [
        {"text": frame.format(aspect), "aspects": {aspect: [action]}, "aspect_categories": {category: [aspect]}}
        for (frame, action), (aspect, category) in product(FRAMES.items(), ASPECTS.items())
    ] + [{"text": text, "aspects": {"no aspect": ["no action"]}} for text in FILLER]
    data, model = folder / "statements.json", folder / "model"
    data.write_text(json.dumps(statements))
    extractor = gridx.ClaimExtractor.train(
        data, data, model, encoder=TINY_ENCODER, epochs=30, hard_sentences=False, default=False
    )
    return SimpleNamespace(data=data, model=model, encoder=TINY_ENCODER, extractor=extractor)


@pytest.fixture
def replies(monkeypatch):
    """Scripts what Ollama answers: `script` maps a word of the sentence to the reply. Records the prompts."""
    state = SimpleNamespace(script={}, asked=[])

    def structured(self, system, user, schema, max_tokens):
        state.asked.append((system, user))
        reply = next((reply for word, reply in state.script.items() if word in user), {"claims": []})
        if isinstance(reply, BaseException):
            raise reply
        return reply

    monkeypatch.setattr("gridx.models.ollama.Ollama.digest", "scripted")
    monkeypatch.setattr("gridx.models.ollama.Ollama.structured", structured)
    return state
