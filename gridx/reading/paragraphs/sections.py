"""A report's sections, from its headings and bookmarks: which one a paragraph is in, and which pages each spans."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby, islice, takewhile

from gridx.reading.layout.sheets import Sheet
from gridx.reading.layout.spelling import Speller
from gridx.reading.paragraphs.block_kinds import Piece
from gridx.reading.vocabulary.languages import words
from gridx.reading.vocabulary.tags import inline_tags, without_tags
from gridx.reading.vocabulary.text_kinds import plain
from gridx.records import Place

_CONTINUED = re.compile(rf"[\s,–-]*\(?\b{words('continued')}\)?$", re.IGNORECASE)
_NUMBERED = re.compile(r"(?:(\d{1,2}(?:\.\d{1,2})*)\.?\s+(?=[^\W\d]|[“\"«]))?(.*)", re.DOTALL)
_SUBSTANTIAL_WORDS, _STOCK_REPEATS = 20, 4
# PDF pages. A longer section is a whole part of the report, and its later pages say little about one disclosure.
_LONGEST_SECTION, _LONGEST_GAP, _CAPTION_REACH, _TAG_REACH = 12, 2, 2, 2


class Section:
    level = 0
    """Its depth among the bookmarks, if it has one."""
    previous: "Section | None" = None
    text: Piece | None = None
    """The first that stands under it."""
    has_label = False

    def __init__(self, title: str, sheet: Sheet, words_above: int, heading: Piece | None = None) -> None:
        self.title, self.sheet, self.heading, self.page = title, sheet, heading, sheet.page.number
        self.words_above, self.starts_page = words_above, words_above < _SUBSTANTIAL_WORDS
        self.number, name = _NUMBERED.findall(title)[0]
        self.name = plain(name)
        block = heading.first if heading else None
        self.rank = (round(block.size), block.text.isupper(), block.style.bold) if block else (0, False, False)
        self.tags = heading.tags + inline_tags(heading.first.text) if heading else []

    def holds(self, later: "Section") -> bool:
        """By the bookmarks, by the numbers, or else by the type. Its own title comes again where it is continued."""
        if self.level:
            is_lower = not 0 < later.level <= self.level
        elif self.number and "." in later.number:
            is_lower = f"{later.number}.".startswith(f"{self.number}.")
        else:
            is_lower = later.rank < self.rank or bool(self.number and not later.number)
        return is_lower or later.name == self.name


class Sections:
    def __init__(
        self, pieces: Mapping[Sheet, list[Piece]], outline: Sequence[tuple[int, str, int]], speller: Speller
    ) -> None:
        """`outline` has each bookmark's level, title and PDF page."""
        self._sheets = {sheet: at for at, sheet in enumerate(pieces)}
        self.all = [section for found in pieces.values() for section in _headed(found, speller)]
        self._of: dict[Piece | None, Section | None] = {section.heading: section for section in self.all}
        titles = Counter(title for title, _ in groupby(section.title.casefold() for section in self.all))
        self._stock_titles = {title for title, count in titles.items() if count >= _STOCK_REPEATS}
        first_sheets = {sheet.page.number: sheet for sheet in reversed(self._sheets)}
        for level, title, page in (bookmark for bookmark in outline if bookmark[2] in first_sheets):
            self._bookmark(Section(title, first_sheets[page], -1), level)
        self.all.sort(key=lambda section: (self._sheets[section.sheet], section.words_above))
        self._current: Section | None = None
        self._page = 0

    def _bookmark(self, marked: Section, level: int) -> None:
        """It is the heading on its page with most of its words, or else a section of its own at the top."""
        free = [it for it in self.all if it.page == marked.page and it.name and not it.level]
        alike = [it for it in free if it.name in marked.name and 2 * len(it.name) > min(len(marked.name), 30)]
        section = max(alike, key=lambda it: (len(it.name), it.rank), default=marked)
        self.all += [marked] if section is marked else []
        section.level, section.name, section.number = level, marked.name, marked.number or section.number

    def span(self, section: Section, *, whole: bool = False) -> list[Place]:
        """The printed pages on which it has text: the first few, or the `whole`."""
        end = next((it for it in self.all[self.all.index(section) + 1 :] if not section.holds(it)), None)
        start = self._sheets[section.sheet]
        stop = max(start + 1, self._sheets[end.sheet] + (not end.starts_page)) if end else None
        sheets = list(self._sheets)[start:stop]
        return [sheet.place for sheet in sheets if whole or sheet.page.number < section.page + _LONGEST_SECTION]

    def follow(self, piece: Piece) -> Section | None:
        """The section that the report's next piece opens, is in, or takes up again."""
        section = self._of.get(piece, self._current)
        if section and section.heading is piece:
            section.previous, self._page = self._current, section.page
        elif piece not in self._of and piece.role != "heading":
            # No section goes on beyond pages that yield nothing, such as the index's.
            is_near = piece.sheet.page.number - self._page <= _LONGEST_GAP
            section = self._of[piece] = _placed(piece, section) if is_near else None
            self._page = max(self._page, piece.last_sheet.page.number)
        self._current = section
        return section

    def heading(self, section: Section | None) -> str:
        """A title that every chapter has, such as "Our approach", comes after the one that names the topic."""
        topic = next((it for it in _lineage(section) if it.title.casefold() not in self._stock_titles), section)
        return ": ".join(it.title for it in dict.fromkeys((topic, section)) if it)


def inherited_tags(section: Section | None, pdf_page: int) -> list[str]:
    """The tags of the heading, or else of a larger one above it, as long as they are still in sight."""
    near = takewhile(lambda it: pdf_page - it.page <= _TAG_REACH, _lineage(section))
    return next((it.tags for it in near if it.tags), [])


def _headed(pieces: list[Piece], speller: Speller) -> Iterator[Section]:
    for piece, words_above in zip(pieces, accumulate((piece.words for piece in pieces), initial=0), strict=False):
        text = without_tags(speller.text(piece.first.lines)) if piece.role == "heading" else ""
        if title := _CONTINUED.sub("", text).removeprefix("• ").rstrip(":*†^ "):
            yield Section(title, piece.sheet, words_above, piece)


def _lineage(section: Section | None) -> Iterator[Section]:
    """The section, and each earlier one in larger type."""
    rank = (-1, False, False)
    while section:
        if section.rank > rank:
            rank = section.rank
            yield section
        section = section.previous


def _placed(piece: Piece, section: Section | None) -> Section | None:
    """The section in hand, unless it has ended before this piece."""
    is_text = piece.role == "table" or piece.words >= _SUBSTANTIAL_WORDS
    while is_text and section and section.previous and _is_an_aside(section, piece):
        section = section.previous
    while is_text and section and _was_a_caption(section, piece):
        parent = next(islice(_lineage(section), 1, None), None)
        section = parent if parent and parent.rank[0] > section.rank[0] else None
    if section:
        section.text = section.text or (piece if is_text else None)
        section.has_label |= not is_text
    return section


def _is_an_aside(section: Section, piece: Piece) -> bool:
    """Whether the heading is a diagram's or a box's, and the section before it goes on in this piece."""
    heading, text, size = (section.heading or piece).first, piece.first, section.sheet.size
    is_under = piece.sheet is section.sheet and heading.overlap(text) >= 0 and abs(text.x0 - heading.x0) <= 4 * size
    if is_under or heading.size >= 1.6 * size:
        return False
    before, boxed = section.previous and section.previous.text, section.text
    if not (boxed and before) or "table" in (piece.role, before.role, boxed.role):
        return not boxed and section.has_label
    return text.style == before.first.style and text.size == size and boxed.first.size < size - 0.4


def _was_a_caption(section: Section, piece: Piece) -> bool:
    """A small heading right over a table covers that table, also overleaf, and the rest of its page."""
    heading, table = (section.heading or piece).first, section.text and section.text.table
    if not table or heading not in table.caption or heading.size >= 1.15 * section.sheet.size:
        return False
    is_same_table = piece.table is not None and piece.table.caption is table.caption
    return piece.sheet.page.number - section.page > _CAPTION_REACH * is_same_table
