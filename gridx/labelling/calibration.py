"""From an annotation's score to the chance that it is right."""

import math
from collections.abc import Sequence

from gridx.records import Record

_EDGE = 1e-3


class Calibration(Record):
    """Platt scaling of the default method's score."""

    slope: float
    intercept: float
    annotations: int
    """How many annotations it was fitted on."""

    @classmethod
    def fit(cls, scores: Sequence[float], right: Sequence[bool]) -> "Calibration":
        from sklearn.linear_model import LogisticRegression

        fitted = LogisticRegression().fit([[_log_odds(score)] for score in scores], right)
        slope, intercept = round(fitted.coef_.item(), 3), round(fitted.intercept_.item(), 3)
        return cls(slope=slope, intercept=intercept, annotations=len(scores))

    def confidence(self, score: float) -> float:
        return round(1 / (1 + math.exp(-self.slope * _log_odds(score) - self.intercept)), 3)


def _log_odds(chance: float) -> float:
    return math.log((chance + _EDGE) / (1 - chance + _EDGE))
