"""Which labels a judge is asked about, and who gives each label its verdict."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from gridx.fingerprints import fingerprint
from gridx.judging.calibration import PLAIN_THRESHOLD, Calibration
from gridx.judging.prompts import label_prompt, reason_prompt
from gridx.records import Annotation, Answer, Method, Paragraph
from gridx.taxonomy.catalog import Catalog

# The conservative policy's floor: F1 is highest when labels are kept from about half its value.
ACCEPTED_FROM = 0.4
# Outside these confidences a call would rarely change the verdict.
UNLIKELY, LIKELY = 0.25, 0.6


@dataclass(frozen=True)
class Rules:
    """What each judge's answers count for, by its identity."""

    thresholds: Mapping[str, float] = field(default_factory=dict)
    """Those that a person chose. Under one, P(Yes) alone decides."""
    calibrations: Mapping[str, Calibration] = field(default_factory=dict)

    def has_say(self, judge: str) -> bool:
        return judge in self.thresholds or bool(self._calibration(judge).helps)

    def asks(self, judge: str, label: Annotation, method: Method) -> bool:
        """Whether the judge's answer could change the label's verdict."""
        if method == "paper":
            return True
        if label.confidence is None:
            return not self._is_ignored(judge)
        return is_doubtful(label) and (self.has_say(judge) if label.role else judge in self.thresholds)

    def judged(
        self,
        paragraph: Paragraph,
        labels: Sequence[Annotation],
        answers: Sequence[Answer],
        *,
        method: Method,
        judge: str | None,
        catalog: Callable[[], Catalog],
    ) -> list[Annotation]:
        """The labels with their verdicts, given the paragraph's answers, oldest first.

        `judge` is the one that last validated the report; until one has, confidence gives no verdict. Its answers
        outrank another's, and a later answer an earlier one.
        """
        judged = []
        for label in labels:
            of_label = sorted((a for a in answers if a.pair == label.pair), key=lambda answer: answer.judge == judge)
            replies = _to(label_prompt(paragraph, label, catalog()), of_label) if of_label else []
            label = self._decided(label, replies, method, judge)
            if explained := [answer for answer in of_label if answer.rationale and label.verdict != "unchecked"]:
                fitting = _to(reason_prompt(paragraph, label, catalog()), explained)
                label.rationale = fitting[-1].rationale if fitting else None
            judged.append(label)
        return judged

    def _decided(self, label: Annotation, replies: Sequence[Answer], method: Method, judge: str | None) -> Annotation:
        for answer in reversed(replies):
            if answer.p_yes is None:
                continue
            if method != "paper" and self._is_ignored(answer.judge):
                return _by_confidence(label.model_copy(update={"p_yes": answer.p_yes}), "the judge does not help")
            accepted = self._accepts(label, answer.p_yes, answer.judge, method)
            return _with_verdict(label, accepted, f"judge:{answer.model}", p_yes=answer.p_yes)
        if replies and method == "paper":
            return label.model_copy(update={"reason": replies[-1].problem})
        if replies:
            return _by_confidence(label, replies[-1].problem)
        if judge is None or self.asks(judge, label, method):
            return label.model_copy(update={"reason": "not asked yet"})
        return _by_confidence(label, "the judge does not help" if label.confidence is None else None)

    def _accepts(self, label: Annotation, p_yes: float, judge: str, method: Method) -> bool:
        if method == "paper":
            return p_yes >= PLAIN_THRESHOLD
        if judge in self.thresholds or label.confidence is None or label.role is None:
            return p_yes >= self.thresholds.get(judge, PLAIN_THRESHOLD)
        # A calibration holds for the question that it was measured on.
        calibration = self._calibration(judge) if label.role == "discloses" else Calibration()
        return calibration.combined(label.confidence, p_yes) >= ACCEPTED_FROM

    def _is_ignored(self, judge: str) -> bool:
        return judge not in self.thresholds and self._calibration(judge).helps is False

    def _calibration(self, judge: str) -> Calibration:
        return self.calibrations.get(judge) or Calibration()


def is_doubtful(label: Annotation) -> bool:
    """Calls go to the labels that are cited. Those that only discuss a subject would take three times as many."""
    return label.role != "discusses" and label.confidence is not None and UNLIKELY <= label.confidence < LIKELY


def answer_key(judge: str, prompt: str) -> str:
    """An answer counts only under this key: for the model and options (`judge`) and the prompt that gave it."""
    return fingerprint(judge, prompt)


def _to(prompt: str, answers: Sequence[Answer]) -> list[Answer]:
    return [answer for answer in answers if answer.key == answer_key(answer.judge, prompt)]


def _by_confidence(label: Annotation, reason: str | None) -> Annotation:
    if label.confidence is None:
        return label.model_copy(update={"reason": reason})
    return _with_verdict(label, label.confidence >= ACCEPTED_FROM, "confidence", reason=reason)


def _with_verdict(label: Annotation, accepted: bool, by: str, **more: object) -> Annotation:
    return label.model_copy(update={"verdict": "accepted" if accepted else "rejected", "verdict_by": by, **more})
