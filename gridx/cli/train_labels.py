"""`gridx train labels`."""

from pathlib import Path

import click

import gridx
from gridx.cli import options
from gridx.cli.output import Columns, print_rows
from gridx.cli.terminal import progress_bars

_COLUMNS: Columns = {
    "Held-back reviews": "reviews",
    "Cases": "cases",
    "Held back by": "held_back_by",
    "Agreed before, %": "before",
    "After, %": "after",
}


@click.command("labels")
@options.store_option
@click.option("--out", type=options.FOLDER, required=True, help="The folder to write; give it to --indexes.")
@options.format_option
def train_labels(store: Path, out: Path, format: str) -> None:
    """Teach the labeller with a store's reviews.

    It prints how often the labeller agrees with reviews that it held back, before and after.

    \b
    Example:
      gridx train labels --store gridx-store --out my-indexes
      gridx relabel --indexes my-indexes
    """
    with progress_bars() as progress:
        agreements = gridx.Taxonomy.learn(store, out, progress=progress)
    print_rows(agreements, format, _COLUMNS)
    click.echo(f"Wrote {out}. To use it: gridx relabel --store {store} --indexes {out}", err=True)
