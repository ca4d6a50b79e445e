"""Text that a font garbles, and pages whose text is a picture."""

import re
from collections import defaultdict

import numpy as np
import pymupdf

from gridx.reading.pdf.geometry import Corners
from gridx.reading.pdf.page import OCR_FONT, Line, Page
from gridx.reading.pdf.visibility import rendered
from gridx.reading.vocabulary.languages import COMMON_WORDS

_FEWEST_CHARACTERS = 60
_UNKNOWN_SHARE, _ODD_SHARE = 0.3, 0.05
# These make up well over half of the text in every European language, and far less through a wrong font table.
_COMMON_LETTERS = b"aeinorst"
_COMMON_SHARE = 0.42
_NOT_LETTERS = b"0123456789 .,%-"
_LEADER = re.compile(r"\ufffd{12,}|[._] ?(?:[._] ?){3,}")
_ODD_SIGN, _ACCENTED = re.compile(r"[{|}~\\^`=](?<=\S.)"), re.compile(r"[\xc0-\u024f]")
_SCAN_COVER = 0.5
# A page that has no text and more shapes than this has its letters as outlines.
_OUTLINES = 150


def without_garbled(lines: list[Line]) -> list[Line]:
    """Judged a font at a time, and a block at a time, since two fonts can have one name."""
    groups: dict[object, list[Line]] = defaultdict(list)
    for line in lines:
        groups[line.style.font].append(line)
        groups[line.style.font, line.block].append(line)
    garbled = {line for group in groups.values() if _is_garbled(group) for line in group}
    return [line for line in lines if line not in garbled]


def _is_garbled(lines: list[Line]) -> bool:
    text = " ".join([line.text for line in lines])
    if len(text) < _FEWEST_CHARACTERS:
        return False
    if text.count("\ufffd") > _UNKNOWN_SHARE * len(text):
        # Not a column of bullets, nor the dots that lead to page numbers.
        return any(line.text.count("\ufffd") > 5 and not re.search(r"[^\W\d]{3}", line.text) for line in lines)
    # A wrong table also turns letters into the signs around them, or all of them into accented ones.
    signs, accented = _ODD_SIGN.findall(text), () if text.isascii() else _ACCENTED.findall(text)
    if (len(signs) > _ODD_SHARE * len(text) and len(set(signs)) > 1) or 2 * len(accented) > len(text):
        return "http" not in text
    plain = text.lower().encode("ascii", "ignore").translate(None, _NOT_LETTERS)
    if len(plain.translate(None, _COMMON_LETTERS)) <= (1 - _COMMON_SHARE) * len(plain):
        return False
    # Lists of codes and abbreviations are unlike a language too, but are short or full of digits.
    is_prose = len(plain) > max(0.65 * len(text), _FEWEST_CHARACTERS, 20 * len(lines)) and not _LEADER.search(text)
    words = text.lower().split()
    is_varied = len(set(plain)) >= 15 and "http" not in text and "www." not in text
    return is_prose and is_varied and sum(len(word) > 2 and word in COMMON_WORDS for word in words) <= len(words) // 30


def is_picture(page: Page, drawn: pymupdf.DisplayList, pictures: list[Corners], shapes: int) -> bool:
    """Of a page with little text or none. Under a stamp or a title, a photograph is no loss, but a scan is."""
    cover = sum(abs(pymupdf.Rect(box) & drawn.rect) for box in pictures) / abs(drawn.rect)
    if not page.lines:
        return cover > _SCAN_COVER or shapes > _OUTLINES
    is_read = any(line.style.font == OCR_FONT for line in page.lines)
    return (cover > _SCAN_COVER / 2 or shapes > 2 * _OUTLINES) and not is_read and _shows_print(drawn)


def _shows_print(drawn: pymupdf.DisplayList) -> bool:
    """Whether, without its text, the page is pale and has low rows of many small marks."""
    grey = rendered(drawn, tuple(drawn.rect), with_text=False, zoom=800 / max(drawn.rect.br))[..., 1]
    paper = np.median(grey[::8, ::8])
    ink = grey < paper - 60
    if paper < 150 or ink.mean() > 0.25:
        return False
    rows = 0
    for strip in np.array_split(ink, 4, axis=1):
        marks = np.diff(strip, axis=1).sum(axis=1)
        # Lines of print have clear paper between them.
        edges = np.flatnonzero(np.diff(marks > 4, prepend=False, append=False)).reshape(-1, 2)
        rows += sum(4 <= end - start <= 16 and marks[start:end].max() > strip.shape[1] / 5 for start, end in edges)
    return rows >= 4
