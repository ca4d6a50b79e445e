"""Labels texts, with no store."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from gridx.api.arguments import check_choices, several
from gridx.errors import UsageError
from gridx.judging.judge import Judge
from gridx.judging.unstored import TextValidator
from gridx.labelling.encoded import encode
from gridx.labelling.explanation import Explanation
from gridx.labelling.scorer import Scorer
from gridx.models.embedding import Encoder
from gridx.models.encoder import encoder_for
from gridx.progress import Progress, silent
from gridx.records import ContentIndex, IndexEntry, Labels, Method, Paragraph, Policy, Record


class _Text(Record):
    text: str


class LabelledText(Labels, _Text):
    explanations: list[Explanation] = []
    """One for each annotation, when they were asked for."""


class Labeller:
    """Labels paragraphs with GRI disclosures and SDG targets. Keep one: it holds the loaded encoder.

    `indexes` is "english", "multilingual", "mpnet" or a folder of label indexes. Without a `judge`, or when it
    cannot be reached, labels stay unchecked; `judge_all` asks it even where the confidence already decides.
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
        self._method, self._policy = method, policy
        self._validator = TextValidator(judge, method, judge_all=judge_all)
        scorer = Scorer.load(indexes, device, encoder and encoder.identity)
        self._scorer = scorer.for_paper if method == "paper" and not encoder else scorer
        self._encoder = encoder_for(self._scorer.encoder, encoder, device)

    def label(
        self,
        texts: str | Iterable[str],
        *,
        gri: str | Iterable[str] | None = None,
        min_confidence: float | None = None,
        include_rejected: bool = True,
        explain: bool = False,
        reasons: bool = False,
        progress: Progress = silent,
    ) -> list[LabelledText]:
        """One result for each text, in order. `gri` gives the candidates, as a content index would."""
        texts = several(texts)
        if min_confidence and self._method == "paper":
            raise UsageError("Only the default method has a confidence to filter on.")
        labels = self._labels(list(dict.fromkeys(text for text in texts if text.strip())), several(gri), progress)
        for result in labels.values():
            result.annotations = [annotation for annotation in result.annotations if annotation.reaches(min_confidence)]
        self._validator.add_verdicts(labels, self._scorer.catalog, reasons, progress)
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
            [Paragraph(text=text, pdf_page=1) for text in texts],
            encode(texts, self._encoder, progress),
            candidates=[{disclosure.id: disclosure.code for disclosure in cited}] * len(texts),
            editions=catalog.editions(ContentIndex(pdf_pages=[], entries=entries)),
            method=self._method,
            policy=self._policy,
        )
        return dict(zip(texts, labels, strict=True))
