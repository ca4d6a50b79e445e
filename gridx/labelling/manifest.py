"""What a folder of label indexes was built from."""

from pathlib import Path

from pydantic import ValidationError

from gridx import locations
from gridx.errors import GridxError, UsageError
from gridx.labelling.calibration import Calibration
from gridx.records import EncoderIdentity, Record

MANIFEST_FILE = "manifest.json"
PAPER_FOLDER = "mpnet"
"""Inside English indexes: the same ones for the paper's encoder, which format 1 stores hold the vectors of."""
PRESETS = {"english": "english", "multilingual": "multilingual", "mpnet": f"english/{PAPER_FOLDER}"}
FORMAT = 2


class CosineScale(Record):
    """How the cosines between label texts are spread, which differs from one encoder to the next."""

    mean: float
    deviation: float


class Manifest(Record):
    format: int = FORMAT
    encoder: EncoderIdentity
    language: str | None
    """The one language that the encoder reads; none if it reads many, or if that is unknown."""
    taxonomy: str
    """The catalog's fingerprint."""
    texts: str
    """The fingerprint of the descriptions and examples."""
    training: str
    """The fingerprint of the user's own examples of goals."""
    training_rows: int
    scale: CosineScale
    calibration: Calibration | None = None
    """Adjusts the network's own confidence to a user's paragraphs."""
    lessons: str | None = None
    """The fingerprint of what `gridx train labels` learned from reviews."""

    @property
    def network(self) -> str:
        return "english" if self.language == "en" else "multilingual"


def indexes_folder(indexes: str | Path | None) -> Path:
    """The folder of a preset's name, or of a path."""
    name = indexes or "english"
    folder = locations.INDEXES / PRESETS[name] if isinstance(name, str) and name in PRESETS else Path(name)
    if not (folder / MANIFEST_FILE).is_file():
        raise UsageError(
            f"{name}: no label indexes there. Give {' or '.join(PRESETS)}, "
            "or a folder from `gridx taxonomy build` or `gridx train labels`."
        )
    return folder


def read_manifest(folder: Path) -> Manifest:
    try:
        manifest = Manifest.model_validate_json((folder / MANIFEST_FILE).read_bytes())
    except ValidationError as error:
        raise GridxError(f"{folder}: {MANIFEST_FILE} is damaged. Run `gridx taxonomy build` again.") from error
    if manifest.format > FORMAT:
        raise GridxError(f"{folder}: built by a newer gridx. Upgrade, or run `gridx taxonomy build` again.")
    # Format 1 calibrated another score.
    return manifest if manifest.format == FORMAT else manifest.model_copy(update={"calibration": None})


def write_manifest(manifest: Manifest, folder: Path) -> None:
    (folder / MANIFEST_FILE).write_text(manifest.model_dump_json(indent=2) + "\n", encoding="utf-8")
