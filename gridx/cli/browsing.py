"""`gridx search`, `show` and `reports`."""

from pathlib import Path
from typing import Any

import click

import gridx
from gridx.cli import naming, options
from gridx.cli.output import Columns, print_rows
from gridx.cli.terminal import printable

_PARAGRAPH_COLUMNS: Columns = {"Text": naming.text_cell, "Labels": naming.labels_cell}


@click.command()
@click.argument("query", required=False)
@options.store_option
@click.option("--near", metavar="CODE", help="Rank by nearness to a GRI disclosure or an SDG target.")
@click.option("--limit", type=click.IntRange(1), help="How many paragraphs: 10, or all under --per-report.")
@click.option(
    "--per-report", type=click.IntRange(1), is_flag=False, flag_value=1, metavar="[N]", help="Each report's best N."
)
@options.filter_options
@options.format_option
def search(query: str | None, store: Path, format: str, **chosen: Any) -> None:
    """Find paragraphs by meaning and words, or by code.

    \b
    Example:
      gridx search "water stress" --sdg 6
      gridx search --near 305-1 --per-report 1
    """
    hits = gridx.Store(store).search(query, **chosen)
    names = naming.report_names(hits)
    where = {"Where": lambda hit: f"{names[hit['report_id']]}\n{naming.page_cell(hit)}\nscore {hit['score']:.2f}"}
    print_rows(hits, format, {**where, **_PARAGRAPH_COLUMNS})


@click.command()
@click.argument("report")
@options.store_option
@click.option("--page", type=int, help="Only this PDF page.")
@click.option("--printed", is_flag=True, help="Take --page as the number printed on the page.")
@options.rejected_option
@options.min_confidence_option
@options.format_option
def show(report: str, store: Path, format: str, **chosen: Any) -> None:
    """Print a report's paragraphs with their labels.

    \b
    Example:
      gridx show acme-2024.pdf --page 12
    """
    print_rows(gridx.Store(store).show(report, **chosen), format, {"Page": naming.page_cell, **_PARAGRAPH_COLUMNS})


@click.command()
@options.store_option
@options.format_option
def reports(store: Path, format: str) -> None:
    """List the store's reports.

    \b
    Example:
      gridx reports --format csv
    """
    listed = gridx.Store(store).reports()
    names = naming.report_names(listed)
    columns: Columns = {
        "Report": lambda row: names[row["report_id"]],
        "Status": lambda row: ": ".join(filter(None, [row["status"], row["cause"], row["stale"] and "stale"])),
        "Pages": lambda row: f"{row['pages']}" + (f" ({n} unread)" if (n := len(row["unreadable_pages"])) else ""),
        "Paragraphs": "paragraphs",
        "Content index": "index_status",
        "Language": "language",
    }
    known = [field for field in ("company", "year", "sector") if any(getattr(report, field) for report in listed)]
    print_rows(listed, format, {**columns, **naming.metadata_columns(known)})
    if stale := [report for report in listed if report.stale]:
        others = f"\nThe same goes for {len(stale) - 1} more; `gridx index` takes a folder." if stale[1:] else ""
        click.echo(printable(f"{stale[0].report} is stale. {stale[0].stale}{others}"), err=True)
