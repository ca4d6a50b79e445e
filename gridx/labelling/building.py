"""Building a folder of label indexes."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from gridx.errors import GridxError, UsageError
from gridx.fingerprints import fingerprint
from gridx.labelling.calibration import Calibration
from gridx.labelling.descriptions import LabelText, label_texts
from gridx.labelling.index import VECTORS_FILE, LabelIndex
from gridx.labelling.known_labels import KnownLabels, labels_for
from gridx.labelling.manifest import (
    MANIFEST_FILE,
    PAPER_FOLDER,
    PRESETS,
    CosineScale,
    Manifest,
    indexes_folder,
    read_manifest,
    write_manifest,
)
from gridx.labelling.scorer import Scorer
from gridx.models.embedding import Encoder, Vectors, embed
from gridx.models.encoder import encoder_for, load_encoder
from gridx.progress import Progress
from gridx.taxonomy.catalog import Catalog
from gridx.taxonomy.tables import COLUMNS

# With fewer right or wrong labels than this, a calibration would be noise.
_LEAST_OF_EACH = 10


class GoalExample(NamedTuple):
    text: str
    goals: list[int]


def build_folder(
    out: Path,
    catalog: Catalog,
    has_own_texts: bool,
    encoder: str | Encoder | None,
    language: str | None,
    training: Sequence[GoalExample],
    known: Sequence[KnownLabels] | None,
    device: str,
    progress: Progress,
) -> Manifest:
    """With no `encoder`, the indexes serve both of the English preset's."""
    if encoder is None:
        preset, language = Scorer.load(), language or "en"
        encoders = {
            ".": encoder_for(preset.encoder, None, device),
            PAPER_FOLDER: encoder_for(preset.for_paper.encoder, None, device),
        }
    else:
        encoders = {".": load_encoder(encoder, device=device) if isinstance(encoder, str) else encoder}
        language = language or next(
            (it.language for it in _presets().values() if it.encoder == encoders["."].identity), None
        )
    with replacing_indexes(out) as draft:
        calibration = None
        for name, each in encoders.items():
            (folder := draft / name).mkdir(exist_ok=True)
            if has_own_texts:
                catalog.save(folder)
            manifest = build_indexes(folder, catalog, each, language, training, progress)
            if known is not None:
                calibration = calibration or _calibration_on(known, Scorer.load(folder), each, progress)
                write_manifest(manifest.model_copy(update={"calibration": calibration}), folder)
        return read_manifest(draft)


def build_indexes(
    folder: Path,
    catalog: Catalog,
    encoder: Encoder,
    language: str | None,
    training: Sequence[GoalExample],
    progress: Progress,
) -> Manifest:
    """Write indexes into an existing folder."""
    own = label_texts(catalog)
    texts = own + [LabelText(tuple(map(str, it.goals)), it.text, is_example=True) for it in training if it.goals]
    vectors = _shipped_vectors(encoder)
    new = [it.text for it in texts if it.text not in vectors]
    vectors |= dict(zip(new, embed(encoder, new, progress), strict=True))
    # A text that is longer than the encoder's window gets a vector for each piece.
    index = LabelIndex(
        [it for it in texts for _ in vectors[it.text]], np.concatenate([vectors[it.text] for it in texts])
    )
    cosines = index.vectors[: len(own)] @ index.vectors[: len(own)].T
    manifest = Manifest(
        encoder=encoder.identity,
        language=language,
        taxonomy=catalog.fingerprint,
        texts=fingerprint(own),
        training=fingerprint(training),
        training_rows=len(training),
        scale=CosineScale(mean=round(float(cosines.mean()), 3), deviation=round(float(cosines.std()), 3)),
    )
    index.write(folder)
    write_manifest(manifest, folder)
    return manifest


def _calibration_on(known: Sequence[KnownLabels], scorer: Scorer, encoder: Encoder, progress: Progress) -> Calibration:
    """Fitted on the labels that these paragraphs get."""
    labels = labels_for(known, scorer, encoder, "default", "permissive", progress)
    outcomes = [(it, row) for row, found in zip(known, labels, strict=True) for it in found.annotations]
    right = [label.gri_id in row.right for label, row in outcomes]
    if min(right.count(True), right.count(False)) < _LEAST_OF_EACH:
        raise GridxError(
            f"The texts to calibrate on got {right.count(True)} right and {right.count(False)} wrong labels. "
            f"Add texts until there are {_LEAST_OF_EACH} of each; a few hundred are best."
        )
    return Calibration.fit([label.confidence or 0 for label, _ in outcomes], right)


@contextmanager
def replacing_indexes(folder: Path) -> Iterator[Path]:
    """An empty folder whose files take the place of any indexes in `folder` if the block succeeds."""
    if folder.exists() and not (folder / VECTORS_FILE).exists() and (folder.is_file() or any(folder.iterdir())):
        raise UsageError(f"{folder} holds something other than label indexes. Give a new or empty folder.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".gridx-", dir=folder.parent) as draft:
        yield Path(draft)
        folder.mkdir(exist_ok=True)
        # Without its manifest, a folder caught half replaced is refused rather than misread.
        for name in (MANIFEST_FILE, *(f"{table}.csv" for table in COLUMNS)):
            (folder / name).unlink(missing_ok=True)
        if (folder / PAPER_FOLDER / VECTORS_FILE).exists():
            shutil.rmtree(folder / PAPER_FOLDER)
        for path in sorted(Path(draft).iterdir(), key=lambda path: path.name == MANIFEST_FILE):
            shutil.move(path, folder / path.name)


def _presets() -> dict[Path, Manifest]:
    return {folder: read_manifest(folder) for folder in map(indexes_folder, PRESETS)}


def _shipped_vectors(encoder: Encoder) -> dict[str, Vectors]:
    """What a preset has embedded with this encoder already."""
    for folder, manifest in _presets().items():
        if manifest.encoder == encoder.identity:
            index = LabelIndex.read(folder)
            return {it.text: vector[None] for it, vector in zip(index.texts, index.vectors, strict=True)}
    return {}
