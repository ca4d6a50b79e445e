"""From the network's scores to the claims that give the best expected F1."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from gridx.claims.network import ACTIONS, Output
from gridx.claims.spans import probabilities
from gridx.claims.windows import Window
from gridx.records import Claim

# A guess raises the expected F1 when its chance exceeds half that F1.
WORTHWHILE = 0.3
NEGLIGIBLE = 0.02

Guess = tuple[float, Claim]
"""A claim and the chance that both its span and its action are right."""


def decode(
    sentences: Sequence[str], outputs: Iterable[tuple[Sequence[Window], Output]], eagerness: float
) -> list[list[Claim]]:
    """Each sentence's claims. `eagerness` is added to every span's score, so more of it finds more aspects."""
    guesses: dict[int, list[Guess]] = defaultdict(list)
    chance_of_none = [1.0] * len(sentences)
    for windows, output in outputs:
        for window, found, none in _guesses(sentences, windows, output, eagerness):
            guesses[window.sentence] += found
            chance_of_none[window.sentence] *= none
    return [choose(guesses[number], none) for number, none in enumerate(chance_of_none)]


def _guesses(
    sentences: Sequence[str], windows: Sequence[Window], output: Output, eagerness: float
) -> Iterator[tuple[Window, list[Guess], float]]:
    span_chances, chances_of_none = probabilities(output.span_scores + eagerness)
    action_chances, actions = output.action_logits.softmax(-1).max(-1)
    for row, window in enumerate(windows):
        sentence, found = sentences[window.sentence], []
        chances = span_chances[row] * action_chances[row]
        for last, extra in (chances > NEGLIGIBLE).nonzero().tolist():
            start, end = window.opens[last - extra], window.closes[last]
            assert start is not None and end is not None, "only spans of whole words have a chance"
            action = ACTIONS[actions[row, last, extra]]
            claim = Claim(aspect=sentence[start:end], action=action, start=start, end=end, sentence=sentence)
            found.append((float(chances[last, extra]), claim))
        yield window, found, float(chances_of_none[row])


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
