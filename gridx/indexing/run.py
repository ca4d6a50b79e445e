"""Carries out a plan. This is the one place where reports enter the store."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from gridx.indexing.planning import Plan
from gridx.indexing.stages import DOCUMENT_FACTS, Job, Labelled, label
from gridx.labelling.scorer import Scorer
from gridx.progress import Progress
from gridx.records import Document, Paragraph, Record
from gridx.store.database import Database
from gridx.store.records import Report
from gridx.store.snapshot import Snapshot
from gridx.store.superseding import carry_over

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
    relabelled = (_relabel(job, database, scorer) for job in plan.to_relabel)
    for done, outcome in enumerate(chain(relabelled, (_store(result, plan, database, scorer) for result in read)), 1):
        outcomes.append(outcome)
        progress("Reports", done, total)
    database.tidy()
    if plan.to_read or any(plan.superseded.values()):
        _notice_unplaced(Snapshot(database))
    return sorted(outcomes, key=lambda outcome: (outcome.report, outcome.path))


def _relabel(job: Job, database: Database, scorer: Scorer) -> Outcome:
    """From the report's rows as they are by now, and again if another run replaces them before these are stored."""
    assert job.report.settings
    asked = {name: value for name, value in job.settings if value != getattr(job.report.settings, name)}
    while True:
        snapshot = Snapshot(database)
        report = next((report for report in snapshot.reports() if report.report_id == job.report.report_id), None)
        if report is None:
            return _removed(job.report)
        assert report.settings
        current = replace(job, report=report, settings=report.settings.model_copy(update=asked))
        facts = report.model_dump(include=DOCUMENT_FACTS)
        document = Document(paragraphs=snapshot.parsed(report), content_index=snapshot.content_index(report), **facts)
        result = label(current, document, snapshot.embedded(report), scorer)
        with database.writing():
            if (held := database.held(report.report_id)) and held.generation == report.generation:
                _put(result, database)
                _notice_language(result.report, scorer)
                return _outcome(result.report, status="relabelled")


def _store(result: Labelled | Report, plan: Plan, database: Database, scorer: Scorer) -> Outcome:
    report = result if isinstance(result, Report) else result.report
    was_stored = any(job.report.generation for job in plan.to_read if job.report.report_id == report.report_id)
    with database.writing():
        if was_stored and not database.held(report.report_id):
            return _removed(report)
        if isinstance(result, Report):
            database.put_failure(report)
            return _outcome(report)
        earlier = _carry_over(plan.superseded.get(report.report_id, []), report, result.document.paragraphs, database)
        _put(result, database, earlier)
    _notice_superseded(report, earlier)
    _notice_language(report, scorer)
    return _outcome(report, status="indexed")


def _put(result: Labelled, database: Database, supersedes: Sequence[Report] = ()) -> None:
    document, old_ids = result.document, [old.report_id for old in supersedes]
    rows = document.paragraphs, result.labels, result.embedded, result.readings
    database.put_report(result.report, document.content_index, *rows, old_ids)


def _supersede_by_stored(report: Report, earlier: Sequence[Report], database: Database) -> None:
    with database.writing():
        if held := database.held(report.report_id):
            earlier = _carry_over(earlier, held, Snapshot(database).parsed(held), database)
            database.supersede(held, [old.report_id for old in earlier])
            _notice_superseded(held, earlier)


def _carry_over(
    earlier: Sequence[Report], new: Report, paragraphs: Sequence[Paragraph], database: Database
) -> list[Report]:
    """Returns those of the earlier reports that are still stored at the same path."""
    still = [held for old in earlier if (held := database.held(old.report_id)) and held.path == old.path]
    for old in still:
        carry_over(database, old, new.report_id, paragraphs)
    return still


def _removed(report: Report) -> Outcome:
    return _outcome(report, status="removed", cause=f"{report.report} left the store meanwhile, and stays out of it.")


def _notice_superseded(report: Report, earlier: Sequence[Report]) -> None:
    for old in earlier:
        _log.warning(
            "%s has changed, and supersedes the stored %s. It keeps the metadata and unchanged paragraphs' reviews.",
            report.report,
            old.unique_name,
        )


def _notice_unplaced(snapshot: Snapshot) -> None:
    indexed = {report.report_id for report in snapshot.reports()}
    outdated = [c for c in snapshot.all_corrections() if c.outdated and c.report_id in indexed]
    if count := len(snapshot.unplaced_reviews()) + len(outdated):
        _log.warning("%d reviews fit no paragraph any more. See `gridx review list --unplaced`.", count)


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
