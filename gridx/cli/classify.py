"""`gridx classify`, `gridx train sdg` and `gridx eval sdg`."""

import logging
import os
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

import gridx
from gridx.cli.naming import sdg_name
from gridx.cli.options import EXISTING_FILE, FOLDER, device_option, format_option, ollama_options, together
from gridx.cli.output import Columns, Row, print_rows
from gridx.cli.terminal import progress_bars

KINDS = ["embedding-svm", "embedding-mlp", "tfidf-svm", "tfidf-mlp", "graphsage", "fine-tuned", "zero-shot"]

_MEASURES: Columns = {
    "Data": "data",
    "Subset": "subset",
    "Texts": "texts",
    "Top-1 accuracy": "top1_accuracy",
    "Macro F1": "macro_f1",
}
_SHOWN_CHARACTERS = 300

_model_options = together(
    click.option("--model", type=FOLDER, help="A folder from `gridx train sdg`, or the word multilingual."),
    device_option,
    click.option("--host", envvar="OLLAMA_HOST", show_envvar=True, help="A zero-shot model's Ollama server."),
    click.option("--allow-cloud", is_flag=True, help="Allow a zero-shot model that Ollama relays to a remote service."),
)


@click.command()
@click.argument("text", required=False)
@click.option("--file", type=EXISTING_FILE, help="Texts in a TXT, CSV, XLSX or JSONL file: one row out for each.")
@click.option("--document", type=EXISTING_FILE, multiple=True, help="A PDF or TXT file to classify as a whole.")
@_model_options
@format_option
def classify(
    text: str | None, file: Path | None, document: tuple[Path, ...], model: Path | None, format: str, **runtime: Any
) -> None:
    """Score texts or whole documents for the 17 goals.

    Without --model it uses the English classifier that comes with gridx.

    \b
    Example:
      gridx classify "We restored 40 hectares of mangrove."
      gridx classify report.pdf
      gridx classify --file paragraphs.csv --model sdg-model
    """
    from gridx.spreadsheets.paragraphs import read_texts

    if sum(map(bool, (text and text.strip(), file, document))) != 1:
        raise click.UsageError("Give one of TEXT, --file and --document.")
    if text and text.lower().endswith(".pdf") and (os.path.isfile(text) or " " not in text):  # noqa: PTH113 (Path raises on long text)
        document = (EXISTING_FILE(text),)
    elif text and text.lower().endswith(".txt") and os.path.isfile(text):  # noqa: PTH113
        raise click.UsageError(f"{text} is a file. Give it with --document or --file.")
    if file and file.suffix.lower() == ".pdf":
        document = (file,)
    classifier = gridx.SdgClassifier.load(model, **runtime)
    with progress_bars() as progress:
        if document:
            rows: list[Any] = [classifier.classify_document(path, progress=progress) for path in document]
            columns: Columns = {"Document": "document", "Paragraphs": "paragraphs", "Goals": _named_goals}
        else:
            rows = classifier.classify(read_texts(file) if file else text or "", progress=progress)
            columns = {"Text": _opening, "Goals": _named_goals}
    print_rows(map(_score_columns, rows) if format == "csv" else rows, format, columns)


@click.command("sdg")
@click.argument("data", nargs=-1, type=EXISTING_FILE)
@click.option("--out", type=FOLDER, required=True, help="The folder for the model.")
@click.option("--store", type=FOLDER, help="Learn from this store too. With no DATA: $GRIDX_STORE or gridx-store.")
@click.option("--policy", type=click.Choice(["conservative", "permissive"]), help="Choose the store's labels anew.")
@click.option("--validated-only", is_flag=True, help="Only labels that the judge or a person accepted.")
@click.option("--cited-only", is_flag=True, help="Only paragraphs on pages that the content index cites.")
@click.option("--test", type=EXISTING_FILE, multiple=True, help="Measure on this file, and train on none of its texts.")
@click.option("--split", type=click.Choice(["random", "adversarial"]), help="Set a fifth aside as a test set.")
@click.option("--mask", is_flag=True, help='Hide giveaways such as "SDG 2" and "Zero hunger" from the model.')
@click.option("--kind", type=click.Choice(KINDS), default=KINDS[0], metavar="KIND", help=f"{', '.join(KINDS)}.")
@click.option("--encoder", metavar="NAME|DIR", help="The encoder to embed with, or to fine-tune.")
@click.option("--epochs", type=click.IntRange(1), help="For fine-tuned (5) and graphsage (at most 30).")
@click.option("--learning-rate", type=click.FloatRange(0, 1, min_open=True), help="For the same two (2e-5, 2e-3).")
@click.option("--max-tokens", type=click.IntRange(8), help="The fine-tuned encoder's window (512).")
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, help="Seeds the splits and the training.")
@device_option
@ollama_options
@format_option
def train_sdg(data: tuple[Path, ...], store: Path | None, llm: str, format: str, **options: Any) -> None:
    """Train an SDG classifier on a store, on labelled files, or on both.

    DATA is OSDG-CD, SDGi Parquet, IISD News, or a CSV, XLSX or JSONL file with the columns text and sdg.

    \b
    Example:
      gridx train sdg --store gridx-store --out sdg-model
      gridx train sdg osdg.csv --split random --out sdg-model
    """
    zero_shot = options["kind"] == "zero-shot"
    if not (data or store or zero_shot):
        store = Path(os.environ.get("GRIDX_STORE", "gridx-store"))
    if zero_shot or click.get_current_context().get_parameter_source("llm") is ParameterSource.COMMANDLINE:
        options["llm"] = llm
    with progress_bars() as progress:
        card = gridx.SdgClassifier.train(data, store=store, progress=progress, **options).card
    logging.getLogger(__name__).info("Saved the model in %s.", options["out"])
    if card.metrics or format != "table":
        print_rows(card.metrics, format, _MEASURES)


@click.command("sdg")
@click.argument("data", type=EXISTING_FILE)
@_model_options
@click.option("--mask", is_flag=True, help='Remove giveaways such as "SDG 2" and "Zero hunger" from the texts.')
@format_option
def eval_sdg(data: Path, format: str, **options: Any) -> None:
    """Measure a classifier: OSDG's Simple and Complex sets, or macro F1 by language and size.

    \b
    Example:
      gridx eval sdg sdgi-test.parquet --model sdg-model --mask
    """
    with progress_bars() as progress:
        rows = gridx.evaluate("sdg", data, progress=progress, **options)
    print_rows(rows, format, _MEASURES)


def _opening(row: Row) -> str:
    text = row["text"]
    return text if len(text) <= _SHOWN_CHARACTERS else f"{text[:_SHOWN_CHARACTERS]}…"


def _named_goals(row: Row) -> str:
    scores = row["scores"]
    named = {goal: f"{sdg_name(goal)} ({score:.2f})" for goal, score in scores.items()}
    if row["goals"]:
        return "\n".join(named[str(goal)] for goal in row["goals"])
    return f"None. Nearest: {named[max(scores, key=scores.get)]}" if any(scores.values()) else "None"


def _score_columns(result: Any) -> Row:
    """A spreadsheet wants a column for each goal."""
    return result.model_dump(exclude={"scores"}) | {f"score_{goal}": score for goal, score in result.scores.items()}
