"""`gridx audit`: a report's content index held against its text."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

import gridx
from gridx.cli import analysis
from gridx.cli.options import format_option, store_option
from gridx.cli.output import Columns, print_rows

if TYPE_CHECKING:
    from gridx.analysis.audit.findings import Audit


@click.command()
@click.argument("report")
@click.option("--leads", is_flag=True, help="Print only the findings that ask for a look, surest first.")
@analysis.claims_option
@analysis.out_option
@store_option
@format_option
def audit(report: str, leads: bool, claims: bool, out: Path | None, store: Path, format: str) -> None:
    """Hold a report's GRI content index against its text.

    Findings are leads for review. A report with no index gets a draft of one.

    \b
    Example:
      gridx audit acme-2024.pdf --leads
      gridx audit acme-2024.pdf --out audit.xlsx
    """
    result = gridx.Store(store).audit(report, out=out)
    if out:
        click.echo(f"Wrote {len(result.findings):,} findings to {out}.", err=True)
    elif claims:
        analysis.print_statements(result.claims, format, "scheme", "code", "title")
    else:
        _print_findings(result, leads, format)
        if format == "table" and result.claims and not leads:
            analysis.print_actions(result.claims)


def _print_findings(result: "Audit", only_leads: bool, format: str) -> None:
    from gridx.analysis import display
    from gridx.analysis.audit.findings import CAVEAT, OUTCOMES

    which = "evidence" if result.is_draft else "cited"
    columns: Columns = {
        "Disclosure": display.disclosure_name,
        "Pages" if result.is_draft else "Cited": lambda row: display.pages_name(row, which),
        "Finding": display.status_name,
        "Sure": lambda row: "" if row["confidence"] is None else f"{row['confidence']:.0%}",
        "Evidence": display.evidence_cell,
    }
    title = f"{'Draft content index' if result.is_draft else 'Audit'} of {result.report}"
    print_rows(result.leads if only_leads else result.findings, format, columns, title)
    counts = Counter(finding.status for finding in result.findings)
    summary = "".join(f"{outcome.name}: {counts[status]}. " for status, outcome in OUTCOMES.items() if counts[status])
    click.echo(f"{summary}\n{CAVEAT}".lstrip(), err=True)
