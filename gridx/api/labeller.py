"""Labels texts, with no store."""

from collections.abc import Iterable
from pathlib import Path

from gridx.arguments import check_choices, several
from gridx.errors import UsageError
from gridx.judging.judge import Judge
from gridx.judging.text_validator import TextValidator
from gridx.labelling.explanation import Explanation
from gridx.labelling.text_labeller import TextLabeller
from gridx.models.embedding import Encoder
from gridx.progress import Progress, silent
from gridx.records import Labels, Method, Policy, Record


class _Text(Record):
    text: str


class LabelledText(Labels, _Text):
    explanations: list[Explanation] = []
    """One for each label, when they were asked for."""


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
        self._method, self._validator = method, TextValidator(judge, method, judge_all=judge_all)
        self._labeller = TextLabeller(indexes, method, policy, encoder, device)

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
        distinct = list(dict.fromkeys(text for text in texts if text.strip()))
        labels = dict(zip(distinct, self._labeller.labels(distinct, several(gri), progress), strict=True))
        for result in labels.values():
            result.annotations = [label for label in result.annotations if label.reaches(min_confidence)]
        self._validator.add_verdicts(labels, self._labeller.catalog, reasons, progress)
        results = []
        for text in texts:
            found = labels.get(text) or Labels(goals=[], disclosures=[], annotations=[])
            result = LabelledText(text=text, **found.model_dump())
            result.annotations = [a for a in result.annotations if include_rejected or a.verdict != "rejected"]
            if explain:
                result.explanations = [self._labeller.explain(text, a) for a in result.annotations]
            results.append(result)
        return results
