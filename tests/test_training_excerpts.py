import random

from training.corpus import Labelled
from training.excerpts import excerpt, excerpts_of, parts_of

HIRES, WATER = "401-1:2016", "303-3:2018"
PROSE = "We value our people. We hired 40 of them. Most are young."
TABLE = "Key figures\nIndicator | 2024\nNew hires | 40\nWater withdrawn (m3) | 1,200\nRevenue | 9"


def labelled(text, evidence):
    truth = {(kind, id_): 1 for id_ in evidence for kind in ("discloses", "discusses")} | {("goals", "8"): 1}
    starts = {id_: {text.index(words): enough for words, enough in marks.items()} for id_, marks in evidence.items()}
    return Labelled(text, truth, evidence=starts)


def test_a_sentence_discloses_if_it_is_enough_and_is_left_open_if_it_only_helps():
    whole = labelled(PROSE, {HIRES: {"We hired": True, "Most": False}})
    alone = [excerpt(whole, [part]) for part in parts_of(PROSE)]
    assert [(it.text, it.truth["discloses", HIRES]) for it in alone] == [
        ("We value our people.", 0),
        ("We hired 40 of them.", 1),
        ("Most are young.", None),
    ]
    assert {it.truth["goals", "8"] for it in alone} == {None}
    assert not any("goals" in it.known for it in alone)


def test_a_disclosure_whose_evidence_is_not_marked_is_left_open():
    whole = Labelled(PROSE, {("discloses", HIRES): 1})
    assert excerpt(whole, parts_of(PROSE)[:1]).truth == {("discloses", HIRES): None}


def test_rows_keep_their_headers_and_only_their_own_disclosures():
    whole = labelled(TABLE, {HIRES: {"New hires": True}, WATER: {"Water": True}})
    excerpts = excerpts_of(whole, 200, random.Random(0))
    assert len(excerpts) == 6
    for it in excerpts:
        assert it.text.startswith("Key figures\nIndicator | 2024\n")
        assert (it.truth["discloses", HIRES], it.truth["discloses", WATER]) == ("hires" in it.text, "Water" in it.text)


def test_a_single_sentence_has_no_excerpt():
    assert excerpts_of(labelled("We hired 40 people.", {HIRES: {"We": True}}), 5, random.Random(0)) == []
