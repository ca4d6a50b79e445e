"""Claims of whole texts, by any extractor of single sentences."""

import logging
from collections.abc import Sequence
from typing import Protocol

from gridx.progress import Progress
from gridx.records import Claim
from gridx.sentences import sentence_spans

TASK = "Extracting claims"


class Extractor(Protocol):
    @property
    def name(self) -> str:
        """Changes whenever the extractor's answers would."""

    @property
    def trained_on(self) -> frozenset[str]:
        """The marks of the statements that it is known to have learnt from."""

    @property
    def texts_per_save(self) -> int:
        """How much work is worth a write to the store."""

    def find(self, sentences: Sequence[str], progress: Progress) -> Sequence[list[Claim] | None]:
        """Each sentence's claims, or None where the extractor gave no readable answer."""


def claims_in(texts: Sequence[str], extractor: Extractor, progress: Progress) -> list[list[Claim] | None]:
    """Each text's claims, with offsets into that text. None where one of its sentences went unanswered."""
    placed = [[(start, text[start:end]) for start, end in sentence_spans(text)] for text in texts]
    distinct = list(dict.fromkeys(sentence for sentences in placed for _, sentence in sentences))
    found = dict(zip(distinct, extractor.find(distinct, progress), strict=True))
    return [joined([(start, found[sentence]) for start, sentence in sentences]) for sentences in placed]


def answered(found: Sequence[list[Claim] | None]) -> list[list[Claim]]:
    """Counts a text without an answer as having no claims, and says so."""
    if unanswered := found.count(None):
        logging.getLogger(__name__).warning(
            "The model's reply was unreadable for %d of %d texts, which show no claims.", unanswered, len(found)
        )
    return [claims or [] for claims in found]


def joined(parts: Sequence[tuple[int, list[Claim] | None]]) -> list[Claim] | None:
    """The claims of a text's parts, each given with its offset. None if any part has no answer."""
    if any(claims is None for _, claims in parts):
        return None
    return [
        claim.model_copy(update={"start": offset + claim.start, "end": offset + claim.end})
        for offset, claims in parts
        for claim in claims or []
    ]
