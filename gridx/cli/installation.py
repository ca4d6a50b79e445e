"""`gridx setup` and `doctor`."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

import gridx
from gridx.cli import options
from gridx.cli.output import print_rows


@click.command()
@click.option(
    "--indexes", multiple=True, metavar="NAME|DIR", help="Also prepare these label indexes, such as multilingual."
)
@click.option("--paper/--no-paper", default=True, help="Prepare the encoder of --method paper, which takes 0.9 GB.")
@click.option("--model", "models", multiple=True, help="Also fetch this Hugging Face model, to train on offline.")
@click.option("--pull/--no-pull", default=True, help="Have Ollama pull the judge's model.")
@options.ollama_options
def setup(indexes: tuple[str, ...], paper: bool, models: tuple[str, ...], pull: bool, llm: str, **ollama: Any) -> None:
    """Fetch and prepare the models once. After it, nothing needs a network.

    \b
    Example:
      gridx setup --indexes multilingual
    """
    judge = gridx.OllamaJudge(llm, **ollama) if pull else None
    for name in indexes:
        gridx.Installation(name).setup(paper=paper)
    gridx.Installation().setup(models=models, judge=judge, paper=paper)
    click.echo("The encoder is ready. `gridx doctor` checks the rest.", err=True)


@click.command()
@options.store_option
@options.indexes_option
@options.device_option
@options.ollama_options
@options.format_option
def doctor(store: Path, indexes: str | None, device: str, format: str, llm: str, **ollama: Any) -> None:
    """Check the encoder, its runtime and device, Ollama and the store. Exits 1 if one has a fault.

    \b
    Example:
      gridx doctor --store esg
    """
    named = click.get_current_context().get_parameter_source("store") != ParameterSource.DEFAULT
    installation = gridx.Installation(indexes, device=device)
    checks = installation.check(
        store=store if named or store.exists() else None, judge=gridx.OllamaJudge(llm, **ollama)
    )
    print_rows(
        checks, format, {"Part": "part", "State": lambda row: "ok" if row["ok"] else "FAULT", "Detail": "detail"}
    )
    if not all(check.ok for check in checks):
        raise SystemExit(1)
