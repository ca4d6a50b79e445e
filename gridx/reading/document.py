"""One PDF, through every step of reading."""

import gc
import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path

from gridx.errors import UnreadableReportError
from gridx.reading.content_index.reader import read_content_index
from gridx.reading.layout.furniture import mark_furniture
from gridx.reading.layout.numbering import Numbering
from gridx.reading.layout.sheets import lay_out
from gridx.reading.layout.spelling import Speller
from gridx.reading.paragraphs.block_kinds import read_pieces
from gridx.reading.paragraphs.flow import join_pieces
from gridx.reading.paragraphs.sections import Sections
from gridx.reading.paragraphs.writer import ParagraphWriter
from gridx.reading.pdf.opening import Pdf, open_pdf
from gridx.reading.pdf.page import Page
from gridx.reading.vocabulary.codes import is_esrs_index
from gridx.reading.vocabulary.languages import language_of
from gridx.reading.vocabulary.text_kinds import plain, word_count
from gridx.records import Document, Paragraph

_LANGUAGE_SAMPLE, _MUCH_UNREADABLE = 200, 0.2
_COVER_PAGES, _COVER_LINES, _RUNNING_HEADS = 2, 40, 12
_LOST_LETTER = re.compile(r"[^\W_]\ufffd+[^\W_]|\ufffd[\da-z]|[\da-z]\ufffd ")
_FAULTS = {
    "picture": ("The text is a picture, if there is any,", "Read it with --ocr."),
    "garbled": ("A font garbles some or all of the text", "Read it with --ocr."),
    "undecodable": ("The content cannot be decoded", "Download the file again."),
}

log = logging.getLogger(__name__)


def read_document(path: str | Path, *, ocr: bool = False, content_index: Path | None = None) -> Document:
    """Read the paragraphs and the content index, or raise UnreadableReportError."""
    path = Path(path)
    with _without_cycle_collection(), open_pdf(path, ocr=ocr) as pdf:
        document = _read(pdf, content_index)
    unread = [page for page in pdf.pages if page.fault]
    if not document.paragraphs and not document.content_index:
        raise _no_text(path, unread, ocr)
    for fault, (cause, remedy) in _FAULTS.items():
        if numbers := [page.number for page in unread if page.fault == fault]:
            remedy = "OCR could not read it." if ocr and "--ocr" in remedy else remedy
            log.warning("%s: %s on PDF %s. %s", path.name, cause, listed_pages(numbers), remedy)
    if not document.content_index:
        document.index_status = "unreadable" if _may_hide_index(document) else "not-found"
        if any(is_esrs_index([line.text for line in page.lines]) for page in pdf.pages):
            log.warning("%s has an ESRS index, which gridx does not read yet. It is labelled without one.", path.name)
    return document


def listed_pages(numbers: Sequence[int]) -> str:
    """As in "pages 2, 5-7"."""
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda it: it[1] - it[0]))
    ranges = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"page{'s' * (len(numbers) > 1)} {ranges}"


@contextmanager
def _without_cycle_collection() -> Iterator[None]:
    """Reading makes millions of small objects and hardly any cycles. Searching them takes a fifth of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _read(pdf: Pdf, content_index: Path | None) -> Document:
    pages = pdf.pages
    mark_furniture(pages)
    numbering, speller = Numbering(pages), Speller([line for page in pages for line in page.lines])
    bookmarks = defaultdict(set)
    for _, title, number in pdf.outline:
        bookmarks[number].add(plain(title))
    sheets = lay_out(pages, numbering, speller)
    pieces = {sheet: read_pieces(sheet, bookmarks[sheet.page.number] - {""}) for sheet in sheets}
    sections = Sections(pieces, pdf.outline, speller)
    index, filled = read_content_index(pages, numbering, sheets, sections, content_index)
    body = [sheet for sheet in sheets if not any(map(sheet.place.overlaps, filled))]
    flow = join_pieces([piece for sheet in body for piece in pieces[sheet]], body)
    paragraphs = ParagraphWriter(speller, sections).paragraphs(flow, body)
    for paragraph in paragraphs:
        if "\ufffd" in paragraph.text and _LOST_LETTER.search(paragraph.text):
            pages[paragraph.pdf_page - 1].fault = "garbled"
    return Document(
        pages=len(pages),
        paragraphs=paragraphs,
        content_index=index,
        index_status="found",
        unreadable_pages=[page.number for page in pages if page.fault],
        language=_language(paragraphs),
        cover=_cover(pdf, speller),
    )


def _language(paragraphs: Sequence[Paragraph]) -> str | None:
    prose = [paragraph for paragraph in paragraphs if paragraph.kind != "table"] or paragraphs
    return language_of(" ".join(it.text[:300] for it in prose[:: len(prose) // _LANGUAGE_SAMPLE + 1]))


def _cover(pdf: Pdf, speller: Speller) -> str:
    """A line for the PDF's title, for each line of the first page with text, and for the commonest running heads."""
    first = next((page.lines for page in pdf.pages[:_COVER_PAGES] if page.lines), [])
    running = Counter(it.text for page in pdf.pages for it in page.lines if it.furniture and word_count(it.text))
    heads = [text for text, count in running.most_common(_RUNNING_HEADS) if count > 1]
    return "\n".join([pdf.title.strip(), *(speller.text([it]) for it in first[:_COVER_LINES]), "", *heads]).rstrip()


def _may_hide_index(document: Document) -> bool:
    """A few pictures are photographs, unless they lie inside a report that speaks of GRI."""
    has_gaps = any(_COVER_PAGES < number < document.pages for number in document.unreadable_pages)
    speaks_of_gri = has_gaps and any("GRI" in paragraph.text.split() for paragraph in document.paragraphs)
    return speaks_of_gri or len(document.unreadable_pages) > _MUCH_UNREADABLE * document.pages


def _no_text(path: Path, unread: Sequence[Page], ocr: bool) -> UnreadableReportError:
    if not unread:
        return UnreadableReportError("empty", f"{path.name} has no paragraphs of text. Check that it is the report.")
    if all(page.fault == "undecodable" for page in unread):
        return UnreadableReportError("damaged", f"{path.name} is damaged: no page can be decoded. Download it again.")
    remedy = "OCR found none either." if ocr else "Read it with --ocr."
    return UnreadableReportError("image-only", f"{path.name} has only pictures or garbled text. {remedy}")
