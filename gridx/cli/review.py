"""`gridx review`: people's verdicts, by way of a spreadsheet."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

import gridx
from gridx.cli.export import gri_label, sdg_label
from gridx.cli.options import EXISTING_FILE, FILE, filter_options, format_option, store_option
from gridx.cli.output import Columns, Row, print_rows

_COLUMNS: Columns = {
    "Id": "id",
    "Report": "report",
    "PDF page": "pdf_page",
    "Text": "text",
    "Label or figure": lambda row: _figure(row) if row["indicator"] else f"{gri_label(row)}\n{sdg_label(row)}".strip(),
    "Verdict": lambda row: row["verdict"] + ("" if row["placed"] else " (unplaced)"),
    "Note": "note",
    "By": lambda row: "\n".join(filter(None, [row["reviewer"], (row["reviewed_at"] or "").partition("T")[0]])),
}
_reviewer_option = click.option(
    "--reviewer", envvar="GRIDX_REVIEWER", show_envvar=True, help="Who decided; your login name if unset."
)


def _figure(row: Row) -> str:
    value = "" if row["value"] is None else f": {row['value']:,.12g}"
    return f"{row['indicator']} {row['year'] or 'latest'}{value}"


@click.group()
def review() -> None:
    """Judge labels and correct figures in a spreadsheet.

    \b
    Example:
      gridx review export --gri 305 --out review.xlsx
      gridx review import review.xlsx
    """


@review.command("export")
@click.option("--out", type=FILE, required=True, help="A new .xlsx or .csv file.")
@click.option("--unlabelled", is_flag=True, help="Give paragraphs without labels a row too, to add labels to.")
@click.option("--figures", is_flag=True, help="Write the reports' figures in place of their labels.")
@filter_options
@store_option
def export_sheet(out: Path, store: Path, **chosen: Any) -> None:
    """Write a sheet with an empty verdict column to fill in.

    \b
    Example:
      gridx review export --report acme-2023.pdf --include-rejected --out review.xlsx
    """
    count = gridx.Store(store).export_review(out, **chosen)
    click.echo(f"Wrote {count:,} rows to {out}. Fill in the verdict column, then import it.", err=True)


@review.command("import")
@click.argument("file", type=EXISTING_FILE)
@_reviewer_option
@store_option
@format_option
def import_sheet(file: Path, reviewer: str | None, store: Path, format: str) -> None:
    """Store a sheet's verdicts. If a row is bad, nothing changes.

    \b
    Example:
      gridx review import review.xlsx
    """
    print_rows([asdict(gridx.Store(store).import_review(file, reviewer=reviewer))], format)


@review.command("list")
@click.option("--unplaced", is_flag=True, help="Only those whose quote the report no longer holds.")
@store_option
@format_option
def list_reviews(unplaced: bool, store: Path, format: str) -> None:
    """List the verdicts that people have given.

    \b
    Example:
      gridx review list --unplaced
    """
    print_rows(gridx.Store(store).reviews(unplaced=unplaced), format, _COLUMNS)


@review.command("withdraw")
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@_reviewer_option
@store_option
@format_option
def withdraw(ids: tuple[str, ...], reviewer: str | None, store: Path, format: str) -> None:
    """Take back verdicts, by their ids in `review list`.

    \b
    Example:
      gridx review withdraw 5d41402a
    """
    print_rows(gridx.Store(store).withdraw_review(ids, reviewer=reviewer), format, _COLUMNS, title="Withdrawn")
