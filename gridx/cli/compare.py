"""`gridx compare`: reports side by side."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import click

import gridx
from gridx.cli import analysis, options
from gridx.cli.output import Columns, Row, print_rows
from gridx.cli.terminal import progress_bars

_GROUPS_PER_TABLE = 7


@click.command()
@click.option("--topics", type=click.Choice(["gri", "sdg"]), help="The overview's rows: standards (default) or goals.")
@click.option(
    "--by",
    type=click.Choice(["company", "report", "year", "sector"]),
    help="The overview's columns; company by default, or the report where that is not set.",
)
@analysis.claims_option
@analysis.out_option
@options.filter_options
@options.store_option
@options.format_option
def compare(
    gri: tuple[str, ...],
    topics: Any,
    by: Any,
    claims: bool,
    out: Path | None,
    store: Path,
    format: str,
    **filters: Any,
) -> None:
    """Set reports side by side on the --gri disclosures, or give an overview of their coverage.

    With --gri, each report shows its figure, its best quote, the page and the audit's finding. Without it, each GRI
    standard or SDG shows its share of the reports' words.

    \b
    Example:
      gridx compare --gri 305-1,303-3,403-9 --out peers.xlsx
      gridx compare --topics sdg --by sector
    """
    if gri and (topics or by):
        raise click.UsageError("--topics and --by shape the overview. Leave out either them or --gri.")
    rows: Sequence[Any]
    with progress_bars() as progress:
        if gri:
            rows = gridx.Store(store).compare(gri, out=out, progress=progress, **filters)
        else:
            topics = topics or ("sdg" if filters["sdg"] else "gri")
            rows = gridx.Store(store).coverage(topics, by=by or "company", out=out, progress=progress, **filters)
    if out:
        click.echo(f"Wrote {len(rows):,} rows to {out}.", err=True)
    elif claims:
        under = ("asked", "asked_edition", "asked_title") if gri else ("group", "scheme", "code", "title")
        analysis.print_statements(rows, format, *under)
    else:
        _print(rows, format, is_overview=not gri)
        analysis.explain_sdgs(rows)


def _print(records: Sequence[Any], format: str, is_overview: bool) -> None:
    from gridx.analysis import actions, display

    rows = display.flat(records)
    if format != "table" or not rows:
        print_rows(rows, format)
        return
    has_claims = any(row["implemented"] is not None for row in rows)
    (_print_overview if is_overview else _print_side_by_side)(rows, has_claims)
    if has_claims:
        click.echo(f"{actions.CAVEAT} --claims lists the sentences.", err=True)


def _print_side_by_side(rows: Sequence[Row], has_claims: bool) -> None:
    from gridx.analysis import display
    from gridx.analysis.audit.findings import CAVEAT
    from gridx.analysis.peer_table import figure_cell

    columns: Columns = {"Finding": display.status_name, "Quote": display.evidence_cell}
    claims = {"Claims on its standard": display.actions_cell} if has_claims else {}
    for title, group in groupby(rows, display.asked_name):
        answers = list(group)
        figure = {"Figure": figure_cell} if answers[0]["indicator"] else {}
        print_rows(answers, "table", {"Report": display.report_name, **figure, **columns, **claims}, title)
    click.echo(CAVEAT, err=True)


def _print_overview(rows: Sequence[Row], has_claims: bool) -> None:
    from gridx.analysis import display

    def cell(row: Row) -> str:
        claims = "" if row["implemented"] is None else " ({implemented}/{planning}/{indeterminate})".format_map(row)
        return f"{row['share']:.1%}{claims}" if row["passages"] else "-"

    lines: dict[str, dict[str, str]] = {}
    for row in rows:
        topic, reports = display.topic_name(row), row["reports"]
        header = f"{row['group']}\n{reports} report{'' if reports == 1 else 's'}"
        lines.setdefault(topic, {"Topic": topic})[header] = cell(row)
    _, *headers = next(iter(lines.values()))
    title = "Share of words" + (" (claims: implemented/planning/indeterminate)" if has_claims else "")
    for start in range(0, len(headers), _GROUPS_PER_TABLE):
        shown = ["Topic", *headers[start : start + _GROUPS_PER_TABLE]]
        print_rows(lines.values(), "table", {header: header for header in shown}, title)
