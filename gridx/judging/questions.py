"""Puts questions to a judge."""

import logging
import math
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridx.concurrency import map_ahead
from gridx.fingerprints import fingerprint
from gridx.judging.judge import Judge
from gridx.models.ollama import LlmUnavailableError, PromptTooLongError
from gridx.models.prompts import render
from gridx.progress import Progress, silent
from gridx.records import Annotation, Answer
from gridx.taxonomy.catalog import Catalog

_log = logging.getLogger(__name__)
# The estimate rests on this many answers after the first, which also pays for loading the model.
_TIMED_ANSWERS = 4
_LONG_SECONDS = 60


class Question(NamedTuple):
    passage: str
    pair: str
    prompt: str

    def key(self, judge: str) -> str:
        return fingerprint(judge, self.prompt)


def prompt_for(text: str, disclosure_id: str | None, sdg_code: str | None, catalog: Catalog) -> str:
    """Instructions, then the text, then the codes: the server reuses the work on a shared beginning."""
    sdg = catalog.sdgs[sdg_code] if sdg_code else None
    return render(
        "judge",
        passage=text,
        disclosure=catalog.disclosures[disclosure_id] if disclosure_id else None,
        sdg=sdg,
        goal=sdg and catalog.sdgs[str(sdg.goal)],
    )


def question_about(passage: str, text: str, annotation: Annotation, catalog: Catalog) -> Question:
    return Question(passage, annotation.pair, prompt_for(text, annotation.gri_id, annotation.sdg_target, catalog))


def is_available(judge: Judge, then: str) -> bool:
    """Whether the judge can be used. If not, one notice says how to fix that, and `then` what happens meanwhile."""
    try:
        return bool(judge.identity)
    except LlmUnavailableError as error:
        _log.warning("%s %s", error, then)
        return False


def ask(judge: Judge, questions: Sequence[Question], progress: Progress = silent) -> Iterator[Answer]:
    """An answer for each question, in order. Raises LlmUnavailableError if the judge goes away."""
    identity = judge.identity

    def answer(question: Question) -> Answer:
        try:
            p_yes, problem = judge.p_yes(question.prompt), "the judge's reply could not be read"
        except PromptTooLongError:
            p_yes, problem = None, "too long for the judge's context"
        return Answer(
            key=question.key(identity),
            passage=question.passage,
            pair=question.pair,
            model=judge.name,
            judge=identity,
            p_yes=p_yes,
            problem=problem if p_yes is None else None,
        )

    progress("Judging", 0, len(questions))
    for done, result in enumerate(map_ahead(answer, questions, judge.concurrency), start=1):
        if done == 1:
            start = time.monotonic()
        elif done == 1 + _TIMED_ANSWERS:
            _announce(len(questions) - done, (time.monotonic() - start) / _TIMED_ANSWERS)
        progress("Judging", done, len(questions))
        yield result


def _announce(questions: int, seconds_each: float) -> None:
    if (seconds := questions * seconds_each) >= _LONG_SECONDS:
        hours, minutes = divmod(math.ceil(seconds / 60), 60)
        duration = f"{hours} h {minutes} min" if hours else f"{minutes} min"
        _log.info("Judging %d more triples will take about %s. Ctrl-C stops it.", questions, duration)
