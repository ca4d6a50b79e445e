"""Options that several commands share."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any

import click

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)


def together(*options: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


store_option = click.option(
    "--store", type=FOLDER, default="gridx-store", envvar="GRIDX_STORE", show_envvar=True, help="The store's folder."
)
format_option = click.option("--format", type=click.Choice(["table", "json", "jsonl", "csv"]), default="table")
indexes_option = click.option(
    "--indexes",
    metavar="NAME|DIR",
    help="Label indexes: english, multilingual, mpnet, or a folder from `taxonomy build` or `train labels`.",
)
device_option = click.option(
    "--device", type=click.Choice(["auto", "cpu", "cuda", "mps"]), default="auto", help="Where the encoder runs."
)
method_option = click.option(
    "--method", type=click.Choice(["default", "paper"]), help="gridx's own method (the default), or the paper's."
)
policy_option = click.option(
    "--policy", type=click.Choice(["conservative", "permissive"]), help="Few labels (the default), or more."
)
min_confidence_option = click.option(
    "--min-confidence", type=click.FloatRange(0, 1), help="Leave out labels below this confidence."
)
ollama_options = together(
    click.option("--llm", default="llama3.1:8b", envvar="GRIDX_LLM", show_envvar=True, help="The Ollama model."),
    click.option("--host", envvar="OLLAMA_HOST", show_envvar=True, help="The Ollama server; this machine if unset."),
    click.option("--allow-cloud", is_flag=True, help="Allow a model that Ollama relays to a remote service."),
)
ocr_option = click.option("--ocr", is_flag=True, help="Read scanned and garbled pages with Tesseract.")
rejected_option = click.option("--include-rejected", is_flag=True, help="Show rejected labels too.")
report_option = click.option("--report", multiple=True, metavar="FILE_NAME", help="Only this report.")
report_filters = together(
    report_option,
    click.option("--company", multiple=True, help="Only this company's reports."),
    click.option("--year", multiple=True, type=int, help="Only reports of this year."),
    click.option("--sector", multiple=True, help="Only reports of this sector."),
)
code_filters = together(
    click.option("--gri", multiple=True, metavar="CODE", help="Only this standard or disclosure, e.g. 305 or 305-1."),
    click.option("--sdg", multiple=True, metavar="CODE", help="Only this goal or target, e.g. 13 or 13.1."),
)
filter_options = together(
    code_filters,
    report_filters,
    click.option(
        "--verdict",
        multiple=True,
        type=click.Choice(["unchecked", "accepted", "rejected"]),
        help="Only labels with this verdict.",
    ),
    click.option(
        "--role",
        multiple=True,
        type=click.Choice(["discloses", "discusses"]),
        help="Only labels whose paragraph gives what the disclosure requires, or is only on its subject.",
    ),
    rejected_option,
    click.option("--cited-only", is_flag=True, help="Only paragraphs on pages that the content index cites."),
    min_confidence_option,
)
