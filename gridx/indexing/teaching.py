"""Turns a store's reviews into label indexes that have learned from them."""

import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gridx.errors import GridxError
from gridx.fingerprints import file_sha256, fingerprint
from gridx.labelling.arrays import log_odds
from gridx.labelling.building import replacing_indexes
from gridx.labelling.candidates import candidates_for
from gridx.labelling.lessons import LESSONS_FILE, Lessons
from gridx.labelling.manifest import write_manifest
from gridx.labelling.scorer import Scorer
from gridx.labelling.selection import FLOORS
from gridx.models.embedding import Vectors, pooled
from gridx.progress import Progress, counted
from gridx.records import Record
from gridx.store.database import Database
from gridx.store.encodings import stored_encoding
from gridx.store.records import Report
from gridx.store.snapshot import Snapshot

_FOLDS = 5


class Agreement(Record):
    """How often the labeller agrees with reviews that it did not learn from, in percent."""

    reviews: str
    """Which of them: accepted, rejected or all."""
    cases: int
    held_back_by: str
    """Whole reports are held back, or with only one reviewed report, paragraphs."""
    before: float
    after: float


class _Reviewed(NamedTuple):
    report_id: str
    passage: str
    gri_id: str
    vector: Vectors
    lead: float
    """In log-odds, how far the shipped labeller is beyond giving the label."""
    accepted: bool


def learn_from_reviews(store: Path, out: Path, progress: Progress) -> list[Agreement]:
    """Lessons that the store's indexes hold already are learned anew, from the reviews that still stand."""
    snapshot = Snapshot(Database(store))
    scorer = Scorer.load(snapshot.manifest.indexes, encoder=snapshot.manifest.encoder)
    scorer.manifest = scorer.manifest.model_copy(update={"lessons": None})
    reviewed_ids = {review.report_id for review in snapshot.reviews()}
    reports = [report for report in snapshot.reports() if report.report_id in reviewed_ids]
    each = counted(reports, "Learning", progress)
    reviewed = [it for report in each for it in _reviewed_in(report, snapshot, scorer)]
    if not reviewed:
        raise GridxError(f"{store} has no reviewed labels to learn from. See `gridx review export` and `import`.")
    with replacing_indexes(out) as draft:
        shutil.copytree(scorer.folder, draft, dirs_exist_ok=True, copy_function=shutil.copyfile)
        _fitted(reviewed).write(draft / LESSONS_FILE)
        write_manifest(
            scorer.manifest.model_copy(update={"lessons": fingerprint(file_sha256(draft / LESSONS_FILE))}), draft
        )
    return _agreements(reviewed)


def _reviewed_in(report: Report, snapshot: Snapshot, scorer: Scorer) -> Iterator[_Reviewed]:
    paragraphs, floors = snapshot.paragraphs_of(report), FLOORS["conservative"]
    encoded = stored_encoding(snapshot, report, paragraphs, scorer.network)
    content_index = None if report.settings and report.settings.ignore_content_index else snapshot.content_index(report)
    candidates = candidates_for(paragraphs, content_index, scorer.catalog, report.editions)
    for at, paragraph in enumerate(paragraphs):
        # Where a person rejected only one of a disclosure's targets, the disclosure still holds.
        verdicts = sorted((it for it in paragraph.annotations if it.verdict_by == "person"), key=lambda it: it.verdict)
        labels = {it.gri_id: it for it in reversed(verdicts)}
        if not labels:
            continue
        chances = scorer.cited_chances(paragraph, encoded[at : at + 1], candidates[at], report.editions, set(labels))
        for id_, label in labels.items():
            column, vector = chances.ids.index(id_), pooled([encoded.embedded[at]])[0]
            chance, floor = (
                (chances.on_topic, floors.on_topic)
                if label.role == "discusses"
                else (chances.discloses, floors.discloses)
            )
            lead = float(log_odds(chance[0, column]) - log_odds(np.array(floor)))
            yield _Reviewed(report.report_id, paragraph.passage, id_, vector, lead, label.verdict == "accepted")


def _fitted(reviewed: Sequence[_Reviewed]) -> Lessons:
    _, _, ids, vectors, leads, accepted = zip(*reviewed, strict=True)
    return Lessons.fit(ids, np.array(vectors), np.array(leads), accepted)


def _agreements(reviewed: Sequence[_Reviewed]) -> list[Agreement]:
    """Each review is held back in turn, with its group."""
    by_report = len({it.report_id for it in reviewed}) > 1
    groups = [it.report_id if by_report else it.passage for it in reviewed]
    folds = np.unique(groups, return_inverse=True)[1] % _FOLDS
    before = np.array([it.lead for it in reviewed])
    after, accepted = before.copy(), np.array([it.accepted for it in reviewed])
    for fold in set(folds) if folds.any() else ():
        lessons = _fitted([it for it, own in zip(reviewed, folds, strict=True) if own != fold])
        for at in np.flatnonzero(folds == fold).tolist():
            after[at] += lessons.shifts(reviewed[at].vector[None], [reviewed[at].gri_id]).item()
    kinds = {"accepted": accepted, "rejected": ~accepted, "all": np.ones_like(accepted)}
    return [
        Agreement(
            reviews=kind,
            cases=int(chosen.sum()),
            held_back_by="report" if by_report else "paragraph",
            before=round(100 * float(((before >= 0) == accepted)[chosen].mean()), 1),
            after=round(100 * float(((after >= 0) == accepted)[chosen].mean()), 1),
        )
        for kind, chosen in kinds.items()
        if chosen.any()
    ]
