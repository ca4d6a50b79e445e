"""Which passages of a report speak of a disclosure. Nothing here knows which pages the content index cites.

The constants were chosen on the reports that docs/analysis.md measures with.
"""

from collections.abc import Sequence

import numpy as np

from gridx.analysis.audit.citations import Subject
from gridx.labelling.arrays import Scores, standardised
from gridx.labelling.scorer import Scorer
from gridx.models.embedding import Vectors, with_heading
from gridx.store.records import Report, StoredParagraph

_BEST_PAGES = 4
_NEAREST_CODES = 10
_OWN_CODES = 2
_CLEAR_SCORE = 0.6


class Evidence:
    """A passage is evidence when it stands out in its report for a disclosure, and the disclosure stands out for it."""

    def __init__(
        self, report: Report, paragraphs: Sequence[StoredParagraph], embedded: Sequence[Vectors], scorer: Scorer
    ) -> None:
        self.paragraphs = paragraphs
        self._columns = {id_: column for column, id_ in enumerate(scorer.catalog.disclosures)}
        headed = [with_heading(paragraph.text, paragraph.heading) for paragraph in paragraphs]
        self._nearness = standardised(scorer.nearness(list(self._columns), headed, embedded))
        # The stored labels lean towards what the index cites, so these are made afresh with no candidates.
        texts = [paragraph.text for paragraph in paragraphs]
        self._labels = scorer.scored(texts, embedded, [{}] * len(texts), report.editions, "default", "conservative")

    def strengths(self, subject: Subject) -> Scores:
        """For each passage, in standard deviations of the report's passages."""
        return self._nearness[:, [self._columns[it.id] for it in subject.answered_by]].max(axis=1)

    def passages(self, subject: Subject) -> list[int]:
        """The positions of the passages that speak of it, strongest first."""
        codes = {disclosure.code for disclosure in subject.answered_by}
        ranked = np.argsort(-self.strengths(subject), kind="stable").tolist()
        best_pages = list(dict.fromkeys(self.paragraphs[at].pdf_page for at in ranked))[:_BEST_PAGES]

        def speaks(at: int) -> bool:
            paragraph, labels = self.paragraphs[at], self._labels[at]
            if (reviewed := _reviewed(paragraph, subject)) is not None:
                return reviewed
            reach = _NEAREST_CODES if paragraph.pdf_page in best_pages else _OWN_CODES * bool(labels.annotations)
            return not codes.isdisjoint(labels.disclosures[:reach])

        return list(filter(speaks, ranked))

    def is_clear(self, subject: Subject, position: int) -> bool:
        """Whether the passage is about this and little else, so that it counts even with no claim behind it."""
        ids, annotations = subject.ids, self._labels[position].annotations
        is_labelled = any(it.gri_id in ids and it.score >= _CLEAR_SCORE for it in annotations)
        return is_labelled or bool(_reviewed(self.paragraphs[position], subject))


def _reviewed(paragraph: StoredParagraph, subject: Subject) -> bool | None:
    """Whether a person accepted such a label here; None if nobody judged one."""
    verdicts = [it.verdict for it in paragraph.annotations if it.verdict_by == "person" and it.gri_id in subject.ids]
    return "accepted" in verdicts if verdicts else None
