"""The A3CG paper's three scores, in percent. A statement without claims counts as one pair, "no aspect"."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from gridx.claims.dataset import NO_ACTION, NO_ASPECT, Statement
from gridx.records import Claim

_NOTHING = {(NO_ASPECT, NO_ACTION)}


class Scores(NamedTuple):
    aspect_action: float
    """Micro F1 over (lower-cased aspect, action) pairs."""
    aspect_term: float
    """Micro F1 over aspects alone."""
    action: float
    """Micro F1 over the pairs other than "no aspect": an action counts only on an aspect that was found."""


def score(statements: Sequence[Statement], found: Sequence[Sequence[Claim]]) -> Scores:
    gold: set[tuple[int, str, str]] = set()
    guessed = gold.copy()
    for number, (statement, claims) in enumerate(zip(statements, found, strict=True)):
        gold |= {(number, *pair) for pair in statement.pairs or _NOTHING}
        guessed |= {(number, *pair) for pair in {(c.aspect.lower(), c.action) for c in claims} or _NOTHING}
    gold_terms, guessed_terms = ({pair[:2] for pair in pairs} for pairs in (gold, guessed))
    gold_actions, guessed_actions = ({pair for pair in pairs if pair[2] != NO_ACTION} for pairs in (gold, guessed))
    return Scores(_f1(gold, guessed), _f1(gold_terms, guessed_terms), _f1(gold_actions, guessed_actions))


def _f1(gold: Set[object], guessed: Set[object]) -> float:
    return 200 * len(gold & guessed) / max(len(gold) + len(guessed), 1)
