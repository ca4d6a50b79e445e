"""`gridx taxonomy show` and `gridx taxonomy build`."""

from pathlib import Path
from typing import Any

import click

import gridx
from gridx.cli.options import EXISTING_FILE, FOLDER, device_option, format_option, indexes_option
from gridx.cli.output import Columns, Row, print_rows
from gridx.cli.terminal import progress_bars


@click.group()
def taxonomy() -> None:
    """Explain a GRI or SDG code, or build label indexes.

    \b
    Example:
      gridx taxonomy show 305-1
    """


@taxonomy.command()
@click.argument("code", required=False)
@indexes_option
@format_option
def show(code: str | None, indexes: str | None, format: str) -> None:
    """Explain a disclosure, standard, goal or target, or list them all.

    The descriptions are model-written, not official wording, unless the indexes were built from your own texts.

    \b
    Example:
      gridx taxonomy show 305-1
      gridx taxonomy show sdg13
    """
    columns: Columns = {
        "Code": lambda row: ":".join(filter(None, (row["code"], row["edition"]))),
        "Title": lambda row: "\n".join(filter(None, (row["title"], row["part_of"] and f"({row['part_of']})"))),
        "Description": "description",
        "Related": _related,
    }
    print_rows(gridx.Taxonomy(indexes).show(code), format, columns)


@taxonomy.command()
@click.option("--out", type=FOLDER, required=True, help="The folder to write; give it to other commands as --indexes.")
@click.option("--encoder", metavar="NAME|DIR", help="A sentence-transformers model; the English preset's if unset.")
@click.option("--texts", type=EXISTING_FILE, help="Your own label texts: a table of code, optional edition, and text.")
@click.option("--train", type=EXISTING_FILE, multiple=True, help="Texts with their goals, such as an OSDG file.")
@click.option(
    "--calibrate", type=EXISTING_FILE, help="A table of text and its right gri codes, to adjust the confidence."
)
@click.option("--language", metavar="CODE", help="The encoder's only language, e.g. en; other reports get a notice.")
@device_option
def build(out: Path, **options: Any) -> None:
    """Build label indexes for another encoder, or from your own texts such as the official wording.

    \b
    Example:
      gridx taxonomy build --texts official.csv --out official-indexes
      gridx label "We cut Scope 1 emissions by 8%." --indexes official-indexes
    """
    with progress_bars() as progress:
        manifest = gridx.Taxonomy.build(out, **options, progress=progress)
    click.echo(f"Built indexes for {manifest.encoder.name} in {out}.", err=True)


def _related(row: Row) -> str:
    relations = {"links": "", "replaces": "replaces ", "replaced_by": "replaced by "}
    return "\n".join(
        " ".join(filter(None, (f"{words}{other['code']}", other["title"], f"({other['link']})")))
        for field, words in relations.items()
        for other in row[field]
    )
