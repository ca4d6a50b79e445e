"""Labels or figures as a sheet for a person to fill in."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import get_args

from gridx.analysis.export import Row, described, sdg_code
from gridx.analysis.peers import Peers
from gridx.errors import GridxError, UsageError
from gridx.records import Annotation, Role
from gridx.spreadsheets.cells import Columns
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
    "reviewer": str,
}
_FIGURE_COLUMNS = {
    "verdict": str,
    "note": str,
    "report": str,
    "indicator": str,
    "year": int,
    "value": float,
    "unit": str,
    "printed": str,
    "pdf_page": int,
    "printed_page": int,
    "quote": str,
    "confidence": float,
    "reason": str,
    "origin": str,
    "reviewer": str,
}
_INSTRUCTIONS = [
    "To judge a label, choose accept or reject under verdict. Rows with no verdict change nothing.",
    "To add a label, copy the paragraph's row, type the codes under gri and sdg, and choose add.",
    "To take back a verdict that you imported earlier, choose withdraw.",
    "Only verdict, note, gri, sdg, role, text, report, pdf_page and reviewer are read. Sort and delete rows freely.",
]
_FIGURE_INSTRUCTIONS = [
    "To confirm a figure, choose accept under verdict. Rows with no verdict change nothing.",
    "To correct it, type the value in the row's unit, and its pdf_page and quote, then choose accept.",
    "To have gridx read it from another page, empty value and quote, type the pdf_page, and choose accept.",
    "To leave the figure empty, choose reject. To take back a verdict that you imported earlier, choose withdraw.",
]


def write_label_sheet(snapshot: Snapshot, wanted: Filter, catalog: Catalog, path: Path, unlabelled: bool) -> int:
    """Write one row for each label, and count the rows."""
    choices = {"verdict": ("accept", "reject", "add", "withdraw"), "role": get_args(Role)}
    return _write(_rows(snapshot, wanted, catalog, unlabelled), _COLUMNS, choices, _INSTRUCTIONS, path)


def write_figure_sheet(snapshot: Snapshot, wanted: Filter, path: Path) -> int:
    """Write one row for each report and indicator, and count the rows."""
    names = display_names(snapshot.all_reports())
    peers = Peers(snapshot)
    rows = (
        figure.model_dump() | {"report": names[report.report_id]}
        for report in snapshot.reports(wanted)
        for figure in peers.figures(report)
    )
    return _write(rows, _FIGURE_COLUMNS, {"verdict": ("accept", "reject", "withdraw")}, _FIGURE_INSTRUCTIONS, path)


def _write(
    rows: Iterator[Row], columns: Columns, choices: Mapping[str, Sequence[str]], instructions: list[str], path: Path
) -> int:
    if path.exists():
        raise GridxError(f"{path} exists, and may hold verdicts that are not imported yet. Choose another name.")
    if path.suffix.lower() == ".csv":
        return write_rows(rows, path, columns)
    if path.suffix.lower() != ".xlsx":
        raise UsageError(f"{path} is no spreadsheet. End its name with .xlsx or .csv.")
    listed = list(rows)
    steps = [{"How to review": line} for line in [*instructions, "Save the file, then run: gridx review import FILE"]]
    write_workbook([Sheet("review", listed, columns, choices), Sheet("how to", steps)], path)
    return len(listed)


def _rows(snapshot: Snapshot, wanted: Filter, catalog: Catalog, unlabelled: bool) -> Iterator[Row]:
    names = display_names(snapshot.all_reports())
    for report in snapshot.reports(wanted):
        for paragraph in snapshot.paragraphs_of(report, wanted):
            place = paragraph.model_dump(include={"text", "heading", "pdf_page", "printed_page"})
            place["report"] = names[report.report_id]
            for label in filter(wanted.matches, paragraph.annotations):
                yield place | label_cells(label, catalog) | _standing(label, report, catalog)
            if unlabelled and not paragraph.annotations:
                yield place


def label_cells(label: Annotation, catalog: Catalog) -> Row:
    fields = described(label, catalog) | {"sdg": sdg_code(label)}
    return {field: fields[field] for field in ("gri", "gri_title", "sdg", "sdg_title", "role", "link")}


def _standing(label: Annotation, report: Report, catalog: Catalog) -> Row:
    usual = [disclosure.id for disclosure in catalog.resolve(label.gri, None, report.editions)]
    return {
        # An edition column would go stale when a person types another code, so the code carries it where needed.
        "gri": label.gri if usual == [label.gri_id] else label.gri_id,
        "current": " by ".join(filter(None, (label.verdict, label.verdict_by))),
        "confidence": label.confidence and round(label.confidence, 2),
        "origin": label.origin,
    }
