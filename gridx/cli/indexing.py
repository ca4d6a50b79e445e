"""`gridx index`, `validate`, `relabel` and `remove`."""

from pathlib import Path
from typing import Any

import click

import gridx
from gridx.cli import naming, options
from gridx.cli.judge_options import judge_options, reasons_option, take_judge, validate_option
from gridx.cli.output import Columns, print_rows
from gridx.cli.terminal import printable, progress_bars


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path))
@options.store_option
@options.method_option
@options.policy_option
@click.option("--content-index", type=options.EXISTING_FILE, help="One report's separate index: PDF, CSV or XLSX.")
@click.option("--ignore-content-index", is_flag=True, help="Take no candidates from the content index.")
@options.ocr_option
@click.option("--metadata", type=options.EXISTING_FILE, help="A CSV or XLSX of report, company, year and sector.")
@click.option("--company", help="The company of these reports.")
@click.option("--year", type=int, help="The year of these reports.")
@click.option("--sector", help="The sector of these reports.")
@click.option("--timeout", type=click.FloatRange(0, 1e6, min_open=True), help="Seconds for reading one file.")
@click.option("--ray", metavar="ADDRESS", help="Read and embed on this Ray cluster.")
@validate_option
@judge_options
@options.indexes_option
@options.device_option
@options.format_option
def index(paths: tuple[Path, ...], store: Path, indexes: str | None, device: str, format: str, **chosen: Any) -> None:
    """Read, label and store PDFs, or folders of them.

    It is safe to stop and to repeat: only what is new or stale is done.

    \b
    Example:
      gridx index reports/ --store esg --no-validate
    """
    judge = take_judge(chosen)
    with progress_bars() as progress:
        outcomes = gridx.Store(store, indexes=indexes, device=device).index(
            paths, judge=judge, progress=progress, **chosen
        )
    _print_outcomes(outcomes, format)


@click.command()
@options.store_option
@judge_options
@click.option("--rejudge", is_flag=True, help="Also ask about labels that another model has judged.")
@click.option("--sample", type=click.IntRange(1), help="Ask about this many labels only, drawn at random.")
@reasons_option
@options.filter_options
@options.format_option
def validate(store: Path, format: str, **chosen: Any) -> None:
    """Give every stored label a verdict.

    Its confidence decides, or the LLM where that is in doubt. Answers are stored as they come, so a second run
    goes on where the first one stopped.

    \b
    Example:
      gridx validate --llm llama3.1:8b --report acme-2024.pdf
    """
    judge = take_judge(chosen)
    with progress_bars() as progress:
        summary = gridx.Store(store).validate(judge, progress=progress, **chosen)
    columns = {"Asked": "asked", "Unreadable replies": "unreadable", "Decided by confidence": "decided_by_confidence"}
    print_rows([summary], format, columns | ({"Reasons": "reasons"} if chosen["reasons"] else {}))


@click.command()
@options.store_option
@options.method_option
@options.policy_option
@options.indexes_option
@click.option("--ignore-content-index/--use-content-index", default=None, help="Withhold or restore the candidates.")
@options.report_option
@options.format_option
def relabel(store: Path, indexes: str | None, format: str, **chosen: Any) -> None:
    """Label again from the stored vectors, with no PDF, encoder or LLM.

    \b
    Example:
      gridx relabel --policy permissive
    """
    with progress_bars() as progress:
        outcomes = gridx.Store(store, indexes=indexes).relabel(progress=progress, **chosen)
    _print_outcomes(outcomes, format)


@click.command()
@click.argument("reports", metavar="REPORT...", nargs=-1, required=True)
@options.store_option
def remove(reports: tuple[str, ...], store: Path) -> None:
    """Take reports out of the store. Their files are not touched.

    \b
    Example:
      gridx remove acme-2024.pdf
    """
    for report in gridx.Store(store).remove(reports):
        click.echo(printable(f"Removed {report.report}."), err=True)


def _print_outcomes(outcomes: list[Any], format: str) -> None:
    names = naming.report_names(outcome for outcome in outcomes if outcome.status != "duplicate")
    columns: Columns = {
        "Report": lambda row: row["report"] if row["status"] == "duplicate" else names[row["report_id"]],
        "Status": "status",
        "Pages": "pages",
        "Paragraphs": "paragraphs",
        "Content index": "index_status",
    }
    print_rows(outcomes, format, columns)
    for outcome in outcomes:
        if outcome.cause:
            click.echo(printable(f"{outcome.status}: {outcome.cause}"), err=True)
    if any(outcome.failed for outcome in outcomes):
        raise SystemExit(1)
