"""`gridx eval judge`."""

from pathlib import Path
from typing import Any

import click

import gridx
from gridx.cli import options
from gridx.cli.eval_labels import MEASURE_COLUMNS
from gridx.cli.output import print_rows
from gridx.cli.terminal import progress_bars


@click.command()
@click.argument("data", required=False, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--store",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Measure on the reviews in this store.",
)
@options.ollama_options
@click.option("--sample", type=click.IntRange(10), default=200, help="The most calls to make, drawn with a fixed seed.")
@click.option("--save/--no-save", default=True, help="Use the result for this model from now on.")
@options.indexes_option
@options.format_option
def judge(
    data: Path | None, store: Path | None, llm: str, host: str | None, allow_cloud: bool, format: str, **chosen: Any
) -> None:
    """Measure whether an Ollama model makes the labels better, and calibrate it.

    It is measured on a small model-written set that comes with gridx, unless you give a store that holds reviews, or
    DATA: a table with the columns text and discloses. An OSDG Community Dataset file tests it on goals alone.

    \b
    Example:
      gridx eval judge --llm llama3.1:8b
    """
    if data and store:
        raise click.UsageError("Give DATA or --store, not both.")
    model = gridx.OllamaJudge(llm, host, allow_cloud=allow_cloud)
    with progress_bars() as progress:
        rows = gridx.evaluate("judge", data or store, judge=model, progress=progress, **chosen)
    print_rows(rows, format, {**MEASURE_COLUMNS, "Value": lambda row: f"{row['value']:g}"})
