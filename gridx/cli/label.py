"""`gridx label`."""

import contextlib
import select
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

import gridx
from gridx.cli import naming, options
from gridx.cli.judge_options import judge_options, reasons_option, take_judge, validate_option
from gridx.cli.output import Columns, print_rows
from gridx.cli.terminal import printable, progress_bars

_LABEL_COLUMNS: Columns = {
    "GRI": naming.disclosure_name,
    "SDG": naming.target_name,
    "Role": "role",
    "Score": "score",
    "Confidence": "confidence",
    "Origin": "origin",
    "Verdict": naming.verdict_name,
}
# Lines that arrive closer together than this were pasted as one paragraph.
_PASTE_SECONDS = 0.05
_END_KEYS = "Ctrl-Z, Enter" if sys.platform == "win32" else "Ctrl-D"


@click.command()
@click.argument("text", required=False)
@click.option("--file", type=options.EXISTING_FILE, help="Paragraphs in a TXT, CSV, XLSX or JSON Lines file.")
@click.option("--gri", multiple=True, metavar="CODE", help="A candidate, as a content index would give it.")
@click.option("--explain", is_flag=True, help="Show the words or rows that decided each label.")
@options.method_option
@options.policy_option
@options.min_confidence_option
@validate_option
@judge_options
@reasons_option
@options.indexes_option
@options.device_option
@options.format_option
def label(text: str | None, file: Path | None, format: str, **chosen: Any) -> None:
    """Label paragraphs, with no store.

    With no TEXT it reads a paragraph from each line of standard input; at a terminal it answers one after another.

    \b
    Example:
      gridx label "Our Scope 1 emissions fell by 12% to 18,240 tCO2e." --explain
    """
    if text is not None and file:
        raise click.UsageError("Give TEXT or --file, not both.")
    if text is not None and not text.strip():
        raise click.UsageError("TEXT is empty. Give a paragraph to label.")
    per_call = {name: chosen.pop(name) for name in ("gri", "explain", "reasons", "min_confidence")}
    judge = take_judge(chosen)
    labeller = gridx.Labeller(judge=judge, **{name: value for name, value in chosen.items() if value is not None})
    for texts in _batches(text, file):
        with progress_bars() as progress:
            results = labeller.label(texts, progress=progress, **per_call)
        if format != "table":
            print_rows(results, format)
        elif len(results) == 1:
            _print_one(results[0])
        else:
            _print_many(results)
        sys.stdout.flush()


def _batches(text: str | None, file: Path | None) -> Iterator[list[str]]:
    if file:
        from gridx.spreadsheets.paragraphs import read_texts

        yield read_texts(file)
    elif text not in (None, "-"):
        yield [str(text)]
    elif sys.stdin.isatty():
        yield from ([paragraph] for paragraph in _typed_paragraphs())
    else:
        from gridx.spreadsheets.grids import decode_text

        # Python would read a pipe in Windows' code page, whatever the file behind it is in.
        lines = decode_text(sys.stdin.buffer.read(), "The input").split("\n")
        yield [line.strip() for line in lines if line.strip()]


def _typed_paragraphs() -> Iterator[str]:
    click.echo(f"Type or paste a paragraph and press Enter. {_END_KEYS} ends.", err=True)
    while True:
        click.echo("> ", nl=False, err=True)
        lines = [sys.stdin.readline()]
        # Windows cannot select on a console; there each line is a paragraph.
        with contextlib.suppress(OSError):
            while lines[-1].strip() and select.select([sys.stdin], [], [], _PASTE_SECONDS)[0]:
                lines.append(sys.stdin.readline())
        if paragraph := " ".join("".join(lines).split()):
            yield paragraph
        if not lines[-1]:
            return


def _print_one(result: Any) -> None:
    if result.annotations:
        print_rows(result.annotations, "table", _LABEL_COLUMNS)
    else:
        click.echo("No GRI disclosure fits this text.")
    if result.goals:
        click.echo(f"Goals that the text addresses: {'; '.join(map(naming.sdg_name, result.goals))}")
    for given in filter(lambda it: it.rationale, result.annotations):
        click.echo(printable(f"GRI {given.gri} {given.verdict}: {given.rationale}"))
    for given, why in zip(result.annotations, result.explanations, strict=False):
        lines = [f"\nGRI {given.gri}, carried by: {why.sentence}"]
        if why.words:
            lines.append(f"Deciding words: {', '.join(why.words)}")
        lines.append(f"Nearest text of the disclosure, cosine {why.disclosure_cosine:.2f}: {why.disclosure_text}")
        if why.target_text:
            lines.append(f"Of SDG {given.sdg_target}, cosine {why.target_cosine:.2f}: {why.target_text}")
        click.echo(printable("\n".join(lines)))


def _print_many(results: list[Any]) -> None:
    if any(result.explanations for result in results):
        for result in results:
            click.echo(printable(f"\n{result.text}"))
            _print_one(result)
        return
    goals = {"Goals": lambda row: "\n".join(map(naming.sdg_name, row["goals"]))}
    print_rows(results, "table", {"Text": "text", "Labels": naming.labels_cell, **goals})
