"""How much a judge's answers are worth, as `gridx eval judge` measured it."""

import math
from pathlib import Path

from gridx import locations
from gridx.errors import GridxError
from gridx.fingerprints import file_sha256, fingerprint
from gridx.records import Record
from gridx.spreadsheets.atomic import replacing

PLAIN_THRESHOLD = 0.5
# No answer shifts the odds by more than e to this power, so the judge cannot overrule a sure labeller.
MOST_EVIDENCE = 2.5
_NEVER_CERTAIN = 1e-9


class Calibration(Record):
    """The defaults take an unmeasured judge at its word."""

    threshold: float = PLAIN_THRESHOLD
    """The P(Yes) that speaks neither for a label nor against it."""
    weight: float = 1
    helps: bool | None = None
    """Whether it beat no judge; None until that is measured."""

    def combined(self, confidence: float, p_yes: float) -> float:
        """The chance that a label holds, by Bayes' rule: the confidence is the prior, and the answer the evidence."""
        evidence = self.weight * (log_odds(p_yes) - log_odds(self.threshold))
        return 1 / (1 + math.exp(-log_odds(confidence) - max(-MOST_EVIDENCE, min(evidence, MOST_EVIDENCE))))


def log_odds(chance: float) -> float:
    chance = max(_NEVER_CERTAIN, min(chance, 1 - _NEVER_CERTAIN))
    return math.log(chance / (1 - chance))


def saved_calibration(judge: str) -> Calibration | None:
    file = _file(judge)
    try:
        return Calibration.model_validate_json(file.read_bytes()) if file.exists() else None
    except ValueError as error:
        raise GridxError(f"{file} is damaged. Delete it, and run `gridx eval judge` again.") from error


def save_calibration(judge: str, calibration: Calibration) -> None:
    with replacing(_file(judge)) as temporary:
        temporary.write_text(calibration.model_dump_json())


def _file(judge: str) -> Path:
    """A calibration holds for one judge and one wording of the prompt."""
    return locations.home() / "judges" / f"{fingerprint(judge, file_sha256(locations.PROMPTS / 'judge_role.txt'))}.json"
