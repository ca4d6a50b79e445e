"""`gridx inspect`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

import gridx
from gridx.cli.options import EXISTING_FILE, ocr_option
from gridx.cli.output import print_rows
from gridx.cli.terminal import printable

if TYPE_CHECKING:
    from gridx.records import Document

_SCREENFUL = 5
_INDEX_STATUS = {"not-found": "No GRI content index found", "unreadable": "The GRI content index could not be read"}


@click.command()
@click.argument("pdf", type=EXISTING_FILE)
@click.option("--page", type=click.IntRange(min=1), help="Only this PDF page's paragraphs, and the rows that cite it.")
@ocr_option
@click.option("--content-index", type=EXISTING_FILE, help="A separate content index: PDF, CSV or XLSX.")
@click.option("--format", type=click.Choice(["table", "json"]), default="table")
def inspect(pdf: Path, page: int | None, ocr: bool, content_index: Path | None, format: str) -> None:
    """Show the paragraphs and the content index that gridx reads in a PDF.

    \b
    Example:
      gridx inspect report.pdf --page 12
    """
    document = gridx.inspect(pdf, ocr=ocr, content_index=content_index)
    summary = _summary(pdf, document)
    if page is not None:
        _keep_page(document, page)
    if format == "json":
        print(json.dumps(document.model_dump(mode="json")))
    else:
        # At the top for a pager or a file, and again where a terminal stops scrolling.
        print(printable(summary))
        _print_tables(document)
        if sys.stdout.isatty() and len(document.paragraphs) > _SCREENFUL:
            print(printable(summary))


def _keep_page(document: "Document", page: int) -> None:
    if page > document.pages:
        raise click.BadParameter(f"the file has {document.pages} pages.", param_hint="--page")
    document.paragraphs = [p for p in document.paragraphs if any(span.pdf_page == page for span in p.spans)]
    if index := document.content_index:
        index.entries = [entry for entry in index.entries if page in entry.pdf_pages]


def _print_tables(document: "Document") -> None:
    paragraph_columns = {
        "PDF page": "pdf_page",
        "Printed": "printed_page",
        "Kind": "kind",
        "Heading": "heading",
        "Text": "text",
    }
    print_rows(document.paragraphs, "table", paragraph_columns, "Paragraphs")
    if document.content_index and document.content_index.entries:
        entry_columns = {
            "Code": "code",
            "Edition": "edition",
            "Title": "title",
            "Status": "status",
            "PDF pages": "pdf_pages",
            "As written": "location",
        }
        print_rows(document.content_index.entries, "table", entry_columns, "GRI content index")


def _summary(pdf: Path, document: "Document") -> str:
    from gridx.reading.document import listed_pages

    facts = [f"{pdf.name}: {document.pages} pages, {len(document.paragraphs)} paragraphs"]
    if document.language:
        facts.append(f"Language: {document.language}")
    if index := document.content_index:
        where = f"on PDF {listed_pages(index.pdf_pages)}" if index.pdf_pages else "from a separate file"
        facts.append(f"GRI content index: {len(index.entries)} entries {where}")
    else:
        facts.append(_INDEX_STATUS[document.index_status])
    if document.unreadable_pages:
        facts.append(f"Text is missing on PDF {listed_pages(document.unreadable_pages)}")
    return "".join(f"{fact}.\n" for fact in facts).rstrip()
