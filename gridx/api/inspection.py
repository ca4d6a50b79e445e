"""Read a report without labelling it."""

from pathlib import Path

from gridx.errors import UsageError
from gridx.reading.document import read_document
from gridx.records import Document


def inspect(path: str | Path, *, ocr: bool = False, content_index: str | Path | None = None) -> Document:
    """Read a PDF's paragraphs and GRI content index, as indexing would. No model is loaded.

    `ocr` reads scanned and garbled pages with Tesseract. `content_index` is a separate index: a PDF, or a CSV or XLSX
    of codes and pages. A file that cannot be read raises GridxError, whose `status` says why.
    """
    if not Path(path).is_file():
        raise UsageError(f"{path} is not a file. Give the path of a report's PDF.")
    return read_document(path, ocr=ocr, content_index=Path(content_index) if content_index else None)
