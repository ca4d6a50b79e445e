"""Carries out a plan. This is the one place where reports enter the store."""

import logging
from collections.abc import Iterable, Iterator
from itertools import chain

from gridx.indexing.planning import Plan
from gridx.indexing.stages import DOCUMENT_FACTS, Job, Labelled, label
from gridx.labelling.scorer import Scorer
from gridx.progress import Progress
from gridx.records import Document, Record
from gridx.store.database import Database
from gridx.store.records import Report
from gridx.store.snapshot import Snapshot

_log = logging.getLogger(__name__)


class Outcome(Record):
    """What became of one file."""

    report: str
    report_id: str
    path: str
    status: str
    """indexed, relabelled, unchanged or duplicate; any other word says why it failed."""
    cause: str | None = None
    pages: int = 0
    paragraphs: int = 0
    index_status: str | None = None

    @property
    def failed(self) -> bool:
        return self.status not in ("indexed", "relabelled", "unchanged", "duplicate")


def carry_out(
    plan: Plan, read: Iterable[Labelled | Report], database: Database, scorer: Scorer, progress: Progress
) -> list[Outcome]:
    """`read` yields the results of `plan.to_read`."""
    database.update_reports(plan.attributes)
    outcomes = [_outcome(report) for report in plan.unopened]
    outcomes += [_outcome(report, status="unchanged") for report in plan.unchanged]
    outcomes += [_outcome(c, status="duplicate", cause=f"{c.path} is a copy of {of.path}.") for c, of in plan.copies]
    total = len(plan.to_relabel) + len(plan.to_read)
    progress("Reports", 0, total)
    for done, result in enumerate(chain(_relabelled(plan.to_relabel, database, scorer), read), start=1):
        if isinstance(result, Report):
            database.put_failure(result)
            outcomes.append(_outcome(result))
        else:
            document = result.document
            database.put_report(
                result.report,
                document.content_index,
                document.paragraphs,
                result.labels,
                result.embedded,
                result.readings,
            )
            outcomes.append(_outcome(result.report, status="relabelled" if done <= len(plan.to_relabel) else "indexed"))
            _notice_language(result.report, scorer)
        progress("Reports", done, total)
    database.tidy()
    if plan.to_read and (unplaced := Snapshot(database).unplaced_reviews()):
        _log.warning("%d reviews fit no paragraph any more. See `gridx review list --unplaced`.", len(unplaced))
    return sorted(outcomes, key=lambda outcome: (outcome.report, outcome.path))


def _relabelled(jobs: Iterable[Job], database: Database, scorer: Scorer) -> Iterator[Labelled]:
    snapshot = Snapshot(database)
    current = {report.report_id: report for report in snapshot.reports()}
    for job in jobs:
        if report := current.get(job.report.report_id):
            facts = report.model_dump(include=DOCUMENT_FACTS)
            document = Document(
                paragraphs=snapshot.parsed(report), content_index=snapshot.content_index(report), **facts
            )
            yield label(job, document, snapshot.embedded(report), scorer)


def _notice_language(report: Report, scorer: Scorer) -> None:
    if scorer.language and report.language not in (None, scorer.language):
        _log.warning(
            "%s is in another language (%s) than the encoder's, so its labels will be poor. "
            "Index it into a store of its own with --indexes multilingual.",
            report.report,
            report.language,
        )


def _outcome(report: Report, **changes: str) -> Outcome:
    return Outcome.model_validate(report.model_dump() | changes)
