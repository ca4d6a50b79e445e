"""From what the index claims and what the text shows to a finding for each disclosure."""

from collections.abc import Sequence

from gridx.analysis.audit.answers import best_quote
from gridx.analysis.audit.assessment import Assessment, Assessor
from gridx.analysis.audit.citations import Citation, Subject, citations
from gridx.analysis.audit.evidence import Evidence
from gridx.analysis.audit.findings import OUTCOMES, Finding, Status
from gridx.figures.records import Figure
from gridx.labelling.scorer import Scorer
from gridx.records import ContentIndex, Place, places_of
from gridx.store.encodings import stored_encoding
from gridx.store.records import Report, StoredParagraph
from gridx.store.snapshot import Snapshot
from gridx.taxonomy.catalog import Catalog
from gridx.taxonomy.entries import Disclosure

_PAGES_SUGGESTED = 3
# Reports give one figure for water, and cite it as either withdrawal or consumption.
_TWINS = {"303-3:2018": "303-5:2018", "303-5:2018": "303-3:2018"}
_BY_ITS_OWN_WORD: dict[str, Status] = {
    "answered": "answered",
    "omitted": "omitted",
    "other-document": "other-document",
    "unresolved": "unlocated",
}


class Auditor:
    def __init__(
        self, report: Report, content_index: ContentIndex | None, evidence: Evidence, catalog: Catalog
    ) -> None:
        self.report, self.catalog, self.evidence = report, catalog, evidence
        self.citations = citations(content_index, catalog, report.editions)
        self.has_index = bool(self.citations)

    @classmethod
    def of_stored(
        cls,
        snapshot: Snapshot,
        report: Report,
        paragraphs: Sequence[StoredParagraph],
        figures: Sequence[Figure],
        scorer: Scorer,
    ) -> "Auditor":
        # The stored labels lean towards what the index cites, so the chances are worked out afresh without it.
        chances = scorer.chances(stored_encoding(snapshot, report, paragraphs, scorer.network))
        evidence = Evidence(paragraphs, chances, figures, scorer.catalog)
        return cls(report, snapshot.content_index(report), evidence, scorer.catalog)

    def findings(self) -> list[Finding]:
        """The index's rows in its own order, then what the text has beyond them."""
        unlisted = [it for it in self.catalog.in_force(self.report.editions) if not self.is_listed(it)]
        # Where an index leaves general disclosures out, that is a choice of GRI's "with reference" and no lead.
        found = (self._unclaimed(Subject.of(it)) for it in unlisted if it.is_topic or not self.has_index)
        return [*map(self.check, self.citations), *(it for it in found if it.lead or it.status == "draft")]

    def is_listed(self, disclosure: Disclosure) -> bool:
        return self._citation_of(disclosure) is not None

    def finding_on(self, disclosure: Disclosure) -> Finding:
        subject, citation = Subject.of(disclosure), self._citation_of(disclosure)
        return self.check(Citation(subject, citation.entries)) if citation else self._unclaimed(subject)

    def check(self, citation: Citation) -> Finding:
        """Hold one of the index's claims against the text."""
        subject, assessor = citation.subject, self._assessor(citation.subject)
        finding = self._finding(subject, self._assessed(citation, assessor), assessor)
        finding.index_says = citation.words or None
        finding.cited_pdf_pages = sorted({place.pdf_page for place in citation.places})
        finding.cited_printed_pages = sorted({page for entry in citation.entries for page in entry.printed_pages})
        if subject.code not in (codes := [entry.code for entry in citation.entries]):
            finding.cited_as = codes[0]
            finding.cited_as_link = self.catalog.successors.get(codes[0], {}).get(subject.id)
        return finding

    def _assessed(self, citation: Citation, assessor: Assessor) -> Assessment:
        best = next(iter(assessor.answering), None)
        if citation.status in _BY_ITS_OWN_WORD:
            return Assessment(_BY_ITS_OWN_WORD[citation.status], position=best)
        assessment = assessor.claimed(self._lying_in(citation.places))
        is_unread = any(place.pdf_page in self.report.unreadable_pages for place in citation.places)
        if assessment.status in ("supported", "not-disclosed"):
            return assessment
        if is_unread:
            return Assessment("unreadable", position=best)
        return assessment if citation.is_plain else Assessment("unconfirmed", position=assessment.position)

    def _unclaimed(self, subject: Subject) -> Finding:
        assessor = self._assessor(subject)
        assessment = assessor.unclaimed(self.has_index)
        if assessment.status == "not-claimed" and any(it.subject.id == _TWINS.get(subject.id) for it in self.citations):
            assessment = Assessment("unconfirmed", position=assessment.position)
        return self._finding(subject, assessment, assessor)

    def _assessor(self, subject: Subject) -> Assessor:
        return Assessor(self.evidence, subject, self.report.is_english)

    def _citation_of(self, disclosure: Disclosure) -> Citation | None:
        """Its own row, or else that of its whole standard."""
        rows = [it for it in self.citations if not it.subject.topic and disclosure in it.subject.answered_by]
        return min(rows, key=lambda it: len(it.subject.answered_by), default=None)

    def _lying_in(self, places: Sequence[Place]) -> list[int]:
        pages = {place.pdf_page for place in places}
        covered = ((at, part) for at, it in enumerate(self.evidence.paragraphs) for part in places_of(it))
        return sorted({at for at, part in covered if part.pdf_page in pages and any(map(part.overlaps, places))})

    def _finding(self, subject: Subject, assessment: Assessment, assessor: Assessor) -> Finding:
        status, confidence, position, quote = assessment
        finding = Finding(
            **self.report.model_dump(include={"report", "report_id"}),
            gri=subject.code,
            gri_edition=subject.edition,
            gri_title=subject.title,
            topic=subject.topic,
            status=status,
            lead=OUTCOMES[status].is_lead,
            confidence=confidence and round(confidence, 2),
        )
        if position is not None:
            quoted, figure = self.evidence.paragraphs[position], assessor.support.figures.get(position)
            finding.quote = quote or best_quote(quoted, subject, figure)
            finding.heading, finding.pdf_page = quoted.heading or None, quoted.pdf_page
            finding.printed_page = quoted.printed_page
            strongest = [quoted, *(self.evidence.paragraphs[at] for at in assessor.answering)]
            pages = list(dict.fromkeys((it.pdf_page, it.printed_page) for it in strongest))[:_PAGES_SUGGESTED]
            finding.evidence_pdf_pages = sorted({pdf for pdf, _ in pages})
            finding.evidence_printed_pages = sorted({printed for _, printed in pages if printed is not None})
        return finding
