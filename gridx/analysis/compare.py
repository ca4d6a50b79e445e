"""Reports side by side on the same disclosures."""

from collections.abc import Iterable, Sequence

from gridx.analysis.actions import Actions
from gridx.analysis.audit.auditor import Auditor
from gridx.analysis.audit.findings import OUTCOMES, Finding
from gridx.analysis.coverage import chosen_labels
from gridx.records import Link
from gridx.store.records import Filter, StoredParagraph
from gridx.taxonomy.catalog import Catalog
from gridx.taxonomy.entries import Disclosure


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


def disclosures_asked(codes: Iterable[str], catalog: Catalog) -> list[Disclosure]:
    """Each code may be a list such as "305-1,303-3", and a standard stands for all its disclosures."""
    typed = (part for code in codes for part in str(code).split(",") if part.strip())
    return list(dict.fromkeys(disclosure for code in typed for disclosure in catalog.find(code)))


def answer(
    asked: Disclosure, auditor: Auditor, paragraphs: Sequence[StoredParagraph], wanted: Filter, name: str
) -> Comparison:
    """The report's finding on a disclosure, with the claims of the passages that are labelled with its standard."""
    report, catalog = auditor.report, auditor.catalog
    links = {**catalog.predecessors(asked.id), **catalog.successors.get(asked.id, {})}
    related = [asked, *(catalog.disclosures[id_] for id_ in links if id_ in catalog.disclosures)]
    in_force = catalog.in_force(report.editions)
    used = list(filter(auditor.is_listed, related)) or [it for it in related if it in in_force] or [asked]
    finding = min(map(auditor.finding_on, used), key=lambda it: list(OUTCOMES).index(it.status))
    comparison = Comparison(
        **dict(finding.model_copy(update={"report": name})),
        **report.model_dump(include={"company", "year", "sector"}),
        asked=asked.code,
        asked_edition=asked.edition,
        asked_title=asked.title,
        asked_link=links.get(f"{finding.gri}:{finding.gri_edition}"),
    )
    standard = finding.gri.partition("-")[0]
    comparison.count(p for p in paragraphs if any(it.gri_standard == standard for it in chosen_labels(p, wanted)))
    return comparison
