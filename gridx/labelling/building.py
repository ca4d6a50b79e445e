"""Building a folder of label indexes: the vectors, the heads and the calibration."""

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
from gridx.labelling.candidates import Candidates
from gridx.labelling.checked import CheckedText, embed_checked
from gridx.labelling.heads import Heads
from gridx.labelling.index import LabelIndex
from gridx.labelling.manifest import HEADS_FILE, MANIFEST_FILE, CosineScale, Manifest, write_manifest
from gridx.labelling.scorer import Scorer
from gridx.labelling.texts import BACKGROUND, LabelText, label_texts
from gridx.models.embedding import Encoder, Vectors, embed, pooled
from gridx.progress import Progress
from gridx.taxonomy.catalog import Catalog
from gridx.taxonomy.tables import COLUMNS

_GOAL_PENALTY, _DISCLOSURE_PENALTY = 3.0, 1.0
# With fewer right or wrong annotations than this, a calibration would be noise.
_LEAST_OF_EACH = 10


class GoalExample(NamedTuple):
    text: str
    goals: list[int]


def build_indexes(
    folder: Path,
    catalog: Catalog,
    encoder: Encoder,
    language: str | None,
    training: Sequence[GoalExample],
    progress: Progress,
) -> Manifest:
    """Write uncalibrated indexes into an existing folder."""
    texts = label_texts(catalog)
    embedded = embed(encoder, [row.text for row in texts] + [row.text for row in training], progress)
    # A text that is longer than the encoder's window gets a vector for each piece.
    pieces = [text for text, windows in zip(texts, embedded, strict=False) for _ in windows]
    index = LabelIndex(pieces, np.concatenate(embedded[: len(texts)]))
    vectors = pooled(embedded)
    heads = Heads.joined(
        _disclosure_heads(catalog, texts, vectors[: len(texts)]), _goal_heads(catalog, texts, training, vectors)
    )
    cosines = index.vectors @ index.vectors.T
    manifest = Manifest(
        encoder=encoder.identity,
        language=language,
        taxonomy=catalog.fingerprint,
        texts=fingerprint(texts),
        training=fingerprint(training),
        training_rows=len(training),
        scale=CosineScale(mean=round(float(cosines.mean()), 3), deviation=round(float(cosines.std()), 3)),
    )
    index.write(folder)
    heads.write(folder / HEADS_FILE)
    write_manifest(manifest, folder)
    return manifest


def calibrate_indexes(folder: Path, encoder: Encoder, checked: Sequence[CheckedText], progress: Progress) -> Manifest:
    """Fit the confidence on the annotations that these texts get, with their candidates and without."""
    scorer = Scorer.load(folder)
    texts = [row.text for row in checked]
    embedded = embed_checked(checked, encoder, progress)
    outcomes = {}
    uncited: list[Candidates] = [{} for _ in checked]
    for candidates in ([row.candidates for row in checked], uncited):
        labels = scorer.scored(texts, embedded, candidates, scorer.catalog.editions(), "default", "permissive")
        for row, labelled in zip(checked, labels, strict=True):
            for annotation in labelled.annotations:
                outcomes[row.text, annotation.gri_id, annotation.score] = annotation.gri_id in row.right
    right = list(outcomes.values())
    if min(right.count(True), right.count(False)) < _LEAST_OF_EACH:
        raise GridxError(
            f"The texts to calibrate on got {right.count(True)} right and {right.count(False)} wrong annotations. "
            f"Add texts until there are {_LEAST_OF_EACH} of each; a few hundred are best."
        )
    calibration = Calibration.fit([score for *_, score in outcomes], right)
    manifest = scorer.manifest.model_copy(update={"calibration": calibration})
    write_manifest(manifest, folder)
    return manifest


@contextmanager
def replacing_indexes(folder: Path) -> Iterator[Path]:
    """An empty folder whose files take the place of any indexes in `folder` if the block succeeds."""
    if folder.exists() and not (folder / HEADS_FILE).exists() and (folder.is_file() or any(folder.iterdir())):
        raise UsageError(f"{folder} holds something other than label indexes. Give a new or empty folder.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".gridx-", dir=folder.parent) as draft:
        yield Path(draft)
        folder.mkdir(exist_ok=True)
        # Without its manifest, a folder caught half replaced is refused rather than misread.
        for name in (MANIFEST_FILE, *(f"{table}.csv" for table in COLUMNS)):
            (folder / name).unlink(missing_ok=True)
        for path in sorted(Path(draft).iterdir(), key=lambda path: path.name == MANIFEST_FILE):
            shutil.move(path, folder / path.name)


def _disclosure_heads(catalog: Catalog, texts: Sequence[LabelText], vectors: Vectors) -> Heads:
    # A passage about a goal may well fit some disclosure, so it is no example against them.
    rows = [row for row, text in enumerate(texts) if text.codes[0] not in catalog.sdgs]
    labels = [texts[row].codes for row in rows]
    return Heads.fit([*catalog.disclosures, BACKGROUND], vectors[rows], labels, _DISCLOSURE_PENALTY)


def _goal_heads(
    catalog: Catalog, texts: Sequence[LabelText], training: Sequence[GoalExample], vectors: Vectors
) -> Heads:
    goals = [[catalog.sdgs[code].goal for code in text.codes if code in catalog.sdgs] for text in texts]
    goals += [example.goals for example in training]
    # A disclosure's description names no goal, though it may well address one.
    silent = {row for row, text in enumerate(texts) if not text.is_example and not goals[row]}
    rows = [row for row in range(len(goals)) if row not in silent]
    codes = [code for code, sdg in catalog.sdgs.items() if not sdg.is_target]
    return Heads.fit(codes, vectors[rows], [set(map(str, goals[row])) for row in rows], _GOAL_PENALTY)
