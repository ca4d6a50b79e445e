"""Gives a store's labels their verdicts."""

import logging
import random
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gridx.judging.asking import Question, ask, ask_reasons
from gridx.judging.judge import Judge, require_answers, rules_with, standing
from gridx.judging.prompts import label_prompt, reason_prompt
from gridx.judging.rules import Rules, answer_key
from gridx.progress import Progress
from gridx.records import Annotation, Answer, Record
from gridx.store.database import Database
from gridx.store.records import Filter, Report, StoredParagraph
from gridx.store.snapshot import Snapshot

_log = logging.getLogger(__name__)
# A commit for each answer would cost more than a quick judge's answer. A kill loses at most this much work.
_COMMIT_SECONDS = 2


class Validation(Record):
    """What one run of the judge did, in labels."""

    asked: int = 0
    unreadable: int = 0
    decided_by_confidence: int = 0
    reasons: int = 0


def validate(
    database: Database,
    judge: Judge,
    wanted: Filter,
    *,
    judge_all: bool,
    rejudge: bool = False,
    sample: int | None = None,
    reasons: bool = False,
    progress: Progress,
) -> Validation:
    snapshot, summary = Snapshot(database), Validation()
    reports, rules = snapshot.reports(wanted), rules_with(judge, snapshot.manifest.rules)
    pending: dict[Question, None] = {}
    for report in reports:
        for question in _open_questions(snapshot, report, wanted, judge, rules, judge_all, rejudge):
            if question:
                pending[question] = None
            else:
                summary.decided_by_confidence += 1
    if pending or reasons:
        # Before anything is written, so that a judge that is refused leaves the store as it was.
        require_answers(judge)
    elif not rules.has_say(judge.identity) and summary.decided_by_confidence:
        _log.info("%s", standing(judge, rules))
    database.update_rules(lambda held: rules_with(judge, held))
    database.update_reports({r.report_id: {"judge": judge.identity} for r in reports if r.judge != judge.identity})
    for answer in _stored(database, ask(judge, _drawn(list(pending), sample), progress)):
        summary.asked += 1
        summary.unreadable += answer.p_yes is None
    if summary.unreadable:
        _log.warning("%d replies could not be read. The next run asks about those labels again.", summary.unreadable)
    if reasons:
        unexplained = _drawn(list(dict.fromkeys(_unexplained(Snapshot(database), wanted))), sample)
        summary.reasons = sum(bool(a.rationale) for a in _stored(database, ask_reasons(judge, unexplained, progress)))
    return summary


def _open_questions(
    snapshot: Snapshot, report: Report, wanted: Filter, judge: Judge, rules: Rules, judge_all: bool, rejudge: bool
) -> Iterator[Question | None]:
    """A question for each label that needs this judge's answer, and None for each that its confidence decides."""
    labels, identity = list(_labels(snapshot, report, wanted)), judge.identity
    answers: dict[tuple[str, str], list[Answer]] = defaultdict(list)
    for answer in snapshot.answers({paragraph.passage for paragraph, _ in labels}):
        if answer.p_yes is not None:
            answers[answer.passage, answer.pair].append(answer)
    for paragraph, label in labels:
        by_judge = (label.verdict_by or "").startswith("judge:")
        # Under the same name there may be other weights by now.
        if by_judge and not rejudge and label.verdict_by != f"judge:{judge.name}":
            continue
        if judge_all or rules.asks(identity, label, report.method) or (by_judge and rules.has_say(identity)):
            prompt = label_prompt(paragraph, label, snapshot.catalog)
            if all(answer.key != answer_key(identity, prompt) for answer in answers[paragraph.passage, label.pair]):
                yield Question(paragraph.passage, label.pair, prompt)
        elif not by_judge and label.confidence is not None:
            yield None


def _unexplained(snapshot: Snapshot, wanted: Filter) -> Iterator[Question]:
    for report in snapshot.reports(wanted):
        for paragraph, label in _labels(snapshot, report, wanted):
            if label.verdict != "unchecked" and not label.rationale:
                yield Question(paragraph.passage, label.pair, reason_prompt(paragraph, label, snapshot.catalog))


def _labels(snapshot: Snapshot, report: Report, wanted: Filter) -> Iterator[tuple[StoredParagraph, Annotation]]:
    """Those that no person has decided. A label that its confidence rejected may still be the judge's to save."""
    wanted = replace(wanted, include_rejected=True)
    for paragraph in snapshot.paragraphs_of(report, wanted):
        for label in filter(wanted.matches, paragraph.annotations):
            if label.verdict_by != "person":
                yield paragraph, label


def _drawn(questions: Sequence[Question], sample: int | None) -> Sequence[Question]:
    if sample is None or sample >= len(questions):
        return questions
    return [questions[index] for index in sorted(random.Random(0).sample(range(len(questions)), sample))]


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
