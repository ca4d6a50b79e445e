"""How many triples the judge kept, as the paper tabulates it."""

import math
from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

from gridx.records import Annotation, Record

_ALL = "all"


class Retention(Record):
    origin: str
    scores: str
    """"all", or a bin such as "(0.3, 0.4]"."""
    triples: int
    unchecked: int
    accepted: int
    rejected: int
    retention: float | None
    """The accepted share of those that have a verdict."""
    mean_accepted: float | None
    mean_rejected: float | None


def retention(annotations: Iterable[Annotation]) -> list[Retention]:
    scores: dict[tuple[str, str], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for annotation in annotations:
        for origin in (_ALL, annotation.origin):
            for score_bin in (_ALL, _bin(annotation.score)):
                scores[origin, score_bin][annotation.verdict].append(annotation.score)
    groups = sorted(scores, key=lambda group: (group[1] != _ALL, group))
    return [_row(*group, scores[group]) for group in groups]


def _bin(score: float) -> str:
    tenths = max(1, math.ceil(round(score * 10, 6)))
    return f"({(tenths - 1) / 10}, {tenths / 10}]"


def _row(origin: str, score_bin: str, scores: dict[str, list[float]]) -> Retention:
    unchecked, accepted, rejected = (scores[verdict] for verdict in ("unchecked", "accepted", "rejected"))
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
    )
