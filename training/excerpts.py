"""Parts of labelled paragraphs, with the labels that follow. They show a model which words make a disclosure."""

import random
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from gridx.labelling.label_space import standard_of
from gridx.labelling.readings import CELL_BAR, rows_under_headers
from gridx.sentences import sentence_spans
from training.corpus import SEEN_CHARACTERS, Labelled, Truth

_ALONE_SHARE, _WITHOUT_EVIDENCE_SHARE = 0.3, 0.35
_OF_GRI = ("discloses", "discusses", "topics")


class Part(NamedTuple):
    """A sentence, or a line that is none, by its place in the text."""

    start: int
    end: int
    line: int


def parts_of(text: str) -> list[Part]:
    parts, start = [], 0
    for number, line in enumerate(text.split("\n")):
        spans = ([] if CELL_BAR in line else list(sentence_spans(line))) or [(0, len(line))]
        parts += [Part(start + first, start + last, number) for first, last in spans if line.strip()]
        start += len(line) + 1
    return [part for part in parts if part.start < SEEN_CHARACTERS]


def excerpts_of(text: Labelled, draws: int, chance: random.Random) -> list[Labelled]:
    """The distinct ones among so many draws."""
    if not draws:
        return []
    parts, headers = parts_of(text.text), rows_under_headers(text.text)
    drawn = dict.fromkeys(_random_parts(text, parts, headers, chance) for _ in range(draws))
    return [excerpt(text, chosen) for chosen in drawn if len(chosen) < len(parts)]


def _random_parts(
    text: Labelled, parts: list[Part], headers: dict[int, list[int]], chance: random.Random
) -> tuple[Part, ...]:
    """One part, all but one disclosure's evidence, or about half. A row keeps its headers."""
    choices = [part for part in parts if part.line in headers] or parts
    draw = chance.random()
    if draw < _ALONE_SHARE:
        chosen = []
    elif text.evidence and draw < _ALONE_SHARE + _WITHOUT_EVIDENCE_SHARE:
        left_out = chance.choice(list(text.evidence.values()))
        chosen = [part for part in choices if part.start not in left_out]
    else:
        chosen = [part for part in choices if chance.random() < 0.5]
    chosen = chosen or [chance.choice(choices)]
    above = {line for part in chosen for line in headers.get(part.line, ())}
    return tuple(part for part in parts if part in chosen or part.line in above)


def _words_of(text: str, parts: Collection[Part]) -> str:
    lines: dict[int, list[str]] = {}
    for part in parts:
        lines.setdefault(part.line, []).append(text[part.start : part.end])
    return "\n".join(map(" ".join, lines.values()))


def excerpt(text: Labelled, parts: Collection[Part]) -> Labelled:
    """It lacks whatever the whole lacks. Of the whole's labels, only those with known evidence are settled."""
    starts = {part.start for part in parts}
    truth: Truth = dict.fromkeys(text.truth)
    for id_, evidence in text.evidence.items():
        kept = [is_enough for start, is_enough in evidence.items() if start in starts]
        if any(kept) or len(kept) == len(evidence):
            implied = [("discloses", id_), ("discusses", id_), ("topics", standard_of(id_))]
            truth |= {key: 1 for key in implied if key in truth}
        elif not kept:
            truth["discloses", id_] = 0
    # No evidence is marked for goals, so excerpts would teach only their absence.
    return replace(text, text=_words_of(text.text, parts), truth=truth, known=_OF_GRI, evidence={}, origin="excerpt")
