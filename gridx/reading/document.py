"""One PDF, through every step of reading."""

import logging
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import pycld2

from gridx.errors import UnreadableReportError
from gridx.reading.content_index.reader import read_content_index
from gridx.reading.layout.furniture import mark_furniture
from gridx.reading.layout.numbering import infer_numbering
from gridx.reading.layout.sheets import lay_out
from gridx.reading.layout.spelling import Speller
from gridx.reading.paragraphs.elements import Piece, read_pieces
from gridx.reading.paragraphs.flow import join_pieces
from gridx.reading.paragraphs.headings import Sections, heading_text
from gridx.reading.paragraphs.writer import ParagraphWriter
from gridx.reading.pdf.extraction import extract_page
from gridx.reading.pdf.legibility import is_unreadable
from gridx.reading.pdf.ocr import evened, recognised
from gridx.reading.pdf.opening import open_pdf
from gridx.reading.pdf.page import Page
from gridx.reading.vocabulary.text_kinds import word_count
from gridx.records import Document, Paragraph

_LANGUAGE_SAMPLE = 200
_MUCH_UNREADABLE = 0.2
_COVER_PAGES, _COVER_LINES, _RUNNING_HEADS = 2, 40, 12


def read_document(path: str | Path, *, ocr: bool = False, content_index: Path | None = None) -> Document:
    """Read the paragraphs and the content index, or raise UnreadableReportError."""
    path = Path(path)
    with open_pdf(path) as pdf:
        pages, unreadable = _legible_pages([evened(extract_page(source)) for source in pdf], ocr)
        numbering = infer_numbering(pages)
        speller = Speller([line for page in pages for line in page.lines])
        pieces = {sheet: read_pieces(sheet) for sheet in lay_out(pages, numbering, speller)}
        headings = [p for found in pieces.values() for p in found if isinstance(p, Piece) and p.role == "heading"]
        titles = [(heading_text(heading, speller), heading.parts[0][0].place) for heading in headings]
        index, filled = read_content_index(pages, numbering, pdf.get_toc(), titles, content_index)
        body = [sheet for sheet in pieces if not any(map(sheet.place.overlaps, filled))]
        flow = join_pieces([piece for sheet in body for piece in pieces[sheet]], body)
        paragraphs = ParagraphWriter(numbering, speller, Sections(headings, speller)).paragraphs(flow, body)
        cover = _cover(pdf.metadata.get("title") or "", pages, speller)
    if not paragraphs and index is None:
        raise _no_text(path, unreadable, ocr)
    if unreadable and not ocr:
        message = "%s: %d of %d pages are pictures or have garbled text; --ocr reads them."
        logging.getLogger(__name__).warning(message, path.name, len(unreadable), len(pages))
    return Document(
        pages=len(pages),
        paragraphs=paragraphs,
        content_index=index,
        index_status="found" if index else _why_no_index(paragraphs, unreadable, len(pages)),
        unreadable_pages=unreadable,
        language=_language(paragraphs),
        cover=cover,
    )


def _cover(title: str, pages: Sequence[Page], speller: Speller) -> str:
    """A line for the PDF's title, for each line of the first page with text, and for the commonest running heads."""
    first = next((page.lines for page in pages[:_COVER_PAGES] if page.lines), [])
    running = Counter(line.text for page in pages for line in page.lines if line.furniture and word_count(line.text))
    heads = [text for text, count in running.most_common(_RUNNING_HEADS) if count > 1]
    return "\n".join([title.strip(), *(speller.text([line]) for line in first[:_COVER_LINES]), "", *heads]).rstrip()


def _legible_pages(pages: list[Page], ocr: bool) -> tuple[list[Page], list[int]]:
    """The pages with their furniture marked and any garbled text dropped, and the numbers of those left unread."""
    mark_furniture(pages)
    unreadable = [page for page in pages if is_unreadable(page)]
    if ocr and unreadable:
        pages = [recognised(page) if page in unreadable else page for page in pages]
        mark_furniture(pages)
        unreadable = [page for page in pages if is_unreadable(page)]
    for page in unreadable:
        page.lines = [line for line in page.lines if line.furniture]
    return pages, [page.number for page in unreadable]


def _why_no_index(
    paragraphs: Sequence[Paragraph], unreadable: Sequence[int], pages: int
) -> Literal["not-found", "unreadable"]:
    """A few pictures are photographs, unless they lie inside a report that speaks of GRI."""
    has_gaps = any(_COVER_PAGES < number < pages for number in unreadable)
    may_be_hidden = has_gaps and any("GRI" in paragraph.text.split() for paragraph in paragraphs)
    return "unreadable" if may_be_hidden or len(unreadable) > _MUCH_UNREADABLE * pages else "not-found"


def _no_text(path: Path, unreadable: Sequence[int], ocr: bool) -> UnreadableReportError:
    if not unreadable:
        return UnreadableReportError("empty", f"{path.name} has no paragraphs of text. Check that it is the report.")
    remedy = "OCR found none either." if ocr else "Read it with --ocr."
    return UnreadableReportError("image-only", f"{path.name} has only pictures or garbled text. {remedy}")


def _language(paragraphs: Sequence[Paragraph]) -> str | None:
    sample = paragraphs[:: len(paragraphs) // _LANGUAGE_SAMPLE + 1]
    # CLD2 rejects control characters and non-characters.
    text = "".join(filter(str.isprintable, " ".join(paragraph.text[:300] for paragraph in sample)))
    is_reliable, _, guesses = pycld2.detect(text, isPlainText=True)
    return guesses[0][1].partition("-")[0] if is_reliable else None
