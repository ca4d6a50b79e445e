"""Measured figures, each with its sample size and its 95% interval."""

import math
from collections.abc import Sequence

import numpy as np

from gridx.records import Record

_Z = 1.96
_CONFIDENCE_BINS = 5


class Measure(Record):
    measure: str
    value: float
    """A percentage, unless the name says otherwise."""
    low: float | None = None
    high: float | None = None
    cases: int


def share(name: str, hits: Sequence[bool]) -> Measure:
    """The percentage of hits, with Wilson's interval."""
    return _with_interval(name, sum(hits) / len(hits), len(hits), len(hits))


def mean_share(name: str, groups: Sequence[Sequence[bool]]) -> Measure:
    """The mean of each group's percentage. Unequal groups make it as uncertain as a smaller sample."""
    effective = len(groups) ** 2 / sum(1 / len(hits) for hits in groups)
    mean = sum(sum(hits) / len(hits) for hits in groups) / len(groups)
    return _with_interval(name, mean, effective, sum(map(len, groups)))


def calibration_error(name: str, outcomes: Sequence[tuple[float, bool]]) -> Measure:
    """The gap between mean confidence and the share of hits, in points, averaged over bins of confidence."""
    confidences, hits = zip(*outcomes, strict=True)
    bins = np.minimum(np.multiply(confidences, _CONFIDENCE_BINS).astype(int), _CONFIDENCE_BINS - 1)
    gaps = np.bincount(bins, weights=np.subtract(confidences, hits))
    return Measure(measure=name, value=round(100 * float(np.abs(gaps).sum()) / len(hits), 1), cases=len(hits))


def _with_interval(name: str, mean: float, size: float, cases: int) -> Measure:
    centre = (size * mean + _Z**2 / 2) / (size + _Z**2)
    margin = _Z * math.sqrt(size * mean * (1 - mean) + _Z**2 / 4) / (size + _Z**2)
    value, low, high = (round(100 * figure, 1) for figure in (mean, max(centre - margin, 0), centre + margin))
    return Measure(measure=name, value=value, low=low, high=high, cases=cases)
