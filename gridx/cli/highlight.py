"""`gridx highlight`: the labels, shown on the report's own pages."""

from pathlib import Path
from typing import Any

import click

import gridx
from gridx.cli.options import EXISTING_FILE, FILE, code_filters, min_confidence_option, rejected_option, store_option


@click.command()
@click.argument("report")
@click.option("--out", type=FILE, required=True, help="The PDF to write.")
@click.option("--pdf", type=EXISTING_FILE, help="Where the report is now, if it has moved since it was indexed.")
@code_filters
@click.option(
    "--role",
    multiple=True,
    type=click.Choice(["discloses", "discusses"]),
    help="Mark the labels with this role. Give both to mark every label.  [default: discloses]",
)
@rejected_option
@min_confidence_option
@store_option
def highlight(report: str, out: Path, pdf: Path | None, store: Path, **filters: Any) -> None:
    """Copy a report with the paragraphs and table rows that disclose highlighted, and their labels in a note.

    Green is accepted, yellow is unchecked and grey is rejected.

    \b
    Example:
      gridx highlight acme-2023.pdf --gri 305 --out acme-emissions.pdf
    """
    count = gridx.Store(store).highlight(report, out, pdf=pdf, **filters)
    click.echo(f"Highlighted {count:,} paragraphs in {out}.", err=True)
