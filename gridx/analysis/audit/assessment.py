"""What a report's text shows of one disclosure, with and without a claim behind it.

That the labeller sees a disclosure is good evidence; that it sees none is weak, since it misses some. So a lead against
a cited page also needs the disclosure's own words to be missing there.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gridx.analysis.audit.answers import has_its_quantity, hints_at_chart, may_hold_figure, names_it, refusal
from gridx.analysis.audit.citations import Subject
from gridx.analysis.audit.evidence import Evidence
from gridx.analysis.audit.findings import Status

# Chances that a paragraph discloses. An index is usually right, so less will do on a page that it cites.
_BEARS_OUT, _STANDS_ALONE, _CONTRADICTS = 0.15, 0.55, 0.8
_LEAST_CHANCE = 0.12
_ON_SUBJECT, _OFF_TOPIC = 0.4, 0.05
# How often a lead of each kind is right when nothing speaks against it.
_AT_BEST: dict[Status, float] = {
    "other-pages": 0.9,
    "figure-elsewhere": 0.9,
    "no-figure": 0.85,
    "not-claimed": 0.85,
    "not-disclosed": 0.8,
    "not-found": 0.7,
}
_IN_ANOTHER_LANGUAGE = 0.7
_GENERAL = 0.72
_LEAST_FOR_A_LEAD = 0.6


class Assessment(NamedTuple):
    status: Status
    confidence: float | None = None
    position: int | None = None
    """Of the paragraph to quote."""
    quote: str | None = None
    """Where the status rests on particular words."""


class Assessor:
    def __init__(self, evidence: Evidence, subject: Subject, is_english: bool) -> None:
        self._evidence, self._paragraphs = evidence, evidence.paragraphs
        self._subject, self._is_english = subject, is_english
        self.support = evidence.on(subject)
        # The more paragraphs a report spends on the topic, the likelier that a doubtful one gives it.
        least = max(_STANDS_ALONE / max(int((self.support.on_topic > 0.5).sum()), 1) ** 0.5, _LEAST_CHANCE)
        self.answering = self._answering(range(len(self._paragraphs)), least)
        """The paragraphs that give it whatever the index cites, best first."""

    def unclaimed(self, has_index: bool) -> Assessment:
        if not self.answering:
            return self._refused(range(len(self._paragraphs))) or Assessment("absent")
        best = self.answering[0]
        chance = self._chance(best)
        if not has_index:
            return Assessment("draft", chance, best)
        return _lead("not-claimed", chance if chance >= _CONTRADICTS else 0, best)

    def claimed(self, cited: Sequence[int]) -> Assessment:
        """`cited` are the paragraphs on the pages that the index gives."""
        if here := self._answering(cited, _BEARS_OUT):
            return Assessment("supported", self._chance(here[0]), here[0])
        if refused := self._refused(cited):
            return refused
        subject, support = self._subject, self.support
        # The words of a title turn up anywhere, but the labeller seldom misses a whole topic.
        near = (at for at in cited if not subject.is_topic or support.on_topic[at] >= _OFF_TOPIC)
        if named := [at for at in near if names_it(self._paragraphs[at], subject)]:
            return Assessment("unconfirmed", position=max(named, key=support.discusses.__getitem__))
        elsewhere = next(iter(self.answering), None)
        if not cited or not subject.can_be_faulted:
            return Assessment("unconfirmed", position=elsewhere)
        nearest = max(cited, key=support.discusses.__getitem__)
        is_mentioned = support.discusses[nearest] >= _ON_SUBJECT
        if (subject.is_measured or (is_mentioned and elsewhere is not None)) and self._has_chart_on_topic(cited):
            return Assessment("unconfirmed", position=nearest)
        return (self._mentioned if is_mentioned else self._unmentioned)(cited, nearest, elsewhere)

    def _mentioned(self, cited: Sequence[int], nearest: int, elsewhere: int | None) -> Assessment:
        if not self._subject.needs_figure:
            return Assessment("unconfirmed", position=nearest)
        doubtful = (at for at in cited if may_hold_figure(self._paragraphs[at]))
        is_missing = (1 if self._is_english else _IN_ANOTHER_LANGUAGE) - 3 * max(map(self._chance, doubtful), default=0)
        if elsewhere is None or self._chance(elsewhere) < _CONTRADICTS:
            return _lead("no-figure", is_missing, nearest)
        return _lead("figure-elsewhere", is_missing * self._chance(elsewhere), elsewhere)

    def _unmentioned(self, cited: Sequence[int], nearest: int, elsewhere: int | None) -> Assessment:
        subject, support = self._subject, self.support
        is_missing = 1 - float(support.discusses[nearest])
        if elsewhere is not None:
            # A general disclosure is often a few words, which the labeller misses.
            weight = (1 + self._chance(elsewhere)) / 2 * (1 if subject.answered_by[0].is_topic else _GENERAL)
            if (found := _lead("other-pages", is_missing * weight, elsewhere)).status == "other-pages":
                return found
        # Only a topic's disclosure in English is found often enough for its absence to mean anything. It means more
        # where the labeller sees the subject on other pages.
        is_missing -= float(support.on_topic[cited].max()) * (0.25 if support.discusses.max() >= _ON_SUBJECT else 1)
        return _lead("not-found", is_missing * (self._is_english and subject.is_topic), elsewhere)

    def _has_chart_on_topic(self, cited: Sequence[int]) -> bool:
        paragraphs, sparse = [self._paragraphs[at] for at in cited], self._evidence.sparse_pages
        has_chart = any(it.pdf_page in sparse or hints_at_chart(it) for it in paragraphs)
        return has_chart and self.support.on_topic[cited].max() >= _ON_SUBJECT

    def _answering(self, among: Iterable[int], least: float) -> list[int]:
        """A paragraph with the report's headline figure comes first."""
        chances, figures = self.support.discloses, self.support.figures
        likely = sorted((at for at in among if chances[at] >= least), key=lambda at: (at not in figures, -chances[at]))
        return [at for at in likely if at in figures or has_its_quantity(self._paragraphs[at], self._subject)]

    def _refused(self, among: Iterable[int]) -> Assessment | None:
        chances = self.support.discusses
        on_subject = (at for at in among if self._subject.needs_figure and chances[at] >= _ON_SUBJECT)
        for at in sorted(on_subject, key=lambda at: -chances[at]):
            if words := refusal(self._paragraphs[at], self._subject, self._evidence.siblings(self._subject)):
                return Assessment("not-disclosed", _AT_BEST["not-disclosed"] * float(chances[at]), at, words)
        return None

    def _chance(self, position: int) -> float:
        return float(self.support.discloses[position])


def _lead(status: Status, strength: float, position: int | None) -> Assessment:
    confidence = _AT_BEST[status] * strength
    if confidence < _LEAST_FOR_A_LEAD:
        return Assessment("unconfirmed", position=position)
    return Assessment(status, confidence, position)
