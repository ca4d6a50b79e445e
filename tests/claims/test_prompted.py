import pytest

from gridx import ClaimExtractor


def reply(*pairs):
    return {"claims": [{"aspect": aspect, "action": action} for aspect, action in pairs]}


def test_aspects_take_the_sources_spelling_and_invented_ones_are_dropped(replies):
    replies.script["Solar"] = reply(("solar panels", "implemented"), ("wind", "planning"), ("Solar Panels", "planning"))
    [[claim]] = ClaimExtractor(prompt="few-shot").extract("Hello. We fitted Solar panels on the windows.")
    assert (claim.aspect, claim.action, claim.start, claim.end) == ("Solar panels", "implemented", 17, 29)


@pytest.mark.parametrize("unreadable", [None, {}, {"claims": "none"}, reply(("water", "done"))])
def test_an_unreadable_reply_gives_no_claims(replies, unreadable):
    replies.script["water"] = unreadable
    assert ClaimExtractor(prompt="few-shot").extract("We save water.") == [[]]


def test_only_the_few_shot_prompt_has_examples(replies):
    for prompt in ("few-shot", "zero-shot"):
        ClaimExtractor(prompt=prompt).extract('We say "hi".')
    assert ["heat pumps" in system for system, _ in replies.asked] == [True, False]
    assert replies.asked[0][1] == r'Sentence: "We say \"hi\"."'


def test_an_endless_sentence_is_asked_in_parts(replies):
    replies.script["water"] = reply(("water", "planning"))
    text = "and so on " * 500 + "water"
    [[claim]] = ClaimExtractor(prompt="zero-shot").extract(text)
    assert (claim.start, claim.end) == (5000, 5005)
    assert max(len(user) for _, user in replies.asked) < 1100


def test_a_real_model_gives_spans_of_the_sentence(ollama):
    text = "We fitted heat pumps."
    [claims] = ClaimExtractor(prompt="few-shot", llm=ollama.model, host=ollama.host).extract(text)
    assert claims
    assert all(text[claim.start : claim.end] == claim.aspect for claim in claims)
