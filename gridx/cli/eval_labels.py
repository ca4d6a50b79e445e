"""`gridx eval goals`, `standards`, `disclosures`, `locate` and `off-topic`."""

from pathlib import Path
from typing import Any

import click

import gridx
from gridx.cli import options
from gridx.cli.output import Columns, print_rows
from gridx.cli.terminal import progress_bars

MEASURE_COLUMNS: Columns = {
    "Measure": "measure",
    "Value": lambda row: f"{row['value']:.1f}",
    "95% interval": lambda row: "" if row["low"] is None else f"{row['low']:.1f} to {row['high']:.1f}",
    "Cases": "cases",
}
_labeller_options = options.together(
    options.indexes_option, options.method_option, options.policy_option, options.device_option, options.format_option
)


@click.command()
@click.argument("data", type=options.EXISTING_FILE)
@_labeller_options
def goals(**arguments: Any) -> None:
    """Score the SDG goals, and those of the labels alone.

    A table of text, sdg and a True or False label, such as the SDG Classification Benchmark, gives accuracy. Any
    other file of texts with their goals gives precision and recall.

    \b
    Example:
      gridx eval goals benchmark.csv --method paper
    """
    _evaluate("goals", **arguments)


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@_labeller_options
def standards(**arguments: Any) -> None:
    """Score the GRI topic standards, on reportGRI's JSON files of sections with title, text and gri.

    \b
    Example:
      gridx eval standards gri-sections/
    """
    _evaluate("standards", **arguments)


@click.command()
@click.argument("data", type=options.EXISTING_FILE)
@_labeller_options
def disclosures(**arguments: Any) -> None:
    """Score the labels and their confidence, on a table of text and its right gri codes (none for boilerplate).

    \b
    Example:
      gridx eval disclosures checked.csv
    """
    _evaluate("disclosures", **arguments)


@click.command()
@click.argument("data", metavar="STORE", type=options.FOLDER)
@click.option("--truth", type=options.FOLDER, help="JSON files of the right pages, in place of the content indexes.")
@options.together(options.indexes_option, options.method_option, options.format_option)
def locate(**arguments: Any) -> None:
    """Score how often the first hit of `search --near` is on a page that the content index cites.

    \b
    Example:
      gridx eval locate gridx-store
    """
    _evaluate("locate", **arguments)


@click.command("off-topic")
@click.argument("data", type=options.EXISTING_FILE)
@_labeller_options
def off_topic(**arguments: Any) -> None:
    """Score how many off-topic paragraphs, one a line, are left unlabelled.

    \b
    Example:
      gridx eval off-topic boilerplate.txt
    """
    _evaluate("off-topic", **arguments)


def _evaluate(task: str, data: Path, format: str, **chosen: Any) -> None:
    with progress_bars() as progress:
        given = {name: value for name, value in chosen.items() if value is not None}
        rows = gridx.evaluate(task, data, progress=progress, **given)
    print_rows(rows, format, MEASURE_COLUMNS)
