import math

import pytest

from gridx.labelling.bm25 import bm25, terms


def test_terms_keep_a_scopes_number_but_no_figure():
    assert terms("Scope 2: 1,204.5 recycled") == ["scope", "2", "recycl", "scope 2", "2 recycl"]


def test_one_match_in_a_text_of_average_length_scores_its_rarity():
    scores = bm25([{"water": 1.0}, {"absent": 1.0}], ["clean water", "clean air"])
    assert scores.ravel() == pytest.approx([math.log(2), 0, 0, 0])
