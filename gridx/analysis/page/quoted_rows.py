"""Finds the paragraph and the table rows behind a quote, so that the page can draw them from their cells."""

import re
from collections.abc import Iterable
from typing import Any

from gridx.fingerprints import fingerprint
from gridx.records import Paragraph, Table

_ID_LENGTH = 8
# A quote of a table may join its headers in its own way, so not every word need be found.
_LEAST_SHARE = 0.8


def paragraph_id(paragraph: Paragraph) -> str:
    """It outlasts indexing again, so links and decisions made on one page hold on the next."""
    return f"{paragraph.pdf_page}-{fingerprint(paragraph.text)[:_ID_LENGTH]}"


def source_of(quote: str | None, pdf_page: int | None, paragraphs: Iterable[Paragraph]) -> dict[str, Any]:
    """The `paragraph` that holds the quote, and in a table the `lines` of its rows. Empty if none does."""
    if not quote or not (words := set(_words(quote))):
        return {}
    best, found = (_LEAST_SHARE, False, False), {}
    for paragraph in (it for it in paragraphs if it.pdf_page == pdf_page):
        lines = _quoted_lines(quote, paragraph.table) if paragraph.table else []
        fit = len(words & _words_of(paragraph)) / len(words), quote in paragraph.text, bool(lines)
        if fit > best:
            best, found = fit, {"paragraph": paragraph_id(paragraph), "lines": lines}
    return found


def _quoted_lines(quote: str, table: Table) -> list[int]:
    """A row is quoted with its whole label, as it is printed (without its sub-headers), or by a sentence in it."""
    quoted = [_words(line) for line in quote.split("\n")]
    whole = [it for it in table.rows if _words(it.label, *it.cells) in quoted]
    spelled = [_words(it.label, *it.cells) for it in whole]
    rest = [words for words in quoted if words and words not in spelled]
    printed = [
        it for it in table.rows if any(_words(name, *it.cells) in rest for name in (it.label.split(" > ")[-1], ""))
    ]
    within = [it for it in table.rows if any(quote in text for text in (it.label, *it.cells))]
    return sorted({it.line for it in [*whole, *printed] or within if it.line is not None})


def _words_of(paragraph: Paragraph) -> set[str]:
    table = paragraph.table
    headers = [table.caption, *table.columns, *(row.label for row in table.rows)] if table else []
    return set(_words(paragraph.text, *headers))


def _words(*texts: str) -> list[str]:
    return re.findall(r"\w+", " ".join(texts))
