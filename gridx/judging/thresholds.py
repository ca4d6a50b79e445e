"""The thresholds that calibration has found, one file for each judge and wording of the prompt."""

from pathlib import Path

from gridx import locations
from gridx.errors import GridxError
from gridx.fingerprints import file_sha256, fingerprint
from gridx.judging.verdicts import PLAIN_THRESHOLD
from gridx.spreadsheets.atomic import replacing


def saved_threshold(judge: str) -> float:
    file = _file(judge)
    try:
        return float(file.read_text()) if file.exists() else PLAIN_THRESHOLD
    except ValueError as error:
        raise GridxError(f"{file} holds no number. Delete it, or run `gridx eval judge` again.") from error


def save_threshold(judge: str, threshold: float) -> None:
    with replacing(_file(judge)) as temporary:
        temporary.write_text(repr(threshold))


def _file(judge: str) -> Path:
    return locations.home() / "thresholds" / fingerprint(judge, file_sha256(locations.PROMPTS / "judge.txt"))
