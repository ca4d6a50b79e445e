"""The claims of stored reports."""

import logging
from collections.abc import Iterator, Sequence
from typing import Any

from gridx.api.base import StoreBase
from gridx.api.claims import ClaimExtractor
from gridx.claims.extraction import Extractor, claims_in
from gridx.progress import Progress, silent
from gridx.store.records import Report, StoredParagraph

log = logging.getLogger(__name__)


class Claiming(StoreBase):
    def extract_claims(
        self, extractor: ClaimExtractor | None = None, *, progress: Progress = silent, **filters: Any
    ) -> Iterator[StoredParagraph]:
        """Store the claims of the paragraphs that pass the filters, then give the paragraphs that have any.

        The work is done by the time this returns. It is saved as it goes, and what the same extractor has done
        before is not repeated; another extractor's claims are replaced. Tables make no claims.
        """
        wanted, snapshot = self._filter(**filters), self._snapshot()
        reports = snapshot.reports(wanted)
        engine = (extractor or ClaimExtractor(device=self._device))._extractor
        for report in reports:
            pending = [p for p in snapshot.paragraphs_of(report, wanted) if p.claims_by != engine.name]
            if pending and not report.is_english:
                log.warning("%s is not in English, so its claims are unreliable.", report.report)
            self._store_claims(report, pending, engine, progress)
        return (paragraph for paragraph in self._snapshot().paragraphs(wanted) if paragraph.claims)

    def _store_claims(
        self, report: Report, pending: Sequence[StoredParagraph], engine: Extractor, progress: Progress
    ) -> None:
        unanswered = 0
        for start in range(0, len(pending), engine.texts_per_save):
            progress(f"Claims of {report.report}", start, len(pending))
            chunk = pending[start : start + engine.texts_per_save]
            found = claims_in(["" if p.kind == "table" else p.text for p in chunk], engine, silent)
            done = {p.passage: claims for p, claims in zip(chunk, found, strict=True) if claims is not None}
            self._db.add_claims(report.report_id, engine.name, done)
            unanswered += found.count(None)
        progress(f"Claims of {report.report}", len(pending), len(pending))
        if unanswered:
            log.warning("%s: %d paragraphs got an unreadable reply, and stay to be done.", report.report, unanswered)
