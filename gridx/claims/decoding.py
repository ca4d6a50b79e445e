"""From the network's scores to the claims that give the best expected F1."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridx.claims.dataset import ACTIONS
from gridx.claims.windows import MAX_SPAN_TOKENS, Window
from gridx.records import Claim

# A guess raises the expected F1 when its chance exceeds half that F1.
WORTHWHILE = 0.3
NEGLIGIBLE = 0.02

Guess = tuple[float, Claim]
"""A claim and the chance that both its span and its action are right."""


class ScoredWindow(NamedTuple):
    """The arrays are indexed [last token, width - 1], and may be padded with further tokens."""

    window: Window
    span_scores: NDArray[np.floating]
    action_logits: NDArray[np.floating]


def decode(sentences: Sequence[str], windows: Iterable[ScoredWindow], eagerness: float) -> list[list[Claim]]:
    """Each sentence's claims. `eagerness` is added to every span's score, so more of it finds more aspects."""
    guesses: dict[int, list[Guess]] = defaultdict(list)
    chance_of_none = [1.0] * len(sentences)
    for scored in windows:
        number, allowed = scored.window.sentence, scored.window.whole_words
        chances, none = span_chances(np.where(allowed, scored.span_scores[: len(allowed)] + eagerness, -np.inf))
        guesses[number] += _guesses(sentences[number], scored, chances)
        chance_of_none[number] *= none
    return [choose(guesses[number], none) for number, none in enumerate(chance_of_none)]


def span_chances(scores: NDArray[np.floating]) -> tuple[NDArray[np.float64], float]:
    """The chance of each span, and of there being none, among all sets of spans that do not overlap."""
    # The log weights of the sets before and after each token. Spans that would begin before the text reach the padding.
    before = np.full(MAX_SPAN_TOKENS + len(scores), -np.inf)
    after = before.copy()
    before[MAX_SPAN_TOKENS - 1] = after[-1] = 0
    rising = scores[:, ::-1].astype(np.float64)
    for last, ending_here in enumerate(rising):
        starts = before[last : last + MAX_SPAN_TOKENS]
        before[last + MAX_SPAN_TOKENS] = np.logaddexp.reduce(starts + ending_here, initial=starts[-1])
    for last in reversed(range(len(scores))):
        starts, rest = after[last : last + MAX_SPAN_TOKENS], after[last + MAX_SPAN_TOKENS]
        starts[-1] = np.logaddexp(starts[-1], rest)
        np.logaddexp(starts, rising[last] + rest, out=starts)
    preceding = np.lib.stride_tricks.sliding_window_view(before[:-1], MAX_SPAN_TOKENS)[:, ::-1]
    return np.exp(preceding + scores + after[MAX_SPAN_TOKENS:, None] - before[-1]), float(np.exp(-before[-1]))


def _guesses(sentence: str, scored: ScoredWindow, chances: NDArray[np.float64]) -> Iterator[Guess]:
    for last, extra in np.argwhere(chances > NEGLIGIBLE):
        logits = scored.action_logits[last, extra]
        chance = float(chances[last, extra] / np.exp(logits - logits.max()).sum())
        start, end = scored.window.opens[last - extra], scored.window.closes[last]
        assert start is not None and end is not None, "only spans of whole words have a chance"
        action = ACTIONS[logits.argmax()]
        yield chance, Claim(aspect=sentence[start:end], action=action, start=start, end=end, sentence=sentence)


def choose(guesses: Iterable[Guess], chance_of_none: float) -> list[Claim]:
    """The likeliest claims that neither overlap nor repeat, unless "no claim" is the better bet."""
    chosen: list[Guess] = []
    for chance, claim in sorted(guesses, key=lambda guess: -guess[0]):
        if (chance > WORTHWHILE or not chosen) and not any(_clash(claim, other) for _, other in chosen):
            chosen.append((chance, claim))
    if sum(chance - WORTHWHILE for chance, _ in chosen) < chance_of_none - WORTHWHILE:
        return []
    return sorted((claim for _, claim in chosen), key=lambda claim: claim.start)


def _clash(one: Claim, other: Claim) -> bool:
    return (one.start < other.end and other.start < one.end) or one.aspect.lower() == other.aspect.lower()
