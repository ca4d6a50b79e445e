"""The options that choose a judge."""

from typing import Any

import click

import gridx
from gridx.cli.options import ollama_options, together

judge_options = together(
    ollama_options,
    click.option("--judge-all", is_flag=True, help="Ask about every triple, even where its confidence decides."),
    click.option("--threshold", type=click.FloatRange(0, 1), help="Accept from this P(Yes); else the calibrated one."),
    click.option("--concurrency", type=click.IntRange(1, 64), default=1, help="Calls to Ollama at once."),
)
validate_option = click.option("--validate/--no-validate", default=True, help="Have the LLM judge the triples.")


def take_judge(options: dict[str, Any]) -> Any:
    """The judge that the options describe, or None under --no-validate. Those options are taken out."""
    settings = {name: options.pop(name) for name in ("host", "allow_cloud", "threshold", "concurrency")}
    model = options.pop("llm")
    return gridx.OllamaJudge(model, **settings) if options.pop("validate", True) else None
