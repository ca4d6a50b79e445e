"""What the page's scripts read."""

import base64
import gzip
import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

from gridx.analysis import actions
from gridx.analysis.audit import findings
from gridx.analysis.coverage import chosen_labels
from gridx.analysis.export import sdg_code
from gridx.analysis.page.quoted_rows import paragraph_id, source_of
from gridx.analysis.topics import Topics
from gridx.figures.indicators import Indicator
from gridx.figures.records import Figure
from gridx.records import Annotation, Claim, Record
from gridx.store.records import Filter, Report, StoredParagraph
from gridx.taxonomy.catalog import Catalog

Json = dict[str, Any]

_OF_REPORT = {"report_id", "company", "year", "sector", "inferred", "pages", "words"}
_OF_PARAGRAPH = {"text", "heading", "kind", "pdf_page", "printed_page", "notes", "goals"}
_OF_LABEL = {"link", "origin", "cited_as", "role", "lines", "verdict", "verdict_by", "reason", "rationale"}
_OF_ITS_REPORT = {"report", "report_id", "company"}


def vocabulary(catalog: Catalog, indicators: Iterable[Indicator]) -> Json:
    """The names of all codes, indicators and statuses. A filter on its `matches` or `standards` keeps a disclosure."""
    topics = Topics(catalog)
    return {
        "topics": [it._asdict() for it in topics.all],
        "disclosures": {
            id_: {
                "code": it.code,
                "edition": it.edition,
                "title": it.title,
                "topic": topics.of_disclosure[id_].code,
                "is_topic": it.is_topic,
                "matches": sorted(catalog.equivalents(id_)),
                "standards": [topic.code for topic in topics.spanning[id_]],
                "goals": sorted({catalog.sdgs[target].goal for target in catalog.links[id_]}),
            }
            for id_, it in catalog.disclosures.items()
        },
        "sdgs": {code: sdg.title for code, sdg in catalog.sdgs.items()},
        "indicators": [
            it.model_dump(include={"name", "title", "unit"}) | {"disclosure": it.gri and catalog.find(it.gri)[0].id}
            for it in indicators
        ],
        "outcomes": {status: outcome._asdict() for status, outcome in findings.OUTCOMES.items()},
        "caveats": {"audit": findings.CAVEAT, "claims": actions.CAVEAT},
    }


def report_data(
    report: Report,
    name: str,
    folder: Path,
    paragraphs: Sequence[StoredParagraph],
    figures: Iterable[Figure],
    audit: Iterable[findings.Finding],
    wanted: Filter,
    catalog: Catalog,
) -> Json:
    """The figures are ready to show. The rest is `packed`, and costs nothing until a view needs it."""

    def sourced(row: Figure | findings.Finding) -> Json:
        return _fields(row, exclude=_OF_ITS_REPORT) | source_of(row.quote, row.pdf_page, paragraphs)

    numbers, checks = list(map(sourced, figures)), list(map(sourced, audit))
    quoted = {it.get("paragraph") for it in (*numbers, *checks)}
    with_rejected, kept = replace(wanted, include_rejected=True), []
    for paragraph in paragraphs:
        labels = [it for it in chosen_labels(paragraph, with_rejected) if it.gri_id in catalog.disclosures]
        if labels or not is_narrowed(wanted) or paragraph_id(paragraph) in quoted:
            kept.append(_paragraph(paragraph, labels, catalog))
    return _fields(report, include=_OF_REPORT) | {
        "name": name,
        "file": report.report,
        "pdf": _address(Path(report.path), folder),
        "is_english": report.is_english,
        "figures": numbers,
        "packed": _packed({"paragraphs": kept, "findings": checks}),
    }


def is_narrowed(wanted: Filter) -> bool:
    """Whether the page leaves out paragraphs."""
    return wanted.needs_annotation or wanted.cited_only


def _paragraph(paragraph: StoredParagraph, labels: Iterable[Annotation], catalog: Catalog) -> Json:
    data = _fields(paragraph, include=_OF_PARAGRAPH) | {
        "id": paragraph_id(paragraph),
        "words": len(paragraph.text.split()),
        "labels": [_label(it, catalog) for it in labels],
    }
    if paragraph.table:
        data["table"] = paragraph.table.model_dump(exclude={"rows": {"__all__": {"box"}}})
    if paragraph.claims is not None:
        data["claims"] = [_claim(it, paragraph.text) for it in paragraph.claims]
    return data


def _label(label: Annotation, catalog: Catalog) -> Json:
    data = _fields(label, include=_OF_LABEL) | {"id": label.gri_id, "target": sdg_code(label)}
    if label.cited_as:
        data["cited_as_link"] = catalog.successors.get(label.cited_as, {}).get(label.gri_id)
    strength = "score" if label.confidence is None else "confidence"
    return data | {strength: round(getattr(label, strength), 4)}


def _claim(claim: Claim, text: str) -> Json:
    """The sentence comes cut around its aspect, whose words it may hold twice."""
    start = text.find(claim.sentence, max(claim.end - len(claim.sentence), 0))
    before, after = text[start : claim.start], text[claim.end : start + len(claim.sentence)]
    return {"action": claim.action, "before": before, "aspect": claim.aspect, "after": after}


def _fields(record: Record, **chosen: Any) -> Json:
    return {name: value for name, value in record.model_dump(**chosen).items() if value not in (None, "", [])}


def _address(pdf: Path, folder: Path) -> str | None:
    """Relative where the PDF lies under the page's folder, so that the two can be moved together."""
    if not pdf.is_file():
        return None
    pdf = pdf.resolve()
    return quote(pdf.relative_to(folder).as_posix()) if pdf.is_relative_to(folder) else pdf.as_uri()


def _packed(data: Json) -> str:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()
