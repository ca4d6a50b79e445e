"""Fills a store and empties it: each command, from its plan to its verdicts."""

import logging
from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gridx.errors import UsageError
from gridx.indexing.cluster import run_on_ray
from gridx.indexing.local import run_locally
from gridx.indexing.planning import Request, plan_indexing, plan_relabelling
from gridx.indexing.storing import Outcome, carry_out
from gridx.indexing.validation import validate
from gridx.judging.judge import Judge, is_available
from gridx.labelling.scorer import Scorer
from gridx.models.embedding import Encoder
from gridx.models.ollama import LlmUnavailableError
from gridx.progress import Progress
from gridx.records import Document
from gridx.store.database import Database
from gridx.store.encodings import Known, known_encodings
from gridx.store.records import Filter, Report
from gridx.store.snapshot import Snapshot

_LATER = "Labels stay unchecked until `gridx validate`."

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Indexer:
    database: Database
    scorer: Scorer
    indexes: str | None
    """The label indexes that the user named, which the store then remembers."""
    device: str
    progress: Progress

    def index(
        self,
        files: Mapping[Path, Mapping[str, Any]],
        request: Request,
        encoder: Encoder,
        ray: str | None,
        judge: Judge | None,
        judge_all: bool,
    ) -> list[Outcome]:
        """`files` gives each file's metadata."""
        if request.content_index and len(files) != 1:
            raise UsageError(f"{request.content_index} can be the index of one report only. Index that one alone.")
        if judge and not is_available(judge, _LATER, asked_anyway=judge_all or request.method == "paper"):
            judge = None
        self.database.create(self.scorer.encoder, self.scorer.probes("1").shape[1], self.indexes)
        # Another process may have made the store first.
        self.database.require_encoder(self.scorer.encoder)
        self._remember_indexes()
        plan = plan_indexing(files, Snapshot(self.database), self.scorer, request)
        results = (
            run_on_ray(plan.to_read, ray, self.database.manifest.indexes, self.device)
            if ray and plan.to_read
            else run_locally(plan.to_read, self.scorer, encoder, self._known, self.progress)
        )
        with closing(results):
            outcomes = carry_out(plan, results, self.database, self.scorer, self.progress)
        if judge:
            self._validate({outcome.report_id for outcome in outcomes}, judge, judge_all)
        return outcomes

    def relabel(self, wanted: Filter, request: Request) -> list[Outcome]:
        plan = plan_relabelling(Snapshot(self.database).reports(wanted), self.scorer, request)
        self._remember_indexes()
        return carry_out(plan, [], self.database, self.scorer, self.progress)

    def _validate(self, report_ids: set[str], judge: Judge, judge_all: bool) -> None:
        if stored := tuple(r.report_id for r in Snapshot(self.database).reports() if r.report_id in report_ids):
            try:
                validate(self.database, judge, Filter(report=stored), judge_all=judge_all, progress=self.progress)
            except LlmUnavailableError as error:
                log.warning("%s %s", error, _LATER)

    def _remember_indexes(self) -> None:
        if self.indexes and self.indexes != self.database.manifest.indexes:
            self.database.set_indexes(self.indexes)

    def _known(self, document: Document) -> Known:
        return known_encodings(Snapshot(self.database), document.paragraphs, self.scorer.network)


def remove(database: Database, names: Iterable[str]) -> list[Report]:
    snapshot = Snapshot(database)
    removed = [snapshot.one(name) for name in names]
    database.remove_reports([report.report_id for report in removed])
    reviewed = [it.report_id for it in snapshot.reviews()] + [it.report_id for it in snapshot.all_corrections()]
    for report in removed:
        if count := reviewed.count(report.report_id):
            log.warning("The %d reviews of %s are kept, and apply again if it is indexed again.", count, report.report)
    return removed
