"""Opens a PDF, or says why it cannot be read."""

import logging
import mmap
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import pymupdf

from gridx.errors import UnreadableReportError
from gridx.reading.limits import MAX_BYTES, MAX_PAGES
from gridx.reading.pdf.extraction import extract_page
from gridx.reading.pdf.geometry import Frame
from gridx.reading.pdf.ocr import evened, recognised
from gridx.reading.pdf.page import Page

_HEADER_WINDOW = 1024
_DATA_LOSS = re.compile(r"zlib error|read error|cannot load object|not a stream|unknown filter")
_BAD_SYNTAX = re.compile(r"syntax error|page may not be correct")
_CLOSED = re.compile(rb"(?:^|\b(?:Q|ET|EMC|Do|[fSnB]\*?))$")
_PLACEHOLDER_LENGTH = 500
_DOWNLOAD_AGAIN = "Download it again."

log = logging.getLogger(__name__)


class Pdf(NamedTuple):
    title: str
    outline: list[tuple[int, str, int]]
    """Each bookmark's level, title and PDF page."""
    pages: list[Page]


@contextmanager
def open_pdf(path: Path, *, ocr: bool = False) -> Iterator[Pdf]:
    """The file's pages. MuPDF's errors, also those raised while it is read, become UnreadableReportError."""
    _check_file(path)
    # MuPDF would print these on stdout, which is for data.
    pymupdf.TOOLS.mupdf_display_errors(False)
    pymupdf.TOOLS.mupdf_display_warnings(False)
    pymupdf.TOOLS.reset_mupdf_warnings()
    try:
        with pymupdf.open(path, filetype="pdf") as pdf:
            _check_document(pdf, path)
            yield read_pdf(pdf, ocr=ocr)
            if pdf.is_repaired:
                log.warning("%s is damaged in places and was repaired; some text may be missing.", path.name)
    # PyMuPDF raises some of them as plain RuntimeError.
    except (RuntimeError, pymupdf.mupdf.FzErrorBase) as error:
        cause = str(error.__cause__ or error).partition("\n")[0]
        raise UnreadableReportError("damaged", f"{path.name} is damaged ({cause}). {_DOWNLOAD_AGAIN}") from error


def read_pdf(pdf: pymupdf.Document, *, ocr: bool = False) -> Pdf:
    pages = []
    for source in pdf:
        pages.append(_read_page(source, ocr))
        # PyMuPDF fails in several ways on a faulty tree of labels, and the margins usually give the numbers anyway.
        with suppress(TypeError, ValueError, IndexError, AttributeError):
            pages[-1].label = source.get_label()
    return Pdf(pdf.metadata.get("title") or "", pdf.get_toc(), pages)


def _read_page(source: pymupdf.Page, ocr: bool) -> Page:
    pymupdf.TOOLS.mupdf_warnings()
    try:
        page = extract_page(source)
    except (RuntimeError, pymupdf.mupdf.FzErrorBase):
        page = Page(source, Frame(*source.rect.br), [], [])
        page.fault = "undecodable"
        return page
    page.lines = evened(page.lines)
    warnings = pymupdf.TOOLS.mupdf_warnings()
    # Many a sound page has a slip in its syntax, or lacks the last bytes of its compression.
    is_cut_short = "premature end" in warnings and not _CLOSED.search(source.read_contents()[-20:].rstrip())
    if is_cut_short or _DATA_LOSS.search(warnings) or (_BAD_SYNTAX.search(warnings) and not page.lines):
        page.fault = "undecodable"
    return recognised(page, source) if ocr and page.fault in ("picture", "garbled") else page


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
    if inner := _portfolio_files(pdf):
        cause = f"{path.name} is a portfolio, which only wraps {', '.join(inner)}."
        raise UnreadableReportError("not-pdf", f"{cause} Open it in a PDF viewer and save the report from it.")
    if pdf.page_count > MAX_PAGES:
        cause = f"{path.name} has {pdf.page_count:,} pages, and the limit is {MAX_PAGES:,}."
        raise UnreadableReportError("too-large", f"{cause} Split it.")


def _portfolio_files(pdf: pymupdf.Document) -> list[str]:
    """The files inside, if the PDF's own page only stands in for them."""
    is_collection = pdf.xref_get_key(pdf.pdf_catalog(), "Collection")[0] != "null"
    if pdf.page_count > 1 + is_collection:
        return []
    names = [pdf.embfile_info(number)["filename"] for number in range(pdf.embfile_count())]
    wraps_pdf = any(name.lower().endswith(".pdf") for name in names) and len(pdf[0].get_text()) < _PLACEHOLDER_LENGTH
    return names if is_collection or wraps_pdf else []


def _is_cut_short(path: Path) -> bool:
    """Whether objects follow the last end-of-file mark, or there is none. MuPDF reads such a file in part."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return content.find(b" obj", content.rfind(b"%%EOF") + 1) >= 0
