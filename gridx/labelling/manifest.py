"""What a folder of label indexes was built from."""

from pathlib import Path

from pydantic import ValidationError

from gridx import locations
from gridx.errors import GridxError, UsageError
from gridx.records import EncoderIdentity, Record

PRESETS = ("english", "multilingual")
MANIFEST_FILE = "manifest.json"
FORMAT = 1


class Manifest(Record):
    format: int = FORMAT
    encoder: EncoderIdentity
    language: str | None
    """The one language that the encoder reads; none if it reads many, or if that is unknown."""
    taxonomy: str
    """The catalog's fingerprint."""
    texts: str
    """The fingerprint of the descriptions and examples."""
    training_rows: int = 0
    """How many labelled texts trained the goal head, besides the label texts."""
    calibrated: bool = False


def indexes_folder(indexes: str | Path | None) -> Path:
    """The folder of a preset's name, or of a path."""
    name = indexes or PRESETS[0]
    folder = locations.INDEXES / name if name in PRESETS else Path(name)
    if not (folder / MANIFEST_FILE).is_file():
        raise UsageError(
            f"{name}: no label indexes there. Give {' or '.join(PRESETS)}, or a folder from `gridx taxonomy build`."
        )
    return folder


def read_manifest(folder: Path) -> Manifest:
    try:
        manifest = Manifest.model_validate_json((folder / MANIFEST_FILE).read_bytes())
    except ValidationError as error:
        raise GridxError(f"{folder}: {MANIFEST_FILE} is damaged. Run `gridx taxonomy build` again.") from error
    if manifest.format != FORMAT:
        raise GridxError(f"{folder}: built by another version of gridx. Run `gridx taxonomy build` again.")
    return manifest
