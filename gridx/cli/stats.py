"""`gridx stats`."""

from pathlib import Path
from typing import Any

import click

import gridx
from gridx.cli import options
from gridx.cli.output import print_rows


@click.command()
@options.store_option
@options.filter_options
@options.format_option
def stats(store: Path, format: str, **filters: Any) -> None:
    """Count triples before and after the judge, by origin and by score.

    \b
    Example:
      gridx stats --cited-only
    """
    rows = gridx.Store(store).stats(**filters)
    fields = ("origin", "scores", "triples", "unchecked", "accepted", "rejected", "retention")
    means = {"Mean score, accepted": "mean_accepted", "Mean score, rejected": "mean_rejected"}
    print_rows(rows, format, {field.title(): field for field in fields} | means)
