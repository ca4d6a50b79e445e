"""Which triples the judge is asked about, and what its answers mean."""

from collections.abc import Mapping

from gridx.records import Annotation, Answer, Method

PLAIN_THRESHOLD = 0.5
# Outside these bounds the calibrated confidence decides, and a call would rarely change that.
UNLIKELY, LIKELY = 0.3, 0.7


def confidence_decides(confidence: float | None, method: Method = "default") -> bool:
    return method != "paper" and confidence is not None and not UNLIKELY < confidence < LIKELY


def with_verdict(
    annotation: Annotation, answer: Answer | None, thresholds: Mapping[str, float], method: Method
) -> Annotation:
    """The annotation under the judge's answer. Without a readable one it stays unchecked, and says why."""
    if answer is None:
        decided = confidence_decides(annotation.confidence, method)
        return annotation.model_copy(
            update={"reason": "not asked: its confidence decides" if decided else "not asked yet"}
        )
    if answer.p_yes is None:
        return annotation.model_copy(update={"reason": answer.problem})
    threshold = PLAIN_THRESHOLD if method == "paper" else thresholds.get(answer.judge, PLAIN_THRESHOLD)
    verdict = "accepted" if answer.p_yes >= threshold else "rejected"
    return annotation.model_copy(
        update={"verdict": verdict, "verdict_by": f"judge:{answer.model}", "p_yes": answer.p_yes}
    )
