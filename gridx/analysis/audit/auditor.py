"""From what the index claims and what the text shows to a finding for each disclosure."""

from collections.abc import Sequence

from gridx.analysis.audit.answers import Answer, Answers
from gridx.analysis.audit.citations import Citation, Subject, citations
from gridx.analysis.audit.evidence import Evidence, Passages
from gridx.analysis.audit.findings import OUTCOMES, Finding, Status
from gridx.records import ContentIndex, Place, places_of
from gridx.store.records import Report
from gridx.taxonomy.catalog import Catalog
from gridx.taxonomy.entries import Disclosure

_PAGES_SUGGESTED = 3
_BY_ITS_OWN_WORD: dict[str, Status] = {"answered": "answered", "omitted": "omitted", "other-document": "other-document"}


class Auditor:
    def __init__(
        self, report: Report, content_index: ContentIndex | None, evidence: Evidence, catalog: Catalog
    ) -> None:
        self.report, self.catalog, self._evidence = report, catalog, evidence
        self._answers = Answers(evidence.paragraphs, catalog, evidence.is_english)
        self.citations = citations(content_index, catalog, report.editions)
        self.has_index = bool(self.citations)

    def findings(self) -> list[Finding]:
        """The index's rows in its own order, then what the text has beyond them."""
        unlisted = [it for it in self.catalog.in_force(self.report.editions) if not self.is_listed(it)]
        # Where an index leaves general disclosures out, that is a choice of GRI's "with reference" and no lead.
        found = (self._unclaimed(Subject.of(it)) for it in unlisted if it.is_topic or not self.has_index)
        return [*map(self.check, self.citations), *(finding for finding in found if finding.status != "absent")]

    def is_listed(self, disclosure: Disclosure) -> bool:
        return self._citation_of(disclosure) is not None

    def finding_on(self, disclosure: Disclosure) -> Finding:
        subject, citation = Subject.of(disclosure), self._citation_of(disclosure)
        return self.check(Citation(subject, citation.entries)) if citation else self._unclaimed(subject)

    def check(self, citation: Citation) -> Finding:
        """Hold one of the index's claims against the text."""
        subject, passages = citation.subject, self._evidence.on(citation.subject)
        status, answer = self._judge(citation, passages)
        finding = self._finding(subject, status, answer, passages.fitting)
        finding.index_says = citation.words or None
        finding.cited_pdf_pages = sorted({place.pdf_page for place in citation.places})
        finding.cited_printed_pages = sorted({page for entry in citation.entries for page in entry.printed_pages})
        if subject.code not in (codes := [entry.code for entry in citation.entries]):
            finding.cited_as = codes[0]
            finding.cited_as_link = self.catalog.successors.get(codes[0], {}).get(subject.id)
        return finding

    def _judge(self, citation: Citation, passages: Passages) -> tuple[Status, Answer | None]:
        subject, places = citation.subject, citation.places
        if citation.status in _BY_ITS_OWN_WORD:
            return _BY_ITS_OWN_WORD[citation.status], self._unclaimed_answer(subject, passages)
        cited = [at for at in passages.related if self._lies_in(at, places)]
        is_borne_out = any(at in passages.strong for at in cited)
        here = self._answers.best(subject, passages, cited) if is_borne_out else None
        if here and here.status != "no-figure":
            return here.status, here
        elsewhere = self._answers.best(subject, passages, passages.fitting) if passages.fitting else None
        if any(place.pdf_page in self.report.unreadable_pages for place in places):
            return "unreadable", elsewhere or here
        if here:
            has_figure = elsewhere and elsewhere.status == "supported" and elsewhere.is_sure
            return ("figure-elsewhere", elsewhere) if has_figure else ("no-figure", here)
        if citation.status == "unresolved":
            return "unlocated", elsewhere
        return "other-pages" if elsewhere else "not-found", elsewhere

    def _unclaimed(self, subject: Subject) -> Finding:
        passages = self._evidence.on(subject)
        answer = self._unclaimed_answer(subject, passages)
        if not answer:
            return self._finding(subject, "absent", None, [])
        found: Status = "not-claimed" if self.has_index else "draft"
        return self._finding(subject, found if answer.status == "supported" else answer.status, answer, passages.clear)

    def _unclaimed_answer(self, subject: Subject, passages: Passages) -> Answer | None:
        """With no cited page behind it, a mere mention does not count."""
        if not passages.fitting:
            return None
        answer = self._answers.best(subject, passages, passages.fitting)
        return answer if answer.is_sure else None

    def _citation_of(self, disclosure: Disclosure) -> Citation | None:
        """Its own row, or else that of its whole standard."""
        rows = [it for it in self.citations if not it.subject.topic and disclosure in it.subject.answered_by]
        return min(rows, key=lambda it: len(it.subject.answered_by), default=None)

    def _lies_in(self, position: int, places: Sequence[Place]) -> bool:
        covered = places_of(self._evidence.paragraphs[position])
        return any(place.overlaps(part) for place in places for part in covered)

    def _finding(self, subject: Subject, status: Status, answer: Answer | None, passages: Sequence[int]) -> Finding:
        finding = Finding(
            **self.report.model_dump(include={"report", "report_id"}),
            gri=subject.code,
            gri_edition=subject.edition,
            gri_title=subject.title,
            topic=subject.topic,
            status=status,
            lead=OUTCOMES[status].is_lead,
        )
        if answer:
            quoted = answer.paragraph
            finding.quote, finding.heading = answer.quote, quoted.heading or None
            finding.pdf_page, finding.printed_page = quoted.pdf_page, quoted.printed_page
            strongest = [quoted, *(self._evidence.paragraphs[at] for at in passages)]
            pages = list(dict.fromkeys((it.pdf_page, it.printed_page) for it in strongest))[:_PAGES_SUGGESTED]
            finding.evidence_pdf_pages = sorted({pdf for pdf, _ in pages})
            finding.evidence_printed_pages = sorted({printed for _, printed in pages if printed is not None})
        return finding
