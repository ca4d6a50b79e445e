"""Pages with no usable text."""

import re

import pymupdf

from gridx.reading.pdf.page import Page

_UNMAPPED = re.compile(r"[\x00-\x1f\ufffd\ue000-\uf8ff]")
_UNMAPPED_SHARE = 0.3
# Read through a wrong font table, many words come out with no vowel.
_VOWELLESS_SHARE = 0.25
_VOWELS = frozenset("aeiouy")
_ENOUGH_WORDS = 40
_WORD = re.compile(r"\b[a-z]{4,}\b")
_SCAN_COVER = 0.5
# A page that takes more to draw than this, and has no text, has its letters as outlines.
_OUTLINES_BYTES = 50_000


def is_unreadable(page: Page) -> bool:
    """Whether the page is a picture or is garbled by its font. A blank page is readable."""
    text = " ".join(line.text for line in page.lines if not line.furniture)
    if not text:
        return _is_picture(page.source)
    if len(_UNMAPPED.findall(text)) > _UNMAPPED_SHARE * len(text):
        return True
    words = _WORD.findall(text.lower())
    return len(words) >= _ENOUGH_WORDS and sum(map(_VOWELS.isdisjoint, words)) > _VOWELLESS_SHARE * len(words)


def _is_picture(source: pymupdf.Page) -> bool:
    covered = sum(abs(pymupdf.Rect(image["bbox"])) for image in source.get_image_info())
    return covered > _SCAN_COVER * abs(source.rect) or len(source.read_contents()) > _OUTLINES_BYTES
