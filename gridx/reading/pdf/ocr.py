"""Reads a page with Tesseract, through PyMuPDF."""

import re
from dataclasses import replace
from math import ceil
from statistics import median

import pymupdf
from pymupdf import mupdf

from gridx.errors import GridxError
from gridx.reading.pdf.extraction import TEXT_FLAGS, recognised_page
from gridx.reading.pdf.page import Line, Page, Run, distance

_DPI = 300
_MOST_PIXELS = 6000
_FIND_COLUMNS, _ONE_BLOCK = 3, 6
_MARGIN = 0.08
# Rules and gutters, read as characters.
_SMUDGE = re.compile(r"[|_—~=«»\s]*")
# A word's size is guessed from its width, so sizes this close to the page's usual one are taken to be it.
_SIZE_NOISE, _SHORT_LINE_NOISE = 0.15, 0.3
_SHORT_LINE = 20


def recognised(page: Page, source: pymupdf.Page) -> Page:
    """The page with the lines that OCR finds in place of its own."""
    found = _read(source, source.rect, _FIND_COLUMNS)
    # Looking for columns, Tesseract takes a lone page number for a speck.
    width, height = source.rect.br
    for top in (0, (1 - _MARGIN) * height):
        margin = _read(source, pymupdf.Rect(0, top, width, top + _MARGIN * height), _ONE_BLOCK)
        numbers = [line for line in margin.lines if line.text.isdecimal() and margin.frame == found.frame]
        found.lines += [number for number in numbers if all(distance(number, line) for line in found.lines)]
    rules = page.rules if found.frame == page.frame else []
    return replace(evened(found), label=page.label, rules=rules) if found.lines else page


def _read(source: pymupdf.Page, area: pymupdf.Rect, mode: int) -> Page:
    picture = source.get_pixmap(dpi=min(_DPI, ceil(72 * _MOST_PIXELS / max(source.rect.br))), clip=area, annots=False)
    with pymupdf.open(stream=_with_text_layer(picture, mode)) as scan:
        return recognised_page(source, scan[0].get_textpage(area, TEXT_FLAGS, scan[0].rect.torect(area)))


def evened(raw: Page) -> Page:
    """The page with the noise taken out of its text, if that came from OCR, whether ours or the publisher's."""
    if not all(line.style.is_from_ocr for line in raw.lines):
        return raw
    lines = [(line, words) for line in raw.lines if line.upright and (words := _words(line))]
    if not lines:
        return replace(raw, lines=[])
    usual = _size([word for _, words in lines for word in words])
    return replace(raw, lines=[_even_line(line, words, usual) for line, words in lines])


def _with_text_layer(picture: pymupdf.Pixmap, mode: int) -> bytes:
    """A one-page PDF. `Page.get_textpage_ocr` cannot ask for columns, and Tesseract would read straight across them."""
    buffer = mupdf.FzBuffer(0)
    output = mupdf.FzOutput(buffer)
    options, tesseract = mupdf.FzPdfocrOptions(), mupdf.FzOptions(f"tessedit_pageseg_mode={mode}")
    options.options = tesseract.m_internal
    try:
        options.datadir_set2(pymupdf.get_tessdata())
        mupdf.fz_write_pixmap_as_pdfocr(output, picture.this, options)
    except (RuntimeError, mupdf.FzErrorLibrary) as error:
        raise GridxError(
            "OCR needs Tesseract and its English data. Install it with `sudo apt install tesseract-ocr` "
            "or `brew install tesseract`, or set TESSDATA_PREFIX to its tessdata folder."
        ) from error
    finally:
        output.fz_close_output()
    return buffer.fz_buffer_extract()


def _words(line: Line) -> list[Run]:
    return [run for run in line.runs if not _SMUDGE.fullmatch(run.text)]


def _size(words: list[Run]) -> float:
    return median(word.style.size for word in words for _ in word.text)


def _even_line(line: Line, words: list[Run], usual: float) -> Line:
    text = " ".join(word.text.strip() for word in words)
    size = _size(words)
    if abs(size - usual) < usual * (_SHORT_LINE_NOISE if len(text) < _SHORT_LINE else _SIZE_NOISE):
        size = usual
    x0, x1 = words[0].x0, words[-1].x1
    return Line([Run(text, x0, x1, line.style._replace(size=size))], x0, line.y1 - size, x1, line.y1, block=line.block)
