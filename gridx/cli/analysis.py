"""What `gridx audit` and `gridx compare` share."""

from collections.abc import Sequence
from typing import Any

import click

from gridx.cli.options import FILE
from gridx.cli.output import Columns, Row, print_rows

claims_option = click.option("--claims", is_flag=True, help="Print the stored claims instead, a sentence a row.")
out_option = click.option(
    "--out",
    type=FILE,
    help="A .xlsx, .csv, .jsonl or .parquet file to write in place of stdout. A workbook holds the claims too.",
)


def print_actions(coverage: Sequence[Any]) -> None:
    """A table of how many claims of each kind each topic has."""
    from gridx.analysis import display
    from gridx.analysis.actions import CAVEAT

    counts = {action.title(): action for action in ("implemented", "planning", "indeterminate")}
    columns: Columns = {"Topic": display.topic_name, **counts, "Paragraphs unread": "passages_unread"}
    print_rows(display.flat(coverage), "table", columns, "Claims (--claims lists their sentences)")
    click.echo(CAVEAT, err=True)
    explain_sdgs(coverage)


def print_statements(records: Sequence[Any], format: str, *fields: str) -> None:
    """A row for each claim. `fields` name what it is counted under."""
    from gridx.analysis import display
    from gridx.analysis.actions import CAVEAT

    def under(row: Row) -> str:
        return display.topic_name(row) if "scheme" in row else display.asked_name(row)

    rows = display.statement_rows(records, *fields)
    columns: Columns = {
        "Topic": under,
        "Where": lambda row: f"{row['report']}\n{display.page_name(row)}",
        "Action": "action",
        "Aspect": "aspect",
        "Sentence": "sentence",
    }
    print_rows(rows, format, columns)
    click.echo(CAVEAT if rows else "`gridx claims --help` tells how to extract a store's claims.", err=True)
    explain_sdgs(records if rows else [])


def explain_sdgs(records: Sequence[Any]) -> None:
    """Say what the SDG rows among these count, if there are any."""
    from gridx.analysis.topics import SDG_BASIS

    if any(getattr(record, "scheme", None) == "sdg" for record in records):
        click.echo(SDG_BASIS, err=True)
