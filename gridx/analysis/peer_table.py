"""Figures as people read them: in words, and as a sheet of companies against indicators."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from gridx.figures.indicators import Indicator
from gridx.figures.records import Figure
from gridx.spreadsheets.cells import Number
from gridx.store.records import Report

PEER_NOTES = [
    {
        "term": "Peers",
        "meaning": "Each number links to its PDF page. An empty cell has its reason on the Figures sheet.",
    },
    {"term": "Change", "meaning": "Against the year before, as the same report prints it. For a share, in points."},
    {"term": "Yellow", "meaning": "A later report of the company prints another value for that year."},
]


def amount(value: float) -> str:
    return f"{value:,.{_decimals(value)}f}"


def figure_cell(comparison: Mapping[str, Any]) -> str:
    """A comparison's figure, such as "4,100 t CO2e, 2023 (PDF 41)", or why it has none."""
    if comparison["value"] is None:
        return f"No figure: {comparison['figure_reason']}" if comparison["indicator"] else ""
    unit, restated = comparison["unit"], comparison["figure_restated"]
    parts = [f"{amount(comparison['value'])} {unit}", comparison["figure_basis"], comparison["figure_year"]]
    page = f" (PDF {comparison['figure_pdf_page']})" if comparison["figure_pdf_page"] else ""
    return (
        ", ".join(map(str, filter(None, parts)))
        + page
        + ("" if restated is None else f"\nRestated: {amount(restated)} {unit}")
    )


def peer_rows(
    figures: Sequence[Figure], reports: Sequence[Report], indicators: Sequence[Indicator]
) -> list[dict[str, object]]:
    """A row for each report, with its latest period's figures."""
    latest: dict[str, dict[str, Figure]] = defaultdict(dict)
    for figure in figures:
        latest[figure.report_id].setdefault(figure.indicator, figure)
    ordered = sorted(
        (it for it in reports if latest[it.report_id]),
        key=lambda it: ((it.company or it.report).casefold(), it.year or 0),
    )
    return [_peer_row(report, latest[report.report_id], indicators) for report in ordered]


def _peer_row(report: Report, figures: Mapping[str, Figure], indicators: Sequence[Indicator]) -> dict[str, object]:
    year = report.year or max((it.year for it in figures.values() if it.year), default=None)
    row: dict[str, object] = {"Company": report.company or report.report, "Year": year}
    for indicator in indicators:
        figure = figures[indicator.name]
        row[f"{indicator.title} ({indicator.unit})"] = _linked(figure, report)
        row[f"{indicator.title}: change"] = _change(figure)
    remarks = (f"{it.title}: {remark}" for it in indicators for remark in _remarks(figures[it.name], year))
    return row | {"Remarks": "\n".join(remarks), "Report": next(iter(figures.values())).report}


def _linked(figure: Figure, report: Report) -> Number | None:
    if figure.value is None:
        return None
    link = f"{Path(report.path).absolute().as_uri()}#page={figure.pdf_page}" if figure.pdf_page else None
    digits = _decimals(figure.value)
    tip = f"PDF page {figure.pdf_page}: {(figure.quote or '').rpartition(chr(10))[2]}"
    return Number(
        figure.value, "#,##0" + ("." + "0" * digits if digits else ""), link, tip, figure.restated is not None
    )


def _change(figure: Figure) -> Number | None:
    if figure.value is None or figure.previous is None:
        return None
    if figure.unit == "%":
        return Number(round(figure.value - figure.previous, 6), '+0.0" pt";-0.0" pt";0.0" pt"')
    return Number(figure.value / figure.previous - 1, "+0.0%;-0.0%;0.0%") if figure.previous else None


def _remarks(figure: Figure, year: int | None) -> Iterator[str]:
    if figure.value is None:
        return
    if figure.year not in (None, year):
        yield f"for {figure.year}"
    if figure.basis:
        yield figure.basis
    if figure.restated is not None:
        yield f"restated as {amount(figure.restated)} in {figure.restated_in}"
    if figure.origin == "person":
        yield "reviewed by a person"


def _decimals(value: float) -> int:
    """Two at most, and none for thousands."""
    return 0 if value >= 1000 else len(f"{value:.2f}".rstrip("0").partition(".")[2])
