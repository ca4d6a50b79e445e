"""Reads a page with Tesseract, through PyMuPDF."""

import re
from math import ceil
from statistics import median

import pymupdf
from pymupdf import mupdf

from gridx.errors import GridxError
from gridx.reading.pdf.extraction import extract_page
from gridx.reading.pdf.page import OCR_FONT, TEXT_FLAGS, Line, Page, Run

_DPI, _MOST_PIXELS = 300, 6000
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
        found.lines += [number for number in numbers if all(map(number.distance, found.lines))]
    found.lines, found.rules = evened(found.lines), page.rules if found.frame == page.frame else []
    return found if found.lines else page


def evened(lines: list[Line]) -> list[Line]:
    """The lines with the noise taken out, if they came from OCR, whether ours or the publisher's."""
    if not all(line.style.font == OCR_FONT for line in lines):
        return lines
    worded = {line: [run for run in line.runs if not _SMUDGE.fullmatch(run.text)] for line in lines if line.upright}
    usual = median([run.style.size for runs in worded.values() for run in runs for _ in run.text] or [0])
    return [_even_line(line, words, usual) for line, words in worded.items() if words]


def _even_line(line: Line, words: list[Run], usual: float) -> Line:
    text, size = " ".join(word.text.strip() for word in words), median(it.style.size for it in words for _ in it.text)
    if abs(size - usual) < usual * (_SHORT_LINE_NOISE if len(text) < _SHORT_LINE else _SIZE_NOISE):
        size = usual
    return Line([Run(text, line.style._replace(size=size))], (line.x0, line.y1 - size, line.x1, line.y1), line.block)


def _read(source: pymupdf.Page, area: pymupdf.Rect, mode: int) -> Page:
    """`Page.get_textpage_ocr` cannot ask for columns, and Tesseract would read straight across them."""
    picture = source.get_pixmap(dpi=min(_DPI, ceil(72 * _MOST_PIXELS / max(source.rect.br))), clip=area, annots=False)
    buffer = mupdf.FzBuffer(0)
    output = mupdf.FzOutput(buffer)
    options, tesseract = mupdf.FzPdfocrOptions(), mupdf.FzOptions(f"tessedit_pageseg_mode={mode}")
    options.options = tesseract.m_internal
    try:
        options.datadir_set2(pymupdf.get_tessdata())
        mupdf.fz_write_pixmap_as_pdfocr(output, picture.this, options)
    except (RuntimeError, mupdf.FzErrorLibrary) as error:
        raise GridxError(
            "OCR needs Tesseract and its English data. Install it with `sudo apt install tesseract-ocr`, "
            "`brew install tesseract` or its Windows installer, or set TESSDATA_PREFIX to its tessdata folder."
        ) from error
    finally:
        output.fz_close_output()
    with pymupdf.open(stream=buffer.fz_buffer_extract()) as scan:
        return extract_page(source, scan[0].get_textpage(area, TEXT_FLAGS, scan[0].rect.torect(area)))
