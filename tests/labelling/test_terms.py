import numpy as np
import pytest

from gridx.labelling.terms import TermModel, term_hashes


def test_case_endings_and_quantities_do_not_tell_terms_apart():
    assert term_hashes("Recycling 1,204 t") == term_hashes("recyclings 77.5 T")
    assert term_hashes("Scope 1") != term_hashes("Scope 2")


def test_margins_are_the_weights_of_the_known_terms_on_a_unit_vector():
    water, waste = term_hashes("water")[0], term_hashes("waste")[0]
    weights = {water: [2, 0], waste: [1, -1]}
    hashes = np.array(sorted(weights), np.uint32)
    flat = np.array([weight for term in hashes for weight in weights[term]], float)
    model = TermModel(hashes, np.ones(2), np.array([0, 2, 4]), np.array([0, 1, 0, 1]), flat, np.array([-1, 0]))
    margins = model.margins(["Clean water", "", "Water, waste"])
    assert margins.tolist() == [[1, 0], [-1, 0], pytest.approx([3 / 2**0.5 - 1, -(0.5**0.5)])]
