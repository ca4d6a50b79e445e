"""Which passages of a report speak of a disclosure. Nothing here knows which pages the content index cites.

The constants were chosen on the reports that docs/analysis.md measures with.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gridx.analysis.audit.citations import Subject
from gridx.labelling.arrays import Scores, standardised
from gridx.labelling.encoded import Encoded
from gridx.labelling.label_space import standard_of
from gridx.labelling.scorer import Scorer
from gridx.store.records import Report, StoredParagraph

_BEST_PAGES = 5
# Shares of the strength of the report's strongest passage.
_STRONG, _RELATED = 0.7, 0.45
_NEAREST_CODES = 5
_CLEAR_SCORE = 0.6


@dataclass(frozen=True)
class Passages:
    """Positions of a report's passages on one subject, strongest first. Each list holds the one after it."""

    related: list[int]
    """Near enough to hold the answer's figure."""
    strong: list[int]
    """They stand out in the report, which is enough to bear out a page that the index cites."""
    fitting: list[int]
    """The subject also stands out among the codes for them, which is enough to point to another page."""
    clear: list[int]
    """About this and little else, which is enough with no claim behind it."""
    strengths: Scores
    """Of all passages, in standard deviations."""


class Evidence:
    def __init__(self, report: Report, paragraphs: Sequence[StoredParagraph], encoded: Encoded, scorer: Scorer) -> None:
        self.paragraphs, self.is_english = paragraphs, report.is_english
        self._columns = {id_: column for column, id_ in enumerate(scorer.catalog.disclosures)}
        self._headed, encoded = encoded.texts, encoded.read_by(scorer.network)
        self._nearness = standardised(scorer.nearness(list(self._columns), encoded))
        # The stored labels lean towards what the index cites, so these are made afresh with no candidates.
        self._labels = scorer.label(paragraphs, encoded, candidates=[{}] * len(paragraphs), editions=report.editions)
        self._reviewed = [
            at for at, it in enumerate(paragraphs) if any(a.verdict_by == "person" for a in it.annotations)
        ]

    def on(self, subject: Subject) -> Passages:
        """A passage whose label a person accepted always counts, and one whose label they rejected never does."""
        strengths = self._nearness[:, [self._columns[id_] for id_ in subject.ids]].max(axis=1)
        accepted, rejected = self._reviews(subject)
        top = strengths.max(initial=0)
        strengths[accepted] = top
        ranked = np.argsort(-strengths, kind="stable")
        related = [at for at in ranked[strengths[ranked] >= _RELATED * top].tolist() if at not in rejected]
        pages = list(dict.fromkeys(self.paragraphs[at].pdf_page for at in related))[:_BEST_PAGES]
        strong = [at for at in related if strengths[at] >= _STRONG * top and self.paragraphs[at].pdf_page in pages]
        # Some passage is always the strongest, even in a report that never touches the subject.
        if not accepted and not any(self._is_on_standard(subject, at) for at in strong):
            strong = []
        clear = [at for at in strong if at in accepted or self._is_clear(subject, at)]
        fitting = [at for at in strong if at in clear or self._fits(subject, at)]
        return Passages(related, strong, fitting, clear, strengths)

    def _reviews(self, subject: Subject) -> tuple[list[int], list[int]]:
        accepted: list[int] = []
        rejected: list[int] = []
        for at in self._reviewed:
            labels = [it for it in self.paragraphs[at].annotations if it.gri_id in subject.ids]
            if verdicts := {it.verdict for it in labels if it.verdict_by == "person"}:
                (accepted if "accepted" in verdicts else rejected).append(at)
        return accepted, rejected

    def _is_on_standard(self, subject: Subject, position: int) -> bool:
        return subject.answered_by[0].standard in map(standard_of, self._labels[position].disclosures)

    def _fits(self, subject: Subject, position: int) -> bool:
        if self.is_english and subject.is_topic and not subject.title_share(self._headed[position]):
            return False
        labels = self._labels[position]
        nearest = labels.disclosures[:_NEAREST_CODES]
        return bool(labels.annotations) and any(it.code in nearest for it in subject.answered_by)

    def _is_clear(self, subject: Subject, position: int) -> bool:
        return any(it.gri_id in subject.ids and it.score >= _CLEAR_SCORE for it in self._labels[position].annotations)
