"""Places people's reviews on a report's paragraphs, which may have been parsed anew since."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from gridx.records import Annotation
from gridx.store.records import Review, StoredCorrection

Given = TypeVar("Given", Review, StoredCorrection)

_MIN_OVERLAP = 0.5
# A paragraph that a new parse joins to the one before it may start a page earlier.
PAGE_SLACK = 1


class Quote(NamedTuple):
    position: int
    pdf_page: int
    text: str


def place(pdf_page: int, quote: str, paragraphs: Sequence[Quote]) -> list[int]:
    """The positions of the paragraphs that hold a quote: its exact copies, else the one most like it."""
    exact = [p.position for p in paragraphs if (p.pdf_page, p.text) == (pdf_page, quote)]
    nearby = [p for p in paragraphs if abs(p.pdf_page - pdf_page) <= PAGE_SLACK]
    if exact or not nearby:
        return exact
    quoted = _word_pairs(quote)

    def likeness(paragraph: Quote) -> tuple[int, bool, int]:
        pairs = _word_pairs(paragraph.text)
        return len(quoted & pairs), paragraph.pdf_page == pdf_page, -len(pairs)

    best = max(nearby, key=likeness)
    return [best.position] if likeness(best)[0] >= _MIN_OVERLAP * len(quoted) else []


def standing(decisions: Iterable[Given]) -> list[Given]:
    """Of decisions in the order given, the latest on each subject, unless it withdraws the earlier ones."""
    latest: dict[object, Given] = {}
    for decision in decisions:
        latest.pop(decision.subject, None)
        latest[decision.subject] = decision
    return [decision for decision in latest.values() if decision.verdict != "withdrawn"]


def reviewed(annotations: Sequence[Annotation], reviews: Sequence[Review]) -> list[Annotation]:
    """The labels under the reviews, of which the latest for each label counts."""
    labels = {label.pair: label for label in annotations}
    latest = {review.label.pair: review for review in reviews}
    accepted = {review.label.gri_id for review in latest.values() if review.verdict == "accepted"}
    # A rejected disclosure stays rejected, whichever target relabelling pairs it with.
    rejected = {
        review.label.gri_id: review
        for pair, review in latest.items()
        if review.label.gri_id not in accepted
        and (pair not in labels if review.whole_disclosure is None else review.whole_disclosure)
    }
    for pair, review in latest.items():
        if pair not in labels and review.verdict == "accepted":
            added = {"origin": "person", "score": 1.0, "confidence": None, "cited_as": None, "lines": []}
            labels[pair] = review.label.model_copy(update=added)
    return [_under(label, latest.get(pair) or rejected.get(label.gri_id)) for pair, label in labels.items()]


def _under(label: Annotation, review: Review | None) -> Annotation:
    if review is None:
        return label
    role = review.label.role if review.verdict == "accepted" and review.label.role else label.role
    return label.model_copy(
        update={
            "verdict": review.verdict,
            "verdict_by": "person",
            "reason": review.note,
            "rationale": None,
            "role": role,
        }
    )


def _word_pairs(text: str) -> set[tuple[str, str]]:
    words = re.findall(r"\w+", text.casefold())
    return set(pairwise(words)) or {(" ".join(words), "")}
