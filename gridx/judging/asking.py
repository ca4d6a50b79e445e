"""Puts questions to a judge."""

import logging
import math
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from gridx.concurrency import map_ahead
from gridx.errors import UsageError
from gridx.judging.judge import Judge, require_answers
from gridx.judging.rules import answer_key
from gridx.models.ollama import PromptTooLongError
from gridx.progress import Progress, silent
from gridx.records import Answer
from gridx.sentences import sentences_of

# The estimate rests on this many answers after the first, which also pays for reading the instructions.
_TIMED_ANSWERS = 4
_LONG_SECONDS = 60


class Question(NamedTuple):
    passage: str
    pair: str
    prompt: str


def ask(judge: Judge, questions: Sequence[Question], progress: Progress = silent) -> Iterator[Answer]:
    """P(Yes) for each question, in order. Raises LlmUnavailableError if the judge goes away."""
    return _answers(judge, questions, "p_yes", judge.p_yes, partial(progress, "Judging"))


def ask_reasons(judge: Judge, questions: Sequence[Question], progress: Progress = silent) -> Iterator[Answer]:
    """A sentence for each question, in order."""
    if not (reply := getattr(judge, "reply", None)):
        raise UsageError(f"{judge.name} cannot give reasons. Give it a method reply(prompt) that returns text.")

    def first_sentence(prompt: str) -> str | None:
        return next(iter(sentences_of(reply(prompt))), None)

    return _answers(judge, questions, "rationale", first_sentence, partial(progress, "Giving reasons"))


def _answers(
    judge: Judge,
    questions: Sequence[Question],
    field: str,
    call: Callable[[str], Any],
    progress: Callable[[int, int], None],
) -> Iterator[Answer]:
    if not questions:
        return
    require_answers(judge)
    identity = judge.identity

    def answer(question: Question) -> Answer:
        try:
            value, problem = call(question.prompt), "the judge's reply could not be read"
        except PromptTooLongError:
            value, problem = None, "too long for the judge's context"
        return Answer(
            key=answer_key(identity, question.prompt),
            passage=question.passage,
            pair=question.pair,
            model=judge.name,
            judge=identity,
            **{"p_yes": None, field: value},
            problem=problem if value is None else None,
        )

    progress(0, len(questions))
    for done, result in enumerate(map_ahead(answer, questions, judge.concurrency), start=1):
        if done == 1:
            start = time.monotonic()
        elif done == 1 + _TIMED_ANSWERS:
            _announce(len(questions) - done, (time.monotonic() - start) / _TIMED_ANSWERS)
        progress(done, len(questions))
        yield result


def _announce(questions: int, seconds_each: float) -> None:
    if (seconds := questions * seconds_each) >= _LONG_SECONDS:
        hours, minutes = divmod(math.ceil(seconds / 60), 60)
        duration = f"{hours} h {minutes} min" if hours else f"{minutes} min"
        logging.getLogger(__name__).info("%d more calls will take about %s. Ctrl-C stops them.", questions, duration)
