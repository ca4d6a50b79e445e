"""Why a text got an annotation."""

import re

from gridx.labelling.index import LabelIndex
from gridx.models.embedding import Encoder, Vectors, embed
from gridx.records import Annotation, Record

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[^a-z\d])|\s*\n\s*")


class Explanation(Record):
    """The label texts nearest to a text, and its sentence that is nearest to them."""

    disclosure_text: str
    disclosure_cosine: float
    target_text: str | None
    target_cosine: float | None
    sentence: str


def explain(text: str, annotation: Annotation, index: LabelIndex, encoder: Encoder) -> Explanation:
    sentences = _SENTENCE_END.split(text.strip())
    whole, *parts = embed(encoder, [text, *sentences])
    disclosure_text, disclosure_cosine = _nearest(whole, annotation.gri_id, index)
    target = annotation.sdg_target
    target_text, target_cosine = _nearest(whole, target, index) if target else (None, None)
    matches = index.search(parts).best([annotation.gri_id, target] if target else [annotation.gri_id]).prod(axis=1)
    return Explanation(
        disclosure_text=disclosure_text,
        disclosure_cosine=disclosure_cosine,
        target_text=target_text,
        target_cosine=target_cosine,
        sentence=sentences[matches.argmax()],
    )


def _nearest(windows: Vectors, code: str, index: LabelIndex) -> tuple[str, float]:
    cosines = index.search([windows]).cosines[:, 0]
    row = max(index.rows[code], key=lambda row: cosines[row])
    return index.texts[row].text, round(float(cosines[row]), 4)
