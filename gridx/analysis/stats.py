"""How many labels were kept, as the paper tabulates it, and who decided."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import fmean

from gridx.records import Annotation, Record

_ALL = "all"


class Retention(Record):
    origin: str
    scores: str
    """"all", or a bin such as "(0.3, 0.4]"."""
    triples: int
    """How many labels."""
    unchecked: int
    accepted: int
    rejected: int
    retention: float | None
    """The accepted share of those that have a verdict."""
    mean_accepted: float | None
    mean_rejected: float | None
    by_confidence: int
    by_judge: int
    by_person: int


@dataclass
class _Tally:
    scores: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    deciders: Counter[str] = field(default_factory=Counter)


def retention(labels: Iterable[Annotation]) -> list[Retention]:
    tallies: dict[tuple[str, str], _Tally] = defaultdict(_Tally)
    for label in labels:
        for origin in (_ALL, label.origin):
            for score_bin in (_ALL, _bin(label.score)):
                tally = tallies[origin, score_bin]
                tally.scores[label.verdict].append(label.score)
                tally.deciders[(label.verdict_by or "").partition(":")[0]] += 1
    groups = sorted(tallies, key=lambda group: (group[1] != _ALL, group))
    return [_row(*group, tallies[group]) for group in groups]


def _bin(score: float) -> str:
    tenths = max(1, math.ceil(round(score * 10, 6)))
    return f"({(tenths - 1) / 10}, {tenths / 10}]"


def _row(origin: str, score_bin: str, tally: _Tally) -> Retention:
    unchecked, accepted, rejected = (tally.scores[verdict] for verdict in ("unchecked", "accepted", "rejected"))
    return Retention(
        origin=origin,
        scores=score_bin,
        triples=len(unchecked) + len(accepted) + len(rejected),
        unchecked=len(unchecked),
        accepted=len(accepted),
        rejected=len(rejected),
        retention=len(accepted) / (len(accepted) + len(rejected)) if accepted or rejected else None,
        mean_accepted=fmean(accepted) if accepted else None,
        mean_rejected=fmean(rejected) if rejected else None,
        by_confidence=tally.deciders["confidence"],
        by_judge=tally.deciders["judge"],
        by_person=tally.deciders["person"],
    )
