"""What `gridx doctor` tries. Each function says what it found, or raises a fault with its remedy."""

import shutil
from collections.abc import Callable
from pathlib import Path

from gridx import missing_packages
from gridx.errors import GridxError
from gridx.labelling.scorer import Scorer
from gridx.models.encoder import SentenceEncoder, load_encoder
from gridx.models.graph import BULK
from gridx.models.network import Network
from gridx.records import EncoderIdentity, Record


class Check(Record):
    part: str
    ok: bool
    detail: str
    """What was found; for a fault, with its remedy."""


def tried(part: str, describe: Callable[[], str]) -> Check:
    try:
        return Check(part=part, ok=True, detail=describe())
    except GridxError as error:
        return Check(part=part, ok=False, detail=str(error))


def models_of(scorer: Scorer, device: str) -> list[SentenceEncoder | Network]:
    """The encoder and the labelling network, which may be one model."""
    identities = {identity.name: identity for identity in (scorer.encoder, scorer.network.identity)}
    return [load_encoder(identity.name, identity.revision, device=device) for identity in identities.values()]


def encoder_state(indexes: str | Path | None) -> str:
    scorer = Scorer.load(indexes)
    for identity in (scorer.encoder, scorer.network.identity):
        _require_prepared(identity, indexes)
    return f"{scorer.encoder.name}, revision {scorer.encoder.revision[:8]}"


def runtime_state(indexes: str | Path | None, device: str) -> str:
    """The runtime depends on the amount of work, so each model gets one text and then a report's worth."""
    encoder_state(indexes)
    models = models_of(Scorer.load(indexes), device)
    for model in models:
        try:
            for count in (1, BULK):
                model.encode(["Emissions fell."] * count)
        except GridxError:
            raise
        except Exception as error:  # Each runtime has errors of its own, and a broken one fails on import.
            cause = str(error).strip().partition("\n")[0]
            raise GridxError(
                f"{model.identity.name} does not run ({cause}). Try GRIDX_RUNTIME=onnx, or install gridx again."
            ) from error
    return "; ".join(dict.fromkeys(model.runtime for model in models))


def paper_state(indexes: str | Path | None) -> str:
    """No fault either way, since only `--method paper` needs its encoder."""
    encoder = Scorer.load(indexes).for_paper.encoder
    try:
        _require_prepared(encoder, indexes)
    except GridxError as error:
        return f"only for --method paper: {error}"
    return f"{encoder.name}, for --method paper"


def ocr_state() -> str:
    return shutil.which("tesseract") or "no Tesseract, which only --ocr needs (Debian: `apt install tesseract-ocr`)"


def store_state(path: Path) -> str:
    from gridx.store.database import Database
    from gridx.store.schema import FORMAT
    from gridx.store.snapshot import Snapshot

    database = Database(path)
    manifest = database.stored_manifest()
    _require_prepared(manifest.encoder, manifest.indexes)
    if manifest.format < FORMAT:
        return f"{path}: format {manifest.format}, which the next command that opens it upgrades to {FORMAT}"
    snapshot = Snapshot(database)
    indexed = snapshot.reports()
    failed = len(snapshot.all_reports()) - len(indexed)
    return (
        f"{path}: format {manifest.format}, {len(indexed)} reports indexed and {failed} failed, "
        f"{sum(report.paragraphs for report in indexed)} paragraphs, vectors of {manifest.encoder.name}, "
        f"{shutil.disk_usage(path).free / 1e9:.1f} GB free"
    )


def _require_prepared(identity: EncoderIdentity, indexes: str | Path | None) -> None:
    if load_encoder(identity.name, identity.revision).is_prepared:
        return
    first = f"It needs PyTorch. {missing_packages.REMEDY} Then run" if missing_packages.missing() else "Run"
    option = f" --indexes {indexes}" if indexes else ""
    raise GridxError(f"{identity.name} is not prepared yet. {first} `gridx setup{option}`.")
