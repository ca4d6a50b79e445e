"""Reports side by side on the same disclosures."""

from collections.abc import Iterable, Sequence
from typing import Any

from gridx.analysis.actions import Actions
from gridx.analysis.audit.auditor import Auditor
from gridx.analysis.audit.findings import OUTCOMES, Finding
from gridx.analysis.coverage import chosen_labels
from gridx.analysis.topics import standard_code
from gridx.figures.indicators import Indicator
from gridx.figures.records import Figure
from gridx.records import Link
from gridx.store.codes import TypedCodes
from gridx.store.records import Filter, StoredParagraph
from gridx.taxonomy.catalog import Catalog
from gridx.taxonomy.entries import Disclosure

_ORDER = list(OUTCOMES)


class Comparison(Actions, Finding):
    """One report's answer to a disclosure. `gri` is the code that has this meaning in the report's own edition."""

    asked: str
    asked_edition: str
    asked_title: str
    asked_link: Link | None
    """What joins `gri` to `asked`, where they differ."""
    company: str | None
    year: int | None
    sector: str | None
    indicator: str | None = None
    """The indicator that belongs to the disclosure, if one does. The fields below are those of its `Figure`."""
    value: float | None = None
    unit: str | None = None
    figure_year: int | None = None
    figure_basis: str | None = None
    figure_quote: str | None = None
    figure_pdf_page: int | None = None
    figure_printed_page: int | None = None
    figure_confidence: float | None = None
    figure_reason: str | None = None
    figure_previous: float | None = None
    figure_restated: float | None = None


def disclosures_asked(codes: Iterable[str], meanings: TypedCodes) -> list[Disclosure]:
    """Each code may be a list such as "305-1,303-3", and a standard stands for all its disclosures."""
    typed = (part for code in codes for part in str(code).split(",") if part.strip())
    return list(dict.fromkeys(disclosure for code in typed for disclosure in meanings.meant(code)))


def indicators_of(asked: Sequence[Disclosure], indicators: Sequence[Indicator], catalog: Catalog) -> list[Indicator]:
    return [it for it in indicators if any(_belongs(it.gri, disclosure, catalog) for disclosure in asked)]


def answer(
    asked: Disclosure,
    auditor: Auditor,
    paragraphs: Sequence[StoredParagraph],
    figures: Sequence[Figure],
    wanted: Filter,
    name: str,
) -> Comparison:
    """The report's finding on a disclosure, with the claims of the paragraphs that are labelled with its standard."""
    report, catalog = auditor.report, auditor.catalog
    links = {**catalog.predecessors(asked.id), **catalog.successors.get(asked.id, {})}
    related = [asked, *(catalog.disclosures[id_] for id_ in links if id_ in catalog.disclosures)]
    in_force = catalog.in_force(report.editions)
    used = list(filter(auditor.is_listed, related)) or [it for it in related if it in in_force] or [asked]
    finding = min(map(auditor.finding_on, used), key=lambda it: (_ORDER.index(it.status), -(it.confidence or 0)))
    comparison = Comparison(
        **dict(finding.model_copy(update={"report": name})),
        **report.model_dump(include={"company", "year", "sector"}),
        asked=asked.code,
        asked_edition=asked.edition,
        asked_title=asked.title,
        asked_link=links.get(f"{finding.gri}:{finding.gri_edition}"),
        **next((_figure_fields(it) for it in figures if _belongs(it.gri, asked, catalog)), {}),
    )
    standard = catalog.equivalents(standard_code(asked))
    comparison.count(p for p in paragraphs if any(it.gri_id in standard for it in chosen_labels(p, wanted)))
    return comparison


def _belongs(code: str | None, asked: Disclosure, catalog: Catalog) -> bool:
    return code is not None and asked.id in catalog.equivalents(code)


def _figure_fields(figure: Figure) -> dict[str, Any]:
    prefixed = {f"figure_{name}": value for name, value in figure if f"figure_{name}" in Comparison.model_fields}
    return prefixed | figure.model_dump(include={"indicator", "value", "unit"})
