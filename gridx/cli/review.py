"""`gridx review`: people's verdicts, by way of a spreadsheet."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

import gridx
from gridx.cli.export import gri_label, sdg_label
from gridx.cli.options import EXISTING_FILE, filter_options, format_option, store_option
from gridx.cli.output import Columns, print_rows

_COLUMNS: Columns = {
    "Report": "report",
    "PDF page": "pdf_page",
    "Text": "text",
    "GRI": gri_label,
    "SDG": sdg_label,
    "Verdict": lambda row: row["verdict"] + ("" if row["placed"] else " (unplaced)"),
    "Note": "note",
}


@click.group()
def review() -> None:
    """Accept, reject or add labels in a spreadsheet.

    \b
    Example:
      gridx review export --gri 305 --out review.xlsx
      gridx review import review.xlsx
    """


@review.command("export")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), required=True, help="A new .xlsx or .csv file.")
@click.option("--unlabelled", is_flag=True, help="Give paragraphs without labels a row too, to add labels to.")
@filter_options
@store_option
def export_sheet(out: Path, unlabelled: bool, store: Path, **filters: Any) -> None:
    """Write a sheet with an empty verdict column to fill in.

    \b
    Example:
      gridx review export --report acme-2023.pdf --include-rejected --out review.xlsx
    """
    count = gridx.Store(store).export_review(out, unlabelled=unlabelled, **filters)
    click.echo(f"Wrote {count:,} rows to {out}. Write accept, reject or add under verdict, then import it.", err=True)


@review.command("import")
@click.argument("file", type=EXISTING_FILE)
@store_option
@format_option
def import_sheet(file: Path, store: Path, format: str) -> None:
    """Store a sheet's verdicts. If a row is bad, nothing changes.

    \b
    Example:
      gridx review import review.xlsx
    """
    print_rows([asdict(gridx.Store(store).import_review(file))], format)


@review.command("list")
@click.option("--unplaced", is_flag=True, help="Only those whose quote a new parse of the report no longer holds.")
@store_option
@format_option
def list_reviews(unplaced: bool, store: Path, format: str) -> None:
    """List the verdicts that people have given.

    \b
    Example:
      gridx review list --unplaced
    """
    print_rows(gridx.Store(store).reviews(unplaced=unplaced), format, _COLUMNS)
