"""`gridx export`: the store's tables, to stdout or to a file."""

from pathlib import Path
from typing import Any

import click

import gridx
from gridx.cli.options import FILE, filter_options, format_option, store_option
from gridx.cli.output import Columns, Row, print_rows


def gri_label(row: Row) -> str:
    return f"{row['gri']} {row['gri_title']}"


def sdg_label(row: Row) -> str:
    link = "" if row["link"] == "official" else f" ({row['link']})"
    return f"{row.get('sdg_target') or row['sdg']} {row['sdg_title']}{link}" if row["sdg"] else ""


_PLACE = {"Report": "report", "PDF page": "pdf_page"}
_LABEL_SETS = {"GRI": "gri_disclosures", "SDGs": "sdgs", "Inferred links": "inferred_links"}
_COLUMNS: dict[str, Columns] = {
    "annotations": {
        **_PLACE,
        "Text": "text",
        "GRI": gri_label,
        "SDG": sdg_label,
        "Role": "role",
        "Confidence": "confidence",
        "Verdict": "verdict",
    },
    "training": {**_PLACE, "Text": "text", **_LABEL_SETS},
    "claims": {**_PLACE, "Sentence": "sentence", "Aspect": "aspect", "Action": "action", **_LABEL_SETS},
}


@click.command()
@click.option(
    "--table",
    type=click.Choice(list(_COLUMNS)),
    default="annotations",
    help="A row for each label, for each paragraph (a multi-label training set) or for each claim.",
)
@click.option("--out", type=FILE, help="A .csv, .xlsx, .jsonl or .parquet file to write in place of stdout.")
@filter_options
@store_option
@format_option
def export(table: Any, out: Path | None, store: Path, format: str, **filters: Any) -> None:
    """Export the labels, a training set or the claims.

    Claims are there once `gridx claims` has run on the store.

    \b
    Example:
      gridx export --gri 305 --year 2023 --out emissions.xlsx
      gridx export --table training --cited-only --out train.parquet
      gridx export --format jsonl
    """
    if out is None:
        print_rows(gridx.Store(store).rows(table, **filters), format, _COLUMNS[table])
        if format == "csv":
            click.echo("For a spreadsheet, write the file with --out: it keeps 2-7 from becoming a date.", err=True)
        return
    if format != "table" and out.suffix.lower() != f".{format}":
        raise click.UsageError(f"--format {format} is for stdout. The suffix of {out} chooses the file's format.")
    count = gridx.Store(store).export(out, table, **filters)
    click.echo(f"Wrote {count:,} rows to {out}.", err=True)
