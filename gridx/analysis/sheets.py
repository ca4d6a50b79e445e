"""The analyses as files. A workbook opens on a sheet to read, and has the plain rows behind it."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from gridx.analysis import actions, display
from gridx.analysis.audit import findings
from gridx.analysis.compare import Comparison
from gridx.analysis.coverage import Coverage
from gridx.analysis.display import Row, flat, statement_rows
from gridx.analysis.peer_table import PEER_NOTES, figure_cell, peer_rows
from gridx.analysis.topics import SDG_BASIS
from gridx.figures.indicators import Indicator
from gridx.figures.records import Figure
from gridx.spreadsheets.writer import write_rows
from gridx.store.records import Report

Sheets = Mapping[str, Sequence[Row]]

_AUDIT_NOTES = [
    {"term": "Findings", "meaning": findings.CAVEAT},
    *({"term": status, "meaning": f"{it.name}. {it.meaning}"} for status, it in findings.OUTCOMES.items()),
]
_CLAIMS_NOTE = {"term": "Claims", "meaning": actions.CAVEAT}
_SDG_NOTE = {"term": "SDGs", "meaning": SDG_BASIS}
_SHARE_NOTE = {
    "term": "Coverage",
    "meaning": "Per cent of a report's words that lie in paragraphs with the label, averaged over a group's reports.",
}


def write_audit(audit: findings.Audit, path: Path) -> None:
    rows = flat(audit.findings)
    first: Sheets = (
        {"Draft content index": list(map(_draft_row, rows))} if audit.is_draft else {"Leads": flat(audit.leads)}
    )
    sheets: Sheets = {
        **first,
        "Findings": rows,
        "Claims by topic": flat(audit.claims),
        "Claims": statement_rows(audit.claims, "scheme", "code", "title"),
        "Notes": [*_AUDIT_NOTES, _CLAIMS_NOTE, _SDG_NOTE],
    }
    _write(rows, sheets, path)


def write_figures(
    figures: Sequence[Figure], reports: Sequence[Report], indicators: Sequence[Indicator], path: Path
) -> None:
    rows = flat(figures)
    _write(rows, {"Peers": peer_rows(figures, reports, indicators), "Figures": rows, "Notes": PEER_NOTES}, path)


def write_comparisons(
    comparisons: Sequence[Comparison],
    figures: Sequence[Figure],
    reports: Sequence[Report],
    indicators: Sequence[Indicator],
    path: Path,
) -> None:
    def cell(row: Row) -> str:
        return "\n".join(
            filter(
                None,
                [display.status_name(row), figure_cell(row), display.evidence_cell(row), display.actions_cell(row)],
            )
        )

    rows, names = flat(comparisons), {it.name for it in indicators}
    shown = [it for it in figures if it.indicator in names]
    sheets: Sheets = {
        "Peers": peer_rows(shown, reports, indicators),
        "Side by side": _crossed(rows, "report", display.report_name, display.asked_name, cell),
        "Findings": rows,
        "Figures": flat(shown),
        "Claims": statement_rows(comparisons, "asked", "asked_title", "company"),
        "Notes": [*(PEER_NOTES if shown else []), *_AUDIT_NOTES, _CLAIMS_NOTE],
    }
    _write(rows, sheets, path)


def write_overview(coverage: Sequence[Coverage], path: Path) -> None:
    rows = flat(coverage)
    shares = _crossed(rows, "group", lambda it: it["group"], display.topic_name, lambda it: round(100 * it["share"], 2))
    sheets: Sheets = {
        "Coverage (% of words)": shares,
        "Coverage and claims": rows,
        "Claims": statement_rows(coverage, "group", "scheme", "code", "title"),
        "Notes": [_SHARE_NOTE, _CLAIMS_NOTE, _SDG_NOTE],
    }
    _write(rows, sheets, path)


def _draft_row(finding: Row) -> Row:
    return {
        "code": finding["gri"],
        "edition": finding["gri_edition"],
        "title": finding["gri_title"],
        "pages": display.page_ranges(finding["evidence_printed_pages"]),
        "PDF pages": display.page_ranges(finding["evidence_pdf_pages"]),
        "evidence": display.evidence_cell(finding),
    }


def _crossed(
    rows: Sequence[Row],
    corner: str,
    down: Callable[[Row], str],
    across: Callable[[Row], str],
    cell: Callable[[Row], object],
) -> list[Row]:
    lines: dict[str, dict[str, object]] = defaultdict(dict)
    for row in rows:
        lines[down(row)][across(row)] = cell(row)
    return [{corner: name, **cells} for name, cells in lines.items()]


def _write(rows: Sequence[Row], sheets: Sheets, path: Path) -> None:
    if path.suffix.lower() == ".xlsx":
        from gridx.spreadsheets.workbook import Sheet, write_workbook

        write_workbook([Sheet(title, lines) for title, lines in sheets.items() if lines], path)
    else:
        write_rows(rows, path)
