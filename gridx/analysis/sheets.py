"""The analyses as files. A workbook opens on a sheet to read, and has the plain rows behind it."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from gridx.analysis import actions, wording
from gridx.analysis.audit import findings
from gridx.analysis.compare import Comparison
from gridx.analysis.coverage import Coverage
from gridx.analysis.wording import Row, flat, statement_rows
from gridx.spreadsheets.writer import write_rows

Sheets = Mapping[str, Sequence[Row]]

_AUDIT_NOTES = [
    {"term": "Findings", "meaning": findings.CAVEAT},
    *({"term": status, "meaning": f"{it.name}. {it.meaning}"} for status, it in findings.OUTCOMES.items()),
]
_CLAIMS_NOTE = {"term": "Claims", "meaning": actions.CAVEAT}
_SHARE_NOTE = {
    "term": "Coverage",
    "meaning": "Per cent of a report's words that lie in passages with the label, averaged over a group's reports.",
}


def write_audit(audit: findings.Audit, path: Path) -> None:
    rows = flat(audit.findings)
    first = {"Draft content index": list(map(_draft_row, rows))} if audit.is_draft else {}
    sheets: Sheets = {
        **first,
        "Findings": rows,
        "Claims by topic": flat(audit.claims),
        "Claims": statement_rows(audit.claims, "scheme", "code", "title"),
        "Notes": [*_AUDIT_NOTES, _CLAIMS_NOTE],
    }
    _write(rows, sheets, path)


def write_comparisons(comparisons: Sequence[Comparison], path: Path) -> None:
    def cell(row: Row) -> str:
        return "\n".join(
            filter(None, [wording.status_name(row), wording.evidence_cell(row), wording.actions_cell(row)])
        )

    rows = flat(comparisons)
    sheets: Sheets = {
        "Side by side": _crossed(rows, "report", wording.report_name, wording.asked_name, cell),
        "Findings": rows,
        "Claims": statement_rows(comparisons, "asked", "asked_title", "company"),
        "Notes": [*_AUDIT_NOTES, _CLAIMS_NOTE],
    }
    _write(rows, sheets, path)


def write_overview(coverage: Sequence[Coverage], path: Path) -> None:
    rows = flat(coverage)
    shares = _crossed(rows, "group", lambda it: it["group"], wording.topic_name, lambda it: round(100 * it["share"], 2))
    sheets: Sheets = {
        "Coverage (% of words)": shares,
        "Coverage and claims": rows,
        "Claims": statement_rows(coverage, "group", "scheme", "code", "title"),
        "Notes": [_SHARE_NOTE, _CLAIMS_NOTE],
    }
    _write(rows, sheets, path)


def _draft_row(finding: Row) -> Row:
    return {
        "code": finding["gri"],
        "edition": finding["gri_edition"],
        "title": finding["gri_title"],
        "pages": wording.page_ranges(finding["evidence_printed_pages"]),
        "PDF pages": wording.page_ranges(finding["evidence_pdf_pages"]),
        "evidence": wording.evidence_cell(finding),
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
