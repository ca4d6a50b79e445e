"""`gridx eval judge`."""

from pathlib import Path

import click

import gridx
from gridx.cli import options
from gridx.cli.eval_labels import MEASURE_COLUMNS
from gridx.cli.output import print_rows
from gridx.cli.terminal import progress_bars


@click.command()
@click.argument("data", type=options.EXISTING_FILE)
@options.ollama_options
@click.option("--sample", type=click.IntRange(10), default=200, help="Rows to ask about, drawn with a fixed seed.")
@click.option("--save/--no-save", default=True, help="Use the threshold for this model from now on.")
@options.format_option
def judge(data: Path, llm: str, host: str | None, allow_cloud: bool, sample: int, save: bool, format: str) -> None:
    """Score an Ollama model against the votes in an OSDG Community Dataset file, and calibrate its threshold.

    \b
    Example:
      gridx eval judge osdg-community-data.csv --llm llama3.1:8b
    """
    model = gridx.OllamaJudge(llm, host, allow_cloud=allow_cloud)
    with progress_bars() as progress:
        rows = gridx.evaluate("judge", data, judge=model, sample=sample, save=save, progress=progress)
    print_rows(rows, format, {**MEASURE_COLUMNS, "Value": lambda row: f"{row['value']:g}"})
