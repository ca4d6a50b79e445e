"""Verdicts for labels that are in no store."""

import logging
from collections import defaultdict
from collections.abc import Mapping

from gridx.judging.asking import Question, ask, ask_reasons
from gridx.judging.judge import Judge, is_available, rules_with, standing
from gridx.judging.prompts import label_prompt, reason_prompt
from gridx.judging.rules import Rules
from gridx.models.ollama import LlmUnavailableError
from gridx.progress import Progress
from gridx.records import Annotation, Answer, Labels, Method, Paragraph
from gridx.taxonomy.catalog import Catalog

_MEANWHILE = "Labels stay unchecked; --no-validate skips this."


class TextValidator:
    """Without a judge, or with one that cannot be used, labels stay unchecked."""

    def __init__(self, judge: Judge | None, method: Method, *, judge_all: bool = False) -> None:
        asked_anyway = judge_all or method == "paper"
        self._judge = judge if judge and is_available(judge, _MEANWHILE, asked_anyway=asked_anyway) else None
        self._method, self._judge_all = method, judge_all
        self._rules = rules_with(self._judge) if self._judge else Rules()
        self._identity = self._judge.identity if self._judge else None
        if self._judge and not (asked_anyway or self._rules.has_say(self._judge.identity)):
            logging.getLogger(__name__).info("%s", standing(self._judge, self._rules))

    def add_verdicts(self, labels: Mapping[str, Labels], catalog: Catalog, reasons: bool, progress: Progress) -> None:
        """Give the labels of each text their verdicts, in place."""
        paragraphs = {text: Paragraph(text=text, pdf_page=1) for text in labels}
        answers: dict[str, list[Answer]] = defaultdict(list)

        def judged(text: str) -> list[Annotation]:
            return self._rules.judged(
                paragraphs[text],
                labels[text].annotations,
                answers[text],
                method=self._method,
                judge=self._identity,
                catalog=lambda: catalog,
            )

        if judge := self._judge:
            questions = [
                Question(text, label.pair, label_prompt(paragraphs[text], label, catalog))
                for text in labels
                for label in labels[text].annotations
                if self._judge_all or self._rules.asks(judge.identity, label, self._method)
            ]
            try:
                for answer in ask(judge, questions, progress):
                    answers[answer.passage].append(answer)
                if reasons:
                    questions = [
                        Question(text, label.pair, reason_prompt(paragraphs[text], label, catalog))
                        for text in labels
                        for label in judged(text)
                        if label.verdict != "unchecked"
                    ]
                    for answer in ask_reasons(judge, questions, progress):
                        answers[answer.passage].append(answer)
            except LlmUnavailableError as error:
                logging.getLogger(__name__).warning("%s", error)
        for text, result in labels.items():
            result.annotations = judged(text)
