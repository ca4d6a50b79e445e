"""`gridx html`: the store's evidence as one page."""

from pathlib import Path
from typing import Any

import click

import gridx
from gridx.cli.options import FILE, filter_options, store_option
from gridx.cli.terminal import progress_bars


@click.command()
@click.argument("reports", metavar="[REPORT]...", nargs=-1)
@click.option("--out", type=FILE, required=True, help="The .html file to write.")
@click.option("--title", help="The page's heading.")
@filter_options
@store_option
def html(reports: tuple[str, ...], report: tuple[str, ...], out: Path, store: Path, **chosen: Any) -> None:
    """Write one page of figures, coverage, audits and quotes, for some reports or the whole store.

    The page loads nothing from the network.

    \b
    Example:
      gridx html --out peers.html
      gridx html acme-2024.pdf --out acme.html
    """
    with progress_bars() as progress:
        count = gridx.Store(store).html(out, report=reports + report, progress=progress, **chosen)
    click.echo(f"Wrote {out}, with {count:,} report{'' if count == 1 else 's'}.", err=True)
