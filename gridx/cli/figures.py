"""`gridx figures`: each report's headline numbers."""

from pathlib import Path
from typing import Any

import click

import gridx
from gridx.cli import options
from gridx.cli.output import Columns, Row, print_rows
from gridx.cli.terminal import progress_bars


@click.command()
@click.option("--indicator", multiple=True, metavar="NAME", help="Only this indicator, e.g. scope1 or employees.")
@click.option("--all-years", is_flag=True, help="Add the earlier periods that a report prints.")
@options.report_filters
@click.option(
    "--out",
    type=options.FILE,
    help="A .xlsx, .csv, .jsonl or .parquet file to write in place of stdout. A workbook opens on a peer table.",
)
@options.store_option
@options.format_option
def figures(store: Path, format: str, out: Path | None, **chosen: Any) -> None:
    """Give each report's emissions, energy, water, waste and workforce figures, with unit, year and page.

    A value is the whole organisation's, for the latest period. Where gridx is unsure it gives a reason instead.
    Add indicators of your own in the store's indicators.toml.

    \b
    Example:
      gridx figures --indicator scope1 --all-years
      gridx figures --out peers.xlsx
    """
    from gridx.analysis.display import page_name

    with progress_bars() as progress:
        rows = gridx.Store(store).figures(out=out, progress=progress, **chosen)
    if out:
        click.echo(f"Wrote {len(rows):,} rows to {out}.", err=True)
        return
    columns: Columns = {
        "Report": "report",
        "Indicator": "indicator",
        "Value": _value_cell,
        "Year": "year",
        "Page": page_name,
        "Confidence": lambda row: (
            "person" if row["origin"] == "person" else row["confidence"] and f"{row['confidence']:.2f}"
        ),
        "Quote": "quote",
    }
    print_rows(rows, format, columns)


def _value_cell(row: Row) -> str:
    from gridx.analysis.peer_table import amount

    if row["value"] is None:
        return f"({row['reason']})"
    restated = None if row["restated"] is None else f"restated: {amount(row['restated'])}"
    return "\n".join(filter(None, [f"{amount(row['value'])} {row['unit']}", row["basis"], restated]))
