"""The paper's two policies, which choose a text's labels from its scored triples.

Both take `scores` and `candidate`, of shape (texts, triples), and return which triples are chosen. A triple that
scores zero is never chosen, and of equal triples the first wins.
"""

from collections.abc import Callable

import numpy as np

from gridx.labelling.arrays import Mask, Scores
from gridx.records import Policy


def conservative(scores: Scores, candidate: Mask) -> Mask:
    """The best candidate, and the best alternative too if it scores strictly higher."""
    candidates, alternatives = scores * candidate, scores * ~candidate
    return _best(candidates) | (_best(alternatives) & (alternatives > candidates.max(axis=1, keepdims=True)))


def permissive(scores: Scores, candidate: Mask) -> Mask:
    """Up to two candidates that score above half the best one, and always the best alternative."""
    candidates = scores * candidate
    first = _best(candidates)
    second = _best(candidates * ~first) & (candidates > candidates.max(axis=1, keepdims=True) / 2)
    return first | second | _best(scores * ~candidate)


POLICIES: dict[Policy, Callable[[Scores, Mask], Mask]] = {"conservative": conservative, "permissive": permissive}


def _best(scores: Scores) -> Mask:
    return (np.arange(scores.shape[1]) == scores.argmax(axis=1, keepdims=True)) & (scores > 0)
