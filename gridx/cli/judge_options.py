"""The options that choose a judge."""

from typing import Any

import click

import gridx
from gridx.cli.options import ollama_options, together


def _threshold(context: click.Context, option: click.Parameter, typed: str | None) -> float | str | None:
    return typed if typed in (None, "calibrated") else click.FloatRange(0, 1)(typed, option, context)


judge_options = together(
    ollama_options,
    click.option("--judge-all", is_flag=True, help="Ask about every label, even where its confidence decides."),
    click.option(
        "--threshold",
        metavar="P|calibrated",
        callback=_threshold,
        help="Let P(Yes) alone decide, from this value. A store keeps it until you give another, or calibrated.",
    ),
    click.option("--concurrency", type=click.IntRange(1, 64), default=1, help="Calls to Ollama at once."),
)
validate_option = click.option("--validate/--no-validate", default=True, help="Give the labels their verdicts.")
reasons_option = click.option("--reasons", is_flag=True, help="Have the LLM write one sentence on each verdict.")


def take_judge(options: dict[str, Any]) -> Any:
    """The judge that the options describe, or None under --no-validate. Those options are taken out."""
    settings = {name: options.pop(name) for name in ("host", "allow_cloud", "threshold", "concurrency")}
    model = options.pop("llm")
    return gridx.OllamaJudge(model, **settings) if options.pop("validate", True) else None
