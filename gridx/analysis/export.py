"""A store's contents as flat tables."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal, TypedDict

from gridx.arguments import require_among
from gridx.records import Annotation
from gridx.spreadsheets.cells import Columns
from gridx.store.records import Filter, Report, StoredParagraph
from gridx.store.snapshot import Snapshot
from gridx.taxonomy.catalog import Catalog
from gridx.taxonomy.editions import REUSED_NUMBERS, UNIVERSAL_2016

TableName = Literal["annotations", "training", "claims"]
Row = dict[str, Any]


class AspectAction(TypedDict):
    aspect: str
    action: str


_PLACE = {"report": str, "pdf_page": int, "printed_page": int, "heading": str}
_PROVENANCE = {"kind": str, "cited": bool, "position": int}
_REPORT = {"company": str, "year": int, "sector": str, "language": str, "report_id": str, "inferred": list[str]}
_LABEL = {
    "gri_standard": str,
    "gri": str,
    "gri_edition": str,
    "gri_title": str,
    "sdg": int,
    "sdg_target": str,
    "sdg_title": str,
    "score": float,
    "confidence": float,
    "link": str,
    "origin": str,
    "role": str,
    "cited_as": str,
    "cited_as_link": str,
    "verdict": str,
    "verdict_by": str,
    "p_yes": float,
    "reason": str,
    "rationale": str,
}
_LABEL_SETS = {
    "gri_standards": list[str],
    "gri_disclosures": list[str],
    "sdgs": list[int],
    "sdg_targets": list[str],
    "inferred_links": list[str],
}
_CLAIM = {"sentence": str, "aspect": str, "action": str, "start": int, "end": int}


@dataclass(frozen=True)
class Table:
    columns: Columns
    fields: Callable[[StoredParagraph, Filter, Catalog], Iterator[Row]]
    """The fields that are particular to each of a paragraph's rows."""

    def rows(self, snapshot: Snapshot, wanted: Filter, catalog: Catalog) -> Iterator[Row]:
        """In reading order, holding one report at a time. A wrong filter raises before the first row is asked for."""
        return (
            {column: row[column] for column in self.columns}
            for report in snapshot.reports(wanted)
            for paragraph in snapshot.paragraphs_of(report, wanted)
            for fields in self.fields(paragraph, wanted, catalog)
            for row in [_context(report, paragraph) | fields]
        )


def described(label: Annotation, catalog: Catalog) -> Row:
    """The label's fields, with the names of its codes and what joins a retired code to it."""
    disclosure = catalog.disclosures.get(label.gri_id)
    sdg = catalog.sdgs.get(sdg_code(label))
    return label.model_dump() | {
        "gri_title": disclosure and disclosure.title,
        "sdg_title": sdg and sdg.title,
        "cited_as_link": catalog.successors.get(label.cited_as or "", {}).get(label.gri_id),
    }


def sdg_code(label: Annotation) -> str:
    """The target, else the goal, else nothing."""
    return label.sdg_target or str(label.sdg or "")


def _context(report: Report, paragraph: StoredParagraph) -> Row:
    own = {field: getattr(paragraph, field) for field in (*_PLACE, *_PROVENANCE, "text", "goals")}
    return own | {field: getattr(report, field) for field in _REPORT}


def _labels(paragraph: StoredParagraph, wanted: Filter, catalog: Catalog) -> Iterator[Row]:
    claims = None
    if paragraph.claims is not None:
        claims = [AspectAction(aspect=claim.aspect, action=claim.action) for claim in paragraph.claims]
    for label in filter(wanted.matches, paragraph.annotations):
        yield described(label, catalog) | {"claims": claims}


def _training(paragraph: StoredParagraph, wanted: Filter, catalog: Catalog) -> Iterator[Row]:
    yield _label_sets(paragraph)


def _claims(paragraph: StoredParagraph, wanted: Filter, catalog: Catalog) -> Iterator[Row]:
    for claim in paragraph.claims or []:
        yield claim.model_dump() | _label_sets(paragraph)


def _label_sets(paragraph: StoredParagraph) -> Row:
    """All that hold, whichever of them the filter asked for: a label left out would read as a negative."""
    held = [label for label in paragraph.annotations if label.verdict != "rejected"]
    return {
        "gri_standards": sorted({_standard(a) for a in held}),
        "gri_disclosures": sorted({a.gri_id for a in held}),
        "sdgs": sorted({a.sdg for a in held if a.sdg}),
        "sdg_targets": sorted({a.sdg_target for a in held if a.sdg_target}),
        "inferred_links": sorted({a.pair for a in held if a.link == "inferred"}),
    }


def _standard(label: Annotation) -> str:
    """A bare 102 or 103 is the standard of 2016, as it is in a filter."""
    is_new_subject = label.gri_standard in REUSED_NUMBERS and label.gri_edition != UNIVERSAL_2016[label.gri_standard]
    return f"{label.gri_standard}:{label.gri_edition}" if is_new_subject else label.gri_standard


TABLES: dict[TableName, Table] = {
    "annotations": Table(
        {**_PLACE, "text": str, **_LABEL, "claims": list[AspectAction], **_PROVENANCE, **_REPORT}, _labels
    ),
    "training": Table({"text": str, **_LABEL_SETS, "goals": list[int], **_PLACE, **_PROVENANCE, **_REPORT}, _training),
    "claims": Table({**_PLACE, **_CLAIM, **_LABEL_SETS, **_PROVENANCE, **_REPORT}, _claims),
}


def table_named(name: TableName) -> Table:
    require_among(TABLES, "table", name)
    return TABLES[name]
