"""Has the judge answer for a store's triples."""

import logging
import random
import time
from collections.abc import Iterator, Sequence

from gridx.judging.judge import Judge
from gridx.judging.questions import Question, ask, question_about
from gridx.judging.verdicts import confidence_decides
from gridx.models.embedding import with_heading
from gridx.progress import Progress
from gridx.records import Answer, Record
from gridx.store.database import Database
from gridx.store.records import Filter, Report
from gridx.store.snapshot import Snapshot
from gridx.taxonomy.catalog import Catalog

# A commit for each answer would cost more than a quick judge's answer. A kill loses at most this much work.
_COMMIT_SECONDS = 2


class Validation(Record):
    """What one run of the judge did, in triples."""

    asked: int = 0
    unreadable: int = 0
    decided_by_confidence: int = 0
    reasons: int = 0


def validate(
    database: Database,
    catalog: Catalog,
    judge: Judge,
    wanted: Filter,
    *,
    judge_all: bool,
    rejudge: bool,
    sample: int | None,
    progress: Progress,
    reasons: bool = False,
) -> Validation:
    snapshot, summary = Snapshot(database), Validation()
    database.set_threshold(judge.identity, judge.threshold)
    questions: dict[tuple[str, str], Question] = {}
    for report in snapshot.reports(wanted):
        for question, decided in _open_questions(snapshot, report, catalog, wanted, rejudge):
            if decided and not judge_all:
                summary.decided_by_confidence += 1
            else:
                questions[question.passage, question.pair] = question
    pending = list(questions.values())
    if rejudge:
        pending = _reuse_answers(database, snapshot, judge, pending)
    if sample is not None and sample < len(pending):
        pending = [pending[i] for i in sorted(random.Random(0).sample(range(len(pending)), sample))]
    for answer in _stored(database, ask(judge, pending, progress)):
        summary.asked += 1
        summary.unreadable += answer.p_yes is None
    if summary.unreadable:
        logging.getLogger(__name__).warning(
            "%d replies could not be read; those triples stay unchecked.", summary.unreadable
        )
    return summary


def _open_questions(
    snapshot: Snapshot, report: Report, catalog: Catalog, wanted: Filter, rejudge: bool
) -> Iterator[tuple[Question, bool]]:
    """Each triple to consider, and whether its confidence already decides it."""
    for paragraph in snapshot.paragraphs_of(report, wanted):
        text = with_heading(paragraph.text, paragraph.heading)
        for annotation in filter(wanted.matches, paragraph.annotations):
            unchecked = annotation.verdict == "unchecked"
            if unchecked or (rejudge and annotation.verdict_by != "person"):
                decided = unchecked and confidence_decides(annotation.confidence, report.method)
                yield question_about(paragraph.passage, text, annotation, catalog), decided


def _reuse_answers(
    database: Database, snapshot: Snapshot, judge: Judge, questions: Sequence[Question]
) -> list[Question]:
    """Make this judge's earlier answers count again, and return the questions that it has not seen."""
    answers = [answer for answer in snapshot.answers(q.passage for q in questions) if answer.p_yes is not None]
    by_key, counting = {a.key: a for a in answers}, {(a.passage, a.pair): a.key for a in answers}
    keyed = [(question.key(judge.identity), question) for question in questions]
    database.add_answers(
        [by_key[key] for key, q in keyed if key in by_key and counting.get((q.passage, q.pair)) != key]
    )
    return [question for key, question in keyed if key not in by_key]


def _stored(database: Database, answers: Iterator[Answer]) -> Iterator[Answer]:
    waiting: list[Answer] = []
    committed = time.monotonic() - _COMMIT_SECONDS
    try:
        for answer in answers:
            waiting.append(answer)
            if time.monotonic() - committed >= _COMMIT_SECONDS:
                database.add_answers(waiting)
                waiting, committed = [], time.monotonic()
            yield answer
    finally:
        database.add_answers(waiting)
