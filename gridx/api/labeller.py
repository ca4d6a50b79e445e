"""Labels texts, with no store."""

import logging
from collections.abc import Iterable, Sequence
from pathlib import Path

from gridx.api.arguments import check_choices, several
from gridx.errors import UsageError
from gridx.judging.judge import Judge
from gridx.judging.questions import ask, is_available, question_about
from gridx.judging.verdicts import confidence_decides, with_verdict
from gridx.labelling.explanation import Explanation
from gridx.labelling.scorer import Scorer
from gridx.models.embedding import Encoder, embed
from gridx.models.encoder import encoder_for
from gridx.models.ollama import LlmUnavailableError
from gridx.progress import Progress, silent
from gridx.records import Annotation, Answer, ContentIndex, IndexEntry, Labels, Method, Policy, Record

_MEANWHILE = "Triples stay unchecked; --no-validate skips this."


class _Text(Record):
    text: str


class LabelledText(Labels, _Text):
    explanations: list[Explanation] = []
    """One for each annotation, when they were asked for."""


class Labeller:
    """Labels paragraphs with GRI disclosures and SDG targets. Keep one: it holds the loaded encoder.

    `indexes` is "english", "multilingual" or a folder that `Taxonomy.build` made. Without a `judge`, or when it
    cannot be reached, triples stay unchecked; `judge_all` asks it even where the confidence already decides.
    """

    def __init__(
        self,
        indexes: str | Path | None = None,
        *,
        method: Method = "default",
        policy: Policy = "conservative",
        judge: Judge | None = None,
        judge_all: bool = False,
        encoder: Encoder | None = None,
        device: str = "auto",
    ) -> None:
        check_choices(method, policy)
        self._method, self._policy, self._judge_all = method, policy, judge_all
        self._judge = judge if judge and is_available(judge, _MEANWHILE) else None
        self._scorer = Scorer.load(indexes, device)
        self._encoder = encoder_for(self._scorer.encoder, encoder, device)

    def label(
        self,
        texts: str | Iterable[str],
        *,
        gri: str | Iterable[str] | None = None,
        min_confidence: float | None = None,
        include_rejected: bool = True,
        explain: bool = False,
        progress: Progress = silent,
    ) -> list[LabelledText]:
        """One result for each text, in order. `gri` gives the candidates, as a content index would."""
        texts = several(texts)
        if min_confidence and (self._method == "paper" or not self._scorer.calibrated):
            raise UsageError("Only the default method with calibrated indexes has a confidence to filter on.")
        labels = self._labels(list(dict.fromkeys(text for text in texts if text.strip())), several(gri), progress)
        for result in labels.values():
            result.annotations = [annotation for annotation in result.annotations if annotation.reaches(min_confidence)]
        self._add_verdicts(labels, progress)
        results = []
        for text in texts:
            found = labels.get(text) or Labels(goals=[], disclosures=[], annotations=[])
            result = LabelledText(text=text, **found.model_dump())
            result.annotations = [a for a in result.annotations if include_rejected or a.verdict != "rejected"]
            if explain:
                result.explanations = [
                    self._scorer.explain(text, a, self._encoder, self._method) for a in result.annotations
                ]
            results.append(result)
        return results

    def _labels(self, texts: Sequence[str], codes: Sequence[str], progress: Progress) -> dict[str, Labels]:
        catalog = self._scorer.catalog
        cited = [disclosure for code in codes for disclosure in catalog.find(str(code))]
        entries = [IndexEntry(code=disclosure.code, edition=disclosure.edition) for disclosure in cited]
        labels = self._scorer.label(
            texts,
            embed(self._encoder, texts, progress),
            candidates=[{disclosure.id: disclosure.code for disclosure in cited}] * len(texts),
            editions=catalog.editions(ContentIndex(pdf_pages=[], entries=entries)),
            method=self._method,
            policy=self._policy,
        )
        return dict(zip(texts, labels, strict=True))

    def _add_verdicts(self, labels: dict[str, Labels], progress: Progress) -> None:
        answers: dict[tuple[str, str], Answer] = {}
        thresholds = {}
        if self._judge:
            thresholds = {self._judge.identity: self._judge.threshold}
            triples = [(text, a) for text in labels for a in labels[text].annotations if self._needs_judge(a)]
            questions = [question_about(text, text, annotation, self._scorer.catalog) for text, annotation in triples]
            try:
                for answer in ask(self._judge, questions, progress):
                    answers[answer.passage, answer.pair] = answer
            except LlmUnavailableError as error:
                logging.getLogger(__name__).warning("%s %s", error, _MEANWHILE)
        for text, result in labels.items():
            result.annotations = [
                with_verdict(a, answers.get((text, a.pair)), thresholds, self._method) for a in result.annotations
            ]

    def _needs_judge(self, annotation: Annotation) -> bool:
        return self._judge_all or not confidence_decides(annotation.confidence, self._method)
