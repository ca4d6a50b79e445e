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
    """Count the labels by verdict, origin and score, and say who decided them.

    \b
    Example:
      gridx stats --cited-only
    """
    rows = gridx.Store(store).stats(**filters)
    fields = ("origin", "scores", "triples", "unchecked", "accepted", "rejected", "retention")
    means = {"Mean score, accepted": "mean_accepted", "Mean score, rejected": "mean_rejected"}
    deciders = {"Decided by confidence, judge, person": "{by_confidence}, {by_judge}, {by_person}".format_map}
    print_rows(
        rows, format, {"Labels" if field == "triples" else field.title(): field for field in fields} | means | deciders
    )
