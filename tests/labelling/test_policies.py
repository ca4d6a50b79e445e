import numpy as np
import pytest

from gridx.labelling.policies import conservative, permissive


def chosen(policy, candidates, alternatives):
    scores = np.array([[*candidates, *alternatives]])
    is_candidate = np.arange(scores.size)[None] < len(candidates)
    return np.flatnonzero(policy(scores, is_candidate)).tolist()


@pytest.mark.parametrize(
    ("candidates", "alternatives", "expected"),
    [
        ([0.3, 0.6], [0.5], [1]),
        ([0.3, 0.6], [0.7, 0.8], [1, 3]),
        ([0.6], [0.6], [0]),
        ([], [0.2, 0.4], [1]),
        ([0.4, 0.4], [0.1], [0]),
        ([0.0], [0.0], []),
    ],
    ids=["candidate", "higher alternative", "equal alternative", "no candidates", "tie", "all zero"],
)
def test_conservative(candidates, alternatives, expected):
    assert chosen(conservative, candidates, alternatives) == expected


@pytest.mark.parametrize(
    ("candidates", "alternatives", "expected"),
    [
        ([0.5, 0.8, 0.6], [0.1, 0.05], [1, 2, 3]),
        ([0.4, 0.8], [0.1], [1, 2]),
        ([0.2, 0.15], [0.9], [0, 1, 2]),
        ([], [0.2, 0.4], [1]),
    ],
    ids=["two at most", "exactly half", "half of the best candidate", "no candidates"],
)
def test_permissive(candidates, alternatives, expected):
    assert chosen(permissive, candidates, alternatives) == expected
