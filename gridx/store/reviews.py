"""Places people's reviews on a report's paragraphs, which may have been parsed anew since."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from gridx.records import Annotation
from gridx.store.records import Review

_MIN_OVERLAP = 0.5
# A paragraph that a new parse joins to the one before it may start a page earlier.
_PAGE_SLACK = 1


class Quote(NamedTuple):
    position: int
    pdf_page: int
    text: str


def place(pdf_page: int, quote: str, paragraphs: Sequence[Quote]) -> list[int]:
    """The positions of the paragraphs that hold a quote: its exact copies, else the one most like it."""
    exact = [p.position for p in paragraphs if (p.pdf_page, p.text) == (pdf_page, quote)]
    nearby = [p for p in paragraphs if abs(p.pdf_page - pdf_page) <= _PAGE_SLACK]
    if exact or not nearby:
        return exact
    quoted = _word_pairs(quote)

    def likeness(paragraph: Quote) -> tuple[int, bool, int]:
        pairs = _word_pairs(paragraph.text)
        return len(quoted & pairs), paragraph.pdf_page == pdf_page, -len(pairs)

    best = max(nearby, key=likeness)
    return [best.position] if likeness(best)[0] >= _MIN_OVERLAP * len(quoted) else []


def reviewed(annotations: Sequence[Annotation], reviews: Sequence[Review]) -> list[Annotation]:
    """The annotations under the reviews, of which the latest for each label counts."""
    by_pair = {annotation.pair: annotation for annotation in annotations}
    for pair, review in {review.label.pair: review for review in reviews}.items():
        verdict = {"verdict": review.verdict, "verdict_by": "person", "reason": review.note}
        if pair in by_pair:
            by_pair[pair] = by_pair[pair].model_copy(update=verdict)
        elif review.verdict == "accepted":
            added = {"origin": "person", "score": 1.0, "confidence": None, "cited_as": None}
            by_pair[pair] = review.label.model_copy(update=verdict | added)
    return list(by_pair.values())


def _word_pairs(text: str) -> set[tuple[str, str]]:
    words = re.findall(r"\w+", text.casefold())
    return set(pairwise(words)) or {(" ".join(words), "")}
