import numpy as np
import pytest

from gridx.labelling.label_space import LabelSpace
from gridx.labelling.paper import paper_triples

SPACE = LabelSpace(
    disclosures=["302-1:2016", "305-1:2016", "305-7:2016"],
    sdgs=["7", "7.2", "13", "13.1", "13.2"],
    links={
        "302-1:2016": {"7.2": "official", "13.1": "official"},
        "305-1:2016": {"13.1": "official"},
        "305-7:2016": {"7.2": "inferred"},
    },
)


def triples(gri, sdg, cited=(False, False, False)):
    """(standard, goal) to its score, disclosure, target and whether it is a candidate."""
    found = paper_triples(SPACE, np.array([gri]), np.array([sdg]), np.array([cited]))
    rows = zip(found.scores[0], found.disclosure[0], found.target[0], found.candidate[0], strict=True)
    named = [(round(score, 2), SPACE.disclosures[d][:5], SPACE.sdgs[t], cited) for score, d, t, cited in rows]
    return {(row[1][:3], row[2].split(".")[0]): row for row in named}


def test_the_papers_worked_example():
    found = triples(gri=[0.69, 0.92, 0.1], sdg=[0.2, 0.54, 0.88, 0.5, 0.3])
    assert {pair: row[0] for pair, row in found.items()} == {
        ("305", "13"): 0.81,
        ("302", "13"): 0.61,
        ("302", "7"): 0.37,
    }


def test_the_two_maxima_are_independent():
    assert triples(gri=[0.1, 0.2, 0.9], sdg=[0, 0, 0.1, 0.2, 0.5])["305", "13"][:3] == (0.45, "305-7", "13.2")


def test_two_negative_cosines_score_zero():
    assert [row[0] for row in triples(gri=[-0.9] * 3, sdg=[-0.9] * 5).values()] == pytest.approx([0, 0, 0])


def test_citing_one_disclosure_makes_its_whole_standard_a_candidate():
    found = triples(gri=[0.5, 0.9, 0.1], sdg=[0.5] * 5, cited=(False, False, True))
    assert {pair for pair, row in found.items() if row[3]} == {("305", "13")}
