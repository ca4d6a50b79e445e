"""What the page's script reads. Passages and labels are many, so they are arrays; model.js names their items."""

from collections.abc import Iterable
from typing import Any

from gridx.analysis import actions
from gridx.analysis.audit import findings
from gridx.analysis.coverage import chosen_labels
from gridx.analysis.export import described, sdg_code
from gridx.analysis.topics import Topics
from gridx.records import Annotation, Claim
from gridx.store.records import Filter, Report, StoredParagraph
from gridx.taxonomy.catalog import Catalog

Json = dict[str, Any]


def vocabulary(catalog: Catalog) -> Json:
    """The names of all codes and statuses."""
    topics = Topics(catalog)
    return {
        "topics": [topic._asdict() for topic in topics.all],
        "disclosures": {
            id_: {"code": it.code, "edition": it.edition, "title": it.title, "topic": topics.of_disclosure[id_].code}
            for id_, it in catalog.disclosures.items()
        },
        "sdgs": {code: sdg.title for code, sdg in catalog.sdgs.items()},
        "outcomes": {status: outcome._asdict() for status, outcome in findings.OUTCOMES.items()},
        "caveats": {"audit": findings.CAVEAT, "claims": actions.CAVEAT},
    }


def report_data(
    report: Report,
    name: str,
    paragraphs: Iterable[StoredParagraph],
    audit: Iterable[findings.Finding],
    wanted: Filter,
    catalog: Catalog,
) -> Json:
    passages = []
    for paragraph in paragraphs:
        shown = (it for it in chosen_labels(paragraph, wanted) if it.gri_id in catalog.disclosures)
        if labels := [_label(annotation, catalog) for annotation in shown]:
            passages.append(_passage(paragraph, labels))
    return report.model_dump(include={"company", "year", "sector", "words"}) | {
        "name": name,
        "passages": passages,
        "findings": [it.model_dump(exclude={"report", "report_id"}, exclude_defaults=True) for it in audit],
    }


def _passage(paragraph: StoredParagraph, labels: list[list[Any]]) -> list[Any]:
    claims = None if paragraph.claims is None else [_claim(it, paragraph.text) for it in paragraph.claims]
    place = [paragraph.heading, paragraph.pdf_page, paragraph.printed_page]
    return [paragraph.text, paragraph.kind, len(paragraph.text.split()), *place, labels, claims]


def _claim(claim: Claim, text: str) -> list[str]:
    """The sentence comes cut around its aspect, whose words it may hold twice."""
    start = text.find(claim.sentence, max(claim.end - len(claim.sentence), 0))
    return [claim.action, text[start : claim.start], claim.aspect, text[claim.end : start + len(claim.sentence)]]


def _label(it: Annotation, catalog: Catalog) -> list[Any]:
    strength = [round(it.score, 3), None if it.confidence is None else round(it.confidence, 3)]
    citation = [it.origin, it.cited_as, described(it, catalog)["cited_as_link"]]
    return [it.gri_id, sdg_code(it), it.link, *strength, *citation, it.verdict, it.verdict_by, it.reason]
