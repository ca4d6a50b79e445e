"""The claims of a store's paragraphs, saved as they are found."""

import logging
from collections.abc import Sequence

from gridx.claims.extraction import Extractor, claims_in
from gridx.progress import Progress, silent
from gridx.store.database import Database
from gridx.store.records import Filter, Report, StoredParagraph
from gridx.store.snapshot import Snapshot

# In place of an extractor's name, so that a paragraph is read after all once it gains a label.
_SKIPPED = "skipped"

log = logging.getLogger(__name__)


def store_claims(database: Database, wanted: Filter, extractor: Extractor, progress: Progress) -> None:
    snapshot = Snapshot(database)
    for report in snapshot.reports(wanted):
        pending = [it for it in snapshot.paragraphs_of(report, wanted) if it.claims_by != extractor.name]
        if skipped := [it.passage for it in pending if not _may_claim(it) and it.claims_by != _SKIPPED]:
            database.add_claims(report.report_id, _SKIPPED, dict.fromkeys(skipped, ()))
        if read := list(filter(_may_claim, pending)):
            _extract(database, report, read, extractor, progress)


def _may_claim(paragraph: StoredParagraph) -> bool:
    """Tables make no claims, nor does text that the labeller finds on no topic."""
    return paragraph.kind != "table" and bool(paragraph.annotations or paragraph.goals)


def _extract(
    database: Database, report: Report, paragraphs: Sequence[StoredParagraph], extractor: Extractor, progress: Progress
) -> None:
    if not report.is_english:
        log.warning("%s is not in English, so its claims are unreliable.", report.report)
    task, unanswered = f"Claims of {report.report}", 0
    for start in range(0, len(paragraphs), extractor.texts_per_save):
        progress(task, start, len(paragraphs))
        chunk = paragraphs[start : start + extractor.texts_per_save]
        found = claims_in([paragraph.text for paragraph in chunk], extractor, silent)
        done = {it.passage: claims for it, claims in zip(chunk, found, strict=True) if claims is not None}
        database.add_claims(report.report_id, extractor.name, done)
        unanswered += found.count(None)
    progress(task, len(paragraphs), len(paragraphs))
    if unanswered:
        log.warning("%s: %d paragraphs got an unreadable reply, and stay to be done.", report.report, unanswered)
