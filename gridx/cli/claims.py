"""gridx claims, gridx train claims and gridx eval claims."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import click

import gridx
from gridx.claims.recipe import Recipe
from gridx.cli import options
from gridx.cli.output import Columns, Row, print_rows
from gridx.cli.terminal import progress_bars

_CLAIM_COLUMNS = {"Claims": "claims", "Sentence": "sentence"}
_STORED_FIELDS = {"report", "pdf_page", "printed_page", "heading", "text", "claims", "claims_by"}

extractor_options = options.together(
    click.option("--model", type=options.FOLDER, help="A model from `gridx train claims`, or the word shipped."),
    click.option("--prompt", type=click.Choice(["few-shot", "zero-shot"]), help="Ask Ollama, with this prompt."),
    options.ollama_options,
    options.device_option,
)
training_options = options.together(
    click.option("--encoder", default=Recipe.encoder, metavar="NAME|DIR", help="The pretrained encoder to fine-tune."),
    click.option("--epochs", type=click.IntRange(1), default=Recipe.epochs, help="Passes over the training set."),
    click.option("--contrastive", is_flag=True, help="Add the supervised contrastive objective."),
    click.option("--adversarial", is_flag=True, help="Add the adversarial (gradient reversal) objective."),
    click.option("--hard-sentences/--no-hard-sentences", default=True, help="Also learn gridx's English denials."),
    click.option("--seed", type=click.IntRange(0, 2**32), default=Recipe.seed, help="Fixes the random choices."),
)


@click.command()
@click.argument("text", required=False)
@click.option("--file", type=options.EXISTING_FILE, help="Texts in a TXT, CSV, XLSX or JSONL file.")
@extractor_options
@options.store_option
@options.filter_options
@options.format_option
def claims(
    text: str | None,
    file: Path | None,
    model: Path | None,
    prompt: str | None,
    llm: str,
    host: str | None,
    allow_cloud: bool,
    device: str,
    store: Path,
    format: str,
    **filters: Any,
) -> None:
    """Find what a company has done, plans, or only talks of.

    Gives each sustainability aspect with its action: implemented, planning or indeterminate. These are evidence to
    review, not findings. Without TEXT or --file it reads the store, and saves the claims there for audit, compare,
    html and export. It uses the model that you trained last, or else the one that comes with gridx.

    \b
    Example:
      gridx claims "We installed solar panels. We will cut water use by 2030."
      gridx claims --report acme-2023.pdf
    """
    if sum((text is not None, file is not None, any(filters.values()))) > 1:
        raise click.UsageError("Give only one of TEXT, --file and the store's filters.")
    extractor = gridx.ClaimExtractor(model, prompt=prompt, llm=llm, host=host, allow_cloud=allow_cloud, device=device)
    if text is None and file is None:
        with progress_bars() as progress:
            paragraphs = gridx.Store(store).extract_claims(extractor, progress=progress, **filters)
        rows = (paragraph.model_dump(include=_STORED_FIELDS) for paragraph in paragraphs)
        _print_claims(rows, format, {"Report": "report", "PDF page": "pdf_page"} | _CLAIM_COLUMNS)
        return
    from gridx.spreadsheets.paragraphs import read_texts

    texts = read_texts(file) if file else [text or ""]
    with progress_bars() as progress:
        found = [[claim.model_dump() for claim in own] for own in extractor.extract(texts, progress=progress)]
    _print_claims(({"text": t, "claims": own} for t, own in zip(texts, found, strict=True)), format, _CLAIM_COLUMNS)


def _print_claims(rows: Iterable[Row], format: str, columns: Columns) -> None:
    """JSON has a row for each text, CSV one for each claim, and a table one for each sentence."""
    if format == "csv":
        rows = ({k: v for k, v in row.items() if k != "claims"} | claim for row in rows for claim in row["claims"])
    elif format == "table":
        rows = (
            {**row, "sentence": sentence, "claims": "\n".join(f"{it['aspect']}: {it['action']}" for it in own)}
            for row in rows
            for sentence, own in groupby(row["claims"], itemgetter("sentence"))
        )
    print_rows(rows, format, columns)


@click.command()
@click.option("--train", type=options.EXISTING_FILE, required=True, help="Training statements, in A3CG's format.")
@click.option("--val", type=options.EXISTING_FILE, required=True, help="Statements that set the threshold.")
@click.option("--out", type=options.FOLDER, required=True, help="The folder for the model.")
@training_options
@click.option("--default/--no-default", default=True, help="Use this model whenever --model is not given.")
@options.device_option
def train_claims(**arguments: Any) -> None:
    """Train a more accurate model for `gridx claims`.

    The A3CG data is at https://github.com/keanepotato/a3cg_greenwash, for research only.

    \b
    Example:
      gridx train claims --train full_train.json --val full_val.json --out claims-model
    """
    with progress_bars() as progress:
        gridx.ClaimExtractor.train(progress=progress, **arguments)


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@extractor_options
@click.option("--split", "splits", multiple=True, metavar="NAME", help="Only full, fold_1, fold_2 or fold_3.")
@click.option("--limit", type=click.IntRange(1), help="Score a fixed random sample of each test set.")
@click.option("--keep", type=options.FOLDER, help="Keep the splits' models here, and use those already there.")
@training_options
@options.format_option
def eval_claims(data: Path, format: str, **arguments: Any) -> None:
    """Score aspect-action extraction on A3CG.

    DATA is one test file, or A3CG's dataset folder. For the folder, the full split and each of the three folds gets
    a model trained for it, unless you give --model or --prompt.

    \b
    Example:
      gridx eval claims dataset/full/full_test.json --model claims-model
      gridx eval claims dataset --keep a3cg-models
    """
    with progress_bars() as progress:
        results = gridx.evaluate("claims", data, progress=progress, **arguments)
    columns: Columns = {
        "Test set": "test_set",
        "Statements": "statements",
        "Aspect-action F1": lambda row: f"{row['aspect_action']:.2f}",
        "Aspect term F1": lambda row: f"{row['aspect_term']:.2f}",
        "Action F1": lambda row: f"{row['action']:.2f}",
    }
    print_rows(results, format, columns)
