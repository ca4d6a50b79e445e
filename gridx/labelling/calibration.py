"""Adjusts the confidence to paragraphs whose right labels a user knows."""

from collections.abc import Sequence

import numpy as np

from gridx.labelling.arrays import Scores, log_odds, sigmoid
from gridx.records import Record


class Calibration(Record):
    """Platt scaling."""

    slope: float
    intercept: float
    annotations: int
    """How many labels it was fitted on."""

    @classmethod
    def fit(cls, confidences: Sequence[float], right: Sequence[bool]) -> "Calibration":
        from sklearn.linear_model import LogisticRegression

        fitted = LogisticRegression().fit(log_odds(np.array(confidences))[:, None], right)
        slope, intercept = round(fitted.coef_.item(), 3), round(fitted.intercept_.item(), 3)
        return cls(slope=slope, intercept=intercept, annotations=len(confidences))

    def adjusted(self, confidences: Scores) -> Scores:
        return sigmoid(self.slope * log_odds(confidences) + self.intercept)
