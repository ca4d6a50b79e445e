"""Which heading a passage stands under, and the GRI tags that it inherits from there."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from gridx.reading.layout.sheets import Sheet
from gridx.reading.layout.spelling import Speller
from gridx.reading.paragraphs.elements import Piece, TablePiece
from gridx.reading.pdf.page import Boxed, overlap
from gridx.reading.vocabulary.languages import words
from gridx.reading.vocabulary.tags import inline_tags, without_tags

_CONTINUED = re.compile(rf"[\s,–-]*\(?\b{words('continued')}\)?$", re.IGNORECASE)
_SUBSTANTIAL_WORDS = 20
_STOCK_REPEATS = 4
_TAG_REACH = 2
# Pages.
_LONGEST_GAP, _CAPTION_REACH = 2, 2


def heading_text(piece: Piece, speller: Speller) -> str:
    return _CONTINUED.sub("", without_tags(speller.text(piece.first.lines))).removeprefix("• ").rstrip(":*†^ ")


@dataclass(eq=False)
class _Section:
    title: str
    heading: Piece
    tags: list[str]
    previous: "_Section | None"
    parent: "_Section | None" = None
    text: Piece | TablePiece | None = None
    """The first that stands under it."""
    has_label: bool = False

    @property
    def rank(self) -> tuple[int, bool, bool]:
        block = self.heading.first
        return round(block.size), block.text.isupper(), block.style.bold


class Sections:
    """Follows the headings through a report."""

    def __init__(self, headings: Iterable[Piece], speller: Speller) -> None:
        titles = (title for title, _ in groupby(heading_text(heading, speller).casefold() for heading in headings))
        self._stock_titles = {title for title, count in Counter(titles).items() if count >= _STOCK_REPEATS}
        self._speller = speller
        self._current: _Section | None = None
        self._page = 0
        self._placed: dict[Piece | TablePiece, _Section | None] = {}

    @property
    def heading(self) -> str:
        """A title that every chapter has, such as "Our approach", comes after the one that names the topic."""
        if not self._current:
            return ""
        topic: _Section | None = self._current
        while topic and topic.title.casefold() in self._stock_titles:
            topic = topic.parent
        return f"{topic.title}: {self._current.title}" if topic and topic is not self._current else self._current.title

    def tags(self, pdf_page: int) -> list[str]:
        """The tags of the heading, or else of a larger one above it, as long as they are still in sight."""
        section = self._current
        while section and not section.tags:
            section = section.parent
        return section.tags if section and pdf_page - section.heading.parts[0][0].page.number <= _TAG_REACH else []

    def enter(self, heading: Piece) -> None:
        if title := heading_text(heading, self._speller):
            section = _Section(title, heading, heading.tags + inline_tags(heading.first.text), self._current)
            parent = self._current
            while parent and parent.rank <= section.rank:
                parent = parent.previous
            section.parent = parent
            self._current, self._page = section, _start(heading)[0].page.number

    def place(self, piece: Piece | TablePiece) -> None:
        """No section goes on beyond pages that yield nothing, such as the index's."""
        number = _start(piece)[0].page.number
        if number - self._page > _LONGEST_GAP:
            self.leave()
        self._page = max(self._page, piece.parts[-1][0].page.number if isinstance(piece, Piece) else number)
        is_text = isinstance(piece, TablePiece) or piece.words >= _SUBSTANTIAL_WORDS
        while is_text and self._current and self._current.previous and _is_an_aside(self._current, piece):
            self._current = self._current.previous
        while is_text and self._current and _was_a_caption(self._current, piece):
            parent = self._current.parent
            self._current = parent if parent and parent.rank[0] > self._current.rank[0] else None
        if self._current:
            self._current.text = self._current.text or (piece if is_text else None)
            self._current.has_label |= not is_text
        self._placed[piece] = self._current

    def leave(self) -> None:
        self._current = None

    def resume(self, piece: Piece) -> None:
        self._current = self._placed.get(piece, self._current)


def _start(piece: Piece | TablePiece) -> tuple[Sheet, Boxed]:
    return piece.parts[0] if isinstance(piece, Piece) else (piece.sheet, piece.table)


def _is_an_aside(section: _Section, piece: Piece | TablePiece) -> bool:
    """Whether the heading is a diagram's or a box's, and the section before it goes on in this piece."""
    sheet, heading = section.heading.parts[0]
    text_sheet, text = _start(piece)
    is_elsewhere = text_sheet is not sheet or overlap(heading, text) < 0 or abs(text.x0 - heading.x0) > 4 * sheet.size
    if not is_elsewhere or heading.size >= 1.6 * sheet.size:
        return False
    if not section.text:
        return section.has_label
    before, boxed = section.previous and section.previous.text, section.text
    if not (isinstance(piece, Piece) and isinstance(before, Piece) and isinstance(boxed, Piece)):
        return False
    return (
        piece.first.style == before.first.style
        and piece.first.size == sheet.size
        and boxed.first.size < sheet.size - 0.4
    )


def _was_a_caption(section: _Section, piece: Piece | TablePiece) -> bool:
    """A small heading right over a table covers that table, also overleaf, and the rest of its page."""
    sheet, heading = section.heading.parts[0]
    if (
        not isinstance(section.text, TablePiece)
        or heading not in section.text.caption
        or heading.size >= 1.15 * sheet.size
    ):
        return False
    is_same_table = isinstance(piece, TablePiece) and piece.caption is section.text.caption
    return _start(piece)[0].page.number - sheet.page.number > _CAPTION_REACH * is_same_table
