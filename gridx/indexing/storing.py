"""Carries out a plan. This is the one place where reports enter the store."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from gridx.indexing.corrected_files import hand_over
from gridx.indexing.inferred_metadata import infer_metadata
from gridx.indexing.planning import Plan
from gridx.indexing.stages import DOCUMENT_FACTS, Job, Labelled, label
from gridx.labelling.scorer import Scorer
from gridx.progress import Progress
from gridx.records import Document, Record
from gridx.store.database import Database
from gridx.store.encodings import stored_encoding
from gridx.store.records import Report
from gridx.store.snapshot import Snapshot

_log = logging.getLogger(__name__)


class Outcome(Record):
    """What became of one file."""

    report: str
    report_id: str
    path: str
    status: str
    """indexed, relabelled, unchanged, duplicate, or removed (by someone else, meanwhile). Any other word says why it
    failed."""
    cause: str | None = None
    pages: int = 0
    paragraphs: int = 0
    index_status: str | None = None

    @property
    def failed(self) -> bool:
        return self.status not in ("indexed", "relabelled", "unchanged", "duplicate", "removed")


def carry_out(
    plan: Plan, read: Iterable[Labelled | Report], database: Database, scorer: Scorer, progress: Progress
) -> list[Outcome]:
    """`read` yields the results of `plan.to_read`."""
    database.update_reports(plan.attributes)
    for report in chain(plan.unchanged, (job.report for job in plan.to_relabel)):
        if earlier := plan.superseded.get(report.report_id):
            _supersede_by_stored(report, earlier, database)
    outcomes = [_outcome(report) for report in plan.unopened]
    outcomes += [_outcome(report, status="unchanged") for report in plan.unchanged]
    outcomes += [_outcome(c, status="duplicate", cause=f"{c.path} is a copy of {of.path}.") for c, of in plan.copies]
    total = len(plan.to_relabel) + len(plan.to_read)
    progress("Reports", 0, total)
    stored = (_store(result, plan, database, scorer) for result in read)
    for done, outcome in enumerate(chain(_relabel_all(plan.to_relabel, database, scorer), stored), start=1):
        outcomes.append(outcome)
        progress("Reports", done, total)
    database.tidy()
    if plan.to_read or any(plan.superseded.values()):
        _notice_unplaced(Snapshot(database))
    return sorted(outcomes, key=lambda outcome: (outcome.report, outcome.path))


def _relabel_all(jobs: Sequence[Job], database: Database, scorer: Scorer) -> Iterator[Outcome]:
    snapshot = Snapshot(database)
    for job in jobs:
        while not (outcome := _relabel(job, snapshot, database, scorer)):
            snapshot = Snapshot(database)
        yield outcome


def _relabel(job: Job, snapshot: Snapshot, database: Database, scorer: Scorer) -> Outcome | None:
    """None if another run has replaced the snapshot's rows, whose work must then be built on."""
    report = next((report for report in snapshot.reports() if report.report_id == job.report.report_id), None)
    if report is None:
        return _removed(job.report)
    assert report.settings and job.report.settings
    asked = {name: value for name, value in job.settings if value != getattr(job.report.settings, name)}
    facts = report.model_dump(include=DOCUMENT_FACTS)
    document = Document(paragraphs=snapshot.parsed(report), content_index=snapshot.content_index(report), **facts)
    # The cover is not stored, so what was inferred from it stays.
    job = replace(job, report=_with_inferred(report, document), settings=report.settings.model_copy(update=asked))
    result = label(job, document, stored_encoding(snapshot, report, document.paragraphs, scorer.network), scorer)
    with database.writing():
        held = database.held(report.report_id)
        if not held or held.generation != report.generation:
            return None
        _put(result, database)
    _notice_language(result.report, scorer)
    return _outcome(result.report, status="relabelled")


def _store(result: Labelled | Report, plan: Plan, database: Database, scorer: Scorer) -> Outcome:
    report = result if isinstance(result, Report) else result.report
    was_stored = any(job.report.generation for job in plan.to_read if job.report.report_id == report.report_id)
    if isinstance(result, Labelled):
        afresh = report.model_copy(update=dict.fromkeys(report.inferred) | {"inferred": []})
        result = replace(result, report=_with_inferred(afresh, result.document))
    with database.writing():
        if was_stored and not database.held(report.report_id):
            return _removed(report)
        if isinstance(result, Report):
            database.put_failure(report)
            return _outcome(report)
        earlier = plan.superseded.get(report.report_id, [])
        _put(result, database, hand_over(earlier, report, result.document.paragraphs, database))
    _notice_language(report, scorer)
    return _outcome(report, status="indexed")


def _with_inferred(report: Report, document: Document) -> Report:
    if report.company and report.year:
        return report
    found = {name: value for name, value in infer_metadata(document).items() if getattr(report, name) is None}
    return report.model_copy(update=found | {"inferred": [*report.inferred, *found]})


def _put(result: Labelled, database: Database, supersedes: Sequence[str] = ()) -> None:
    rows = result.document.paragraphs, result.labels, result.embedded, result.readings
    database.put_report(result.report, result.document.content_index, *rows, supersedes)


def _supersede_by_stored(report: Report, earlier: Sequence[Report], database: Database) -> None:
    with database.writing():
        held = database.held(report.report_id)
        if held and (corrected := hand_over(earlier, held, Snapshot(database).parsed(held), database)):
            database.supersede(held, corrected)


def _removed(report: Report) -> Outcome:
    return _outcome(report, status="removed", cause=f"{report.report} left the store meanwhile, and stays out of it.")


def _notice_unplaced(snapshot: Snapshot) -> None:
    indexed = {report.report_id for report in snapshot.reports()}
    outdated = [c for c in snapshot.all_corrections() if c.outdated and c.report_id in indexed]
    if count := len(snapshot.unplaced_reviews()) + len(outdated):
        _log.warning("%d reviews fit no paragraph any more. See `gridx review list --unplaced`.", count)


def _notice_language(report: Report, scorer: Scorer) -> None:
    if scorer.language and report.language not in (None, scorer.language):
        _log.warning(
            "%s is in another language (%s) than the labeller's, so its labels will be poor. "
            "For reports in several languages, make one store of them all with --indexes multilingual.",
            report.report,
            report.language,
        )


def _outcome(report: Report, **changes: str) -> Outcome:
    return Outcome.model_validate(report.model_dump() | changes)
