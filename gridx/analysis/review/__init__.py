"""People's decisions on labels and figures, by way of a spreadsheet."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReviewSummary:
    """What an import did. `unchanged` verdicts were in the store already; `blank` rows had none."""

    accepted: int = 0
    rejected: int = 0
    added: int = 0
    unchanged: int = 0
    blank: int = 0
    withdrawn: int = 0
