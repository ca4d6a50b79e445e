"""`gridx metadata`: the company, year and sector of stored reports."""

from pathlib import Path

import click

import gridx
from gridx.cli.naming import metadata_columns
from gridx.cli.options import EXISTING_FILE, format_option, store_option
from gridx.cli.output import Columns, print_rows

_COLUMNS: Columns = {"Report": "report", **metadata_columns(["company", "year", "sector"])}


@click.command()
@click.argument("reports", nargs=-1, metavar="[REPORT]...")
@click.option("--company", help="The company that published it.")
@click.option("--year", help="The year that it covers.")
@click.option("--sector", help="The company's sector.")
@click.option("--file", type=EXISTING_FILE, help="A CSV or XLSX table with report, company, year and sector columns.")
@store_option
@format_option
def metadata(reports: tuple[str, ...], file: Path | None, store: Path, format: str, **options: str | None) -> None:
    """Set the company, year or sector of reports, without indexing again.

    An empty value, as in --sector "", clears it.

    \b
    Example:
      gridx metadata acme-2023.pdf --company Acme --year 2023 --sector Energy
      gridx metadata --file portfolio.xlsx
    """
    values = {field: value for field, value in options.items() if value is not None}
    if file and not (reports or values):
        changed = gridx.Store(store).import_metadata(file)
    elif reports and not file:
        changed = gridx.Store(store).set_metadata(reports, **values)
    else:
        raise click.UsageError("Give either reports with --company, --year or --sector, or --file alone.")
    print_rows(changed, format, _COLUMNS)
