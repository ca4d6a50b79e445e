import json
import re
from pathlib import Path

import pytest

from gridx import ClaimExtractor
from gridx.claims.card import GRAPH, SHIPPED, ShippedCard
from gridx.claims.dataset import Statement
from gridx.claims.hard_sentences import hard_sentences
from gridx.fingerprints import file_sha256
from gridx.models.graph import BULK

HELD_OUT = Path(__file__).parents[2] / "benchmarks" / "claims_held_out_cases.json"
ACTIONS = {
    "We installed solar panels at the brewery.": "implemented",
    "We will install solar panels at the brewery.": "planning",
    "We did not install solar panels at the brewery.": "indeterminate",
    "We cancelled the order of solar panels for the brewery.": "indeterminate",
    "We will install solar panels at the brewery if the bank lends us the money.": "indeterminate",
    "A rival brewer installed solar panels.": "indeterminate",
}


@pytest.mark.parametrize("others", [0, BULK], ids=["few texts", "many texts"])
def test_it_tells_deeds_from_plans_and_talk(others):
    filler = [f"The meeting was held in room {number}." for number in range(others)]
    found = ClaimExtractor().extract([*ACTIONS, *filler])
    pairs = [[(claim.aspect, claim.action) for claim in claims] for claims in found]
    assert pairs == [[("solar panels", action)] for action in ACTIONS.values()] + [[]] * others


def test_a_sentence_may_hold_a_deed_and_a_plan():
    (claims,) = ClaimExtractor().extract("We installed solar panels and plan to halve water use.")
    assert [(claim.aspect, claim.action) for claim in claims] == [
        ("solar panels", "implemented"),
        ("water use", "planning"),
    ]


def test_texts_without_sentences_have_no_claims():
    assert ClaimExtractor().extract(["", " 42 ", "•"]) == [[], [], []]


def test_its_card_names_its_weights():
    assert ShippedCard.read().graph_sha256 == file_sha256(SHIPPED / GRAPH)


def test_hard_sentences_keep_to_the_categories_of_the_training_set():
    def categories(*names):
        statement = Statement(text="Hello.", aspects={}, aspect_categories={name: [] for name in names})
        return {name for sentence in hard_sentences([statement]) for name in sentence.aspect_categories}

    assert categories("workplace", "outreach", "no aspect category") == {"workplace", "outreach"}
    assert len(categories()) == len(categories("a category of my own")) == 10


def test_no_hard_sentence_shares_half_its_words_with_a_held_out_one():
    def words(text):
        return set(re.findall(r"\w+", text.lower()))

    held_out = [words(case["text"]) for case in json.loads(HELD_OUT.read_bytes())]
    written = [words(sentence.text) for sentence in hard_sentences([])]
    assert max(len(one & other) / len(one | other) for one in written for other in held_out) < 0.5
