"""The methods of `Store` that fill it."""

import logging
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from gridx.analysis.metadata import checked_metadata, metadata_for, read_metadata
from gridx.api.arguments import check_choices, several
from gridx.api.base import StoreBase
from gridx.errors import UsageError
from gridx.indexing.cluster import run_on_ray
from gridx.indexing.files import pdf_files
from gridx.indexing.local import run_locally
from gridx.indexing.planning import Request, plan_indexing, plan_relabelling
from gridx.indexing.run import Outcome, carry_out
from gridx.indexing.validation import Validation, validate
from gridx.judging.judge import Judge, OllamaJudge, is_available
from gridx.models.ollama import LlmUnavailableError
from gridx.progress import Progress, silent
from gridx.records import Document, Method, Policy
from gridx.store.encodings import Known, known_encodings
from gridx.store.records import Report

_LATER = "Labels stay unchecked until `gridx validate`."


class Indexing(StoreBase):
    def index(
        self,
        paths: str | Path | Iterable[str | Path],
        *,
        judge: Judge | None = None,
        judge_all: bool = False,
        method: Method | None = None,
        policy: Policy | None = None,
        content_index: str | Path | None = None,
        ignore_content_index: bool = False,
        ocr: bool = False,
        metadata: str | Path | None = None,
        company: str | None = None,
        year: int | None = None,
        sector: str | None = None,
        timeout: float | None = None,
        ray: str | None = None,
        progress: Progress = silent,
    ) -> list[Outcome]:
        """Read, label and store PDFs or folders of them, redoing only what is stale, and make the store if needed.

        A file that cannot be read is reported in its outcome and does not stop the others. Without a `judge`, or
        when it cannot be reached, labels stay unchecked. A report keeps its method, policy, OCR and separate
        content index until others are named.
        """
        check_choices(method, policy)
        files = _with_metadata(pdf_files(several(paths)), metadata, company=company, year=year, sector=sector)
        if content_index and len(files) != 1:
            raise UsageError(f"{content_index} can be the content index of one report only. Index that one alone.")
        if judge and not is_available(judge, _LATER, asked_anyway=judge_all or method == "paper"):
            judge = None
        if method == "paper" and not (self._db.exists or self._own_encoder):
            self._scorer = self._scorer.for_paper
        scorer, encoder = self._scorer, self._encoder
        self._db.create(scorer.encoder, scorer.probes("1").shape[1], self._indexes)
        self._remember_indexes()
        source = Path(content_index).resolve() if content_index else None
        request = Request(method, policy, ignore_content_index, ocr, source, timeout)
        plan = plan_indexing(files, self._snapshot(), scorer, request)
        results = (
            run_on_ray(plan.to_read, ray, self._db.manifest.indexes, self._device)
            if ray and plan.to_read
            else run_locally(plan.to_read, scorer, encoder, self._known_encodings, progress)
        )
        with closing(results):
            outcomes = carry_out(plan, results, self._db, scorer, progress)
        stored = {report.report_id for report in self._snapshot().reports()} & {o.report_id for o in outcomes}
        if judge and stored:
            try:
                self.validate(judge, judge_all=judge_all, report=stored, progress=progress)
            except LlmUnavailableError as error:
                logging.getLogger(__name__).warning("%s %s", error, _LATER)
        return outcomes

    def relabel(
        self,
        *,
        method: Method | None = None,
        policy: Policy | None = None,
        ignore_content_index: bool | None = None,
        report: str | Iterable[str] | None = None,
        progress: Progress = silent,
    ) -> list[Outcome]:
        """Label again from the stored vectors. Verdicts and reviews carry over; what is not named stays as it was."""
        check_choices(method, policy)
        reports = self._snapshot().reports(self._filter(report=report))
        plan = plan_relabelling(reports, self._scorer, Request(method, policy, ignore_content_index))
        self._remember_indexes()
        return carry_out(plan, [], self._db, self._scorer, progress)

    def validate(
        self,
        judge: Judge | None = None,
        *,
        judge_all: bool = False,
        rejudge: bool = False,
        sample: int | None = None,
        reasons: bool = False,
        progress: Progress = silent,
        **filters: Any,
    ) -> Validation:
        """Give every label a verdict: by its confidence, or where that is in doubt by the judge (`OllamaJudge()`).

        `judge_all` includes those whose confidence already decides, and `rejudge` those that another model
        answered. `sample` asks about that many, drawn with a fixed seed. `reasons` has the judge write a sentence on
        each verdict. Answers are stored as they come.
        """
        return validate(
            self._db,
            judge or OllamaJudge(),
            self._filter(**filters),
            judge_all=judge_all,
            rejudge=rejudge,
            sample=sample,
            reasons=reasons,
            progress=progress,
        )

    def remove(self, reports: str | Iterable[str]) -> list[Report]:
        """Take reports out of the store and return them. If one of the names is wrong, none is removed."""
        snapshot = self._snapshot()
        removed = [snapshot.one(str(name)) for name in several(reports)]
        self._db.remove_reports([report.report_id for report in removed])
        decisions = [*snapshot.reviews(), *snapshot.all_corrections()]
        for report in removed:
            if count := sum(decision.report_id == report.report_id for decision in decisions):
                logging.getLogger(__name__).warning(
                    "The %d reviews of %s are kept, and apply again if the same file is indexed.", count, report.report
                )
        return removed

    def _remember_indexes(self) -> None:
        if self._indexes and self._indexes != self._db.manifest.indexes:
            self._db.set_indexes(self._indexes)

    def _known_encodings(self, document: Document) -> Known:
        return known_encodings(self._snapshot(), document.paragraphs, self._scorer.network)


def _with_metadata(files: list[Path], table: str | Path | None, **given: Any) -> dict[Path, dict[str, Any]]:
    listed = read_metadata(Path(table)) if table else {}
    for_all = {field: value for field, value in checked_metadata(given).items() if value is not None}
    found = {path: metadata_for(listed, path) for path in files}
    if table and (missing := [path.name for path, details in found.items() if not details]):
        logging.getLogger(__name__).warning("%s has no row for %s.", table, ", ".join(missing))
    return {path: for_all | dict(details) for path, details in found.items()}
