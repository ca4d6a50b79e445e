"""Opens a PDF, or says why it cannot be read."""

import logging
import mmap
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pymupdf

from gridx.errors import UnreadableReportError
from gridx.reading.limits import MAX_BYTES, MAX_PAGES

_HEADER_WINDOW = 1024
_DATA_LOSS = re.compile(r"zlib error|read error|syntax error|page may not be correct|cannot load object")
_DOWNLOAD_AGAIN = "Download it again."


@contextmanager
def open_pdf(path: Path) -> Iterator[pymupdf.Document]:
    """The open document. MuPDF's errors, also those raised while it is read, become UnreadableReportError."""
    _check_file(path)
    # MuPDF would print these on stdout, which is for data.
    pymupdf.TOOLS.mupdf_display_errors(False)
    pymupdf.TOOLS.mupdf_display_warnings(False)
    pymupdf.TOOLS.reset_mupdf_warnings()
    try:
        with pymupdf.open(path, filetype="pdf") as pdf:
            _check_document(pdf, path)
            yield pdf
            if _DATA_LOSS.search(pymupdf.TOOLS.mupdf_warnings()) or pdf.is_repaired:
                logging.getLogger(__name__).warning(
                    "%s is damaged in places and was repaired; some text may be missing.", path.name
                )
    # PyMuPDF raises some of them as plain RuntimeError.
    except (RuntimeError, pymupdf.mupdf.FzErrorBase) as error:
        cause = str(error.__cause__ or error).partition("\n")[0]
        raise UnreadableReportError("damaged", f"{path.name} is damaged ({cause}). {_DOWNLOAD_AGAIN}") from error


def _check_file(path: Path) -> None:
    size = path.stat().st_size
    if size == 0:
        raise UnreadableReportError("empty", f"{path.name} is an empty file. {_DOWNLOAD_AGAIN}")
    if size > MAX_BYTES:
        cause = f"{path.name} is {size / 10**6:,.0f} MB, and the limit is {MAX_BYTES / 10**6:,.0f} MB."
        raise UnreadableReportError("too-large", f"{cause} Split or compress it.")
    with path.open("rb") as file:
        start = file.read(_HEADER_WINDOW).lower()
    if b"%pdf-" not in start:
        kind = "a web page, not a PDF" if b"<html" in start or b"<!doctype html" in start else "not a PDF"
        raise UnreadableReportError("not-pdf", f"{path.name} is {kind}. Download the report's PDF itself.")


def _check_document(pdf: pymupdf.Document, path: Path) -> None:
    if pdf.needs_pass:
        raise UnreadableReportError("encrypted", f"{path.name} needs a password. Save a copy without one.")
    if pdf.is_repaired and _is_cut_short(path):
        raise UnreadableReportError("damaged", f"{path.name} is damaged: it is cut short. {_DOWNLOAD_AGAIN}")
    if pdf.page_count == 0:
        status = "damaged" if pdf.is_repaired else "empty"
        raise UnreadableReportError(status, f"{path.name} has no pages. {_DOWNLOAD_AGAIN}")
    if pdf.page_count > MAX_PAGES:
        cause = f"{path.name} has {pdf.page_count:,} pages, and the limit is {MAX_PAGES:,}."
        raise UnreadableReportError("too-large", f"{cause} Split it.")


def _is_cut_short(path: Path) -> bool:
    """Whether objects follow the last end-of-file mark, or there is none. MuPDF reads such a file in part."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return content.find(b" obj", content.rfind(b"%%EOF") + 1) >= 0
