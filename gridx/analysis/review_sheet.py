"""Annotations as a sheet for a person to fill in, and the verdicts that people have given."""

from collections.abc import Iterator
from pathlib import Path

from gridx.analysis.export import Row, described, sdg_code
from gridx.errors import UsageError
from gridx.records import Annotation
from gridx.spreadsheets.workbook import Sheet, write_workbook
from gridx.spreadsheets.writer import write_rows
from gridx.store.records import Filter, Report, display_names
from gridx.store.snapshot import Snapshot
from gridx.taxonomy.catalog import Catalog

_COLUMNS = {
    "verdict": str,
    "note": str,
    "gri": str,
    "gri_title": str,
    "sdg": str,
    "sdg_title": str,
    "role": str,
    "text": str,
    "heading": str,
    "report": str,
    "pdf_page": int,
    "printed_page": int,
    "current": str,
    "confidence": float,
    "link": str,
    "origin": str,
}
_INSTRUCTIONS = [
    "To judge a label, choose accept or reject under verdict. Rows with no verdict change nothing.",
    "To add a label, copy the paragraph's row, type the codes under gri and sdg, and choose add.",
    "Only verdict, note, gri, sdg, text, report and pdf_page are read. You may sort, filter and delete rows.",
    "Save the file, then run: gridx review import FILE",
]


def write_review_sheet(snapshot: Snapshot, wanted: Filter, catalog: Catalog, path: Path, unlabelled: bool) -> int:
    """Write one row for each annotation, and count the rows."""
    rows = list(_rows(snapshot, wanted, catalog, unlabelled))
    if path.suffix.lower() == ".xlsx":
        review = Sheet("review", rows, _COLUMNS, choices={"verdict": ("accept", "reject", "add")})
        write_workbook([review, Sheet("how to", [{"How to review": line} for line in _INSTRUCTIONS])], path)
    elif path.suffix.lower() == ".csv":
        write_rows(rows, path, _COLUMNS)
    else:
        raise UsageError(f"{path} is no spreadsheet. End its name with .xlsx or .csv.")
    return len(rows)


def given_verdicts(snapshot: Snapshot, catalog: Catalog) -> list[Row]:
    """The latest verdict on each label, in the columns of a review sheet, and whether its quote is still found."""
    names = display_names(snapshot.all_reports())
    lost = {(review.report_id, review.pdf_page, review.quote) for review in snapshot.unplaced_reviews()}
    latest = {(r.report_id, r.pdf_page, r.quote, r.label.pair): r for r in snapshot.reviews() if r.report_id in names}
    return [
        {
            "verdict": review.verdict,
            "note": review.note,
            **_label(review.label, catalog),
            "gri": review.label.gri_id,
            "text": review.quote,
            "report": names[review.report_id],
            "pdf_page": review.pdf_page,
            "placed": key[:3] not in lost,
        }
        for key, review in latest.items()
    ]


def _rows(snapshot: Snapshot, wanted: Filter, catalog: Catalog, unlabelled: bool) -> Iterator[Row]:
    names = display_names(snapshot.all_reports())
    for report in snapshot.reports(wanted):
        for paragraph in snapshot.paragraphs_of(report, wanted):
            place = paragraph.model_dump(include={"text", "heading", "pdf_page", "printed_page"})
            place["report"] = names[report.report_id]
            for annotation in filter(wanted.matches, paragraph.annotations):
                yield place | _label(annotation, catalog) | _standing(annotation, report, catalog)
            if unlabelled and not paragraph.annotations:
                yield place


def _label(annotation: Annotation, catalog: Catalog) -> Row:
    fields = described(annotation, catalog) | {"sdg": sdg_code(annotation)}
    return {field: fields[field] for field in ("gri", "gri_title", "sdg", "sdg_title", "role", "link")}


def _standing(annotation: Annotation, report: Report, catalog: Catalog) -> Row:
    usual = [disclosure.id for disclosure in catalog.resolve(annotation.gri, None, report.editions)]
    return {
        # An edition column would go stale when a person types another code, so the code carries it where needed.
        "gri": annotation.gri if usual == [annotation.gri_id] else annotation.gri_id,
        "current": " by ".join(filter(None, (annotation.verdict, annotation.verdict_by))),
        "confidence": annotation.confidence and round(annotation.confidence, 2),
        "origin": annotation.origin,
    }
