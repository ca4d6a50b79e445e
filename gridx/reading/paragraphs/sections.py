"""A report's sections, from its headings and bookmarks: which one a paragraph is in, and which pages each spans."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby, pairwise, takewhile

from gridx.reading.layout.sheets import Sheet
from gridx.reading.layout.spelling import Speller
from gridx.reading.paragraphs.block_kinds import Piece
from gridx.reading.paragraphs.section import LONGEST_SECTION, Section, lineage
from gridx.reading.paragraphs.section_ends import placed
from gridx.reading.pdf.page import Style
from gridx.reading.vocabulary.languages import words
from gridx.reading.vocabulary.tags import without_tags
from gridx.records import Place

_CONTINUED = re.compile(rf"[\s,–-]*\(?\b{words('continued')}\)?$", re.IGNORECASE)
_STOCK_REPEATS = 4
# PDF pages.
_LONGEST_GAP, _TAG_REACH = 2, 2


class Sections:
    def __init__(
        self, pieces: Mapping[Sheet, list[Piece]], outline: Sequence[tuple[int, str, int]], speller: Speller
    ) -> None:
        """`outline` has each bookmark's level, title and PDF page."""
        self._sheets = {sheet: at for at, sheet in enumerate(pieces)}
        self.all = [section for found in pieces.values() for section in _headed(found, speller)]
        self._of: dict[Piece | None, Section | None] = {section.heading: section for section in self.all}
        self._stock = _stock(self.all)
        usual = Counter(style for found in pieces.values() for style in _styles_over_prose(found))
        for section in self.all:
            section.is_usual = section.style is not None and usual[section.style] > 1
        stacked = {(upper.style, lower.style) for upper, lower in pairwise(self.all) if _is_right_over(upper, lower)}
        self._nested = {(upper, lower) for upper, lower in stacked if (lower, upper) not in stacked}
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
        return [sheet.place for sheet in sheets if whole or sheet.page.number < section.page + LONGEST_SECTION]

    def follow(self, piece: Piece) -> Section | None:
        """The section that the report's next piece opens, is in, or takes up again."""
        section = self._of.get(piece, self._current)
        if section and section.heading is piece:
            section.previous, self._page = self._current, section.page
            section.parent = next((it for it in lineage(self._current) if self._is_above(it, section)), None)
        elif piece not in self._of and piece.role != "heading":
            # No section goes on beyond pages that yield nothing, such as the index's.
            is_near = piece.sheet.page.number - self._page <= _LONGEST_GAP
            section = self._of[piece] = placed(piece, section) if is_near else None
            self._page = max(self._page, piece.last_sheet.page.number)
        self._current = section
        return section

    def heading(self, section: Section | None) -> str:
        """A title that every chapter has, such as "Our approach", comes after the one that names the topic."""
        topic = next((it for it in lineage(section) if it not in self._stock), section)
        return ": ".join(it.title for it in dict.fromkeys((topic, section)) if it)

    def _is_above(self, upper: Section, lower: Section) -> bool:
        """By the numbers, or by the type. Of two styles of one size, the report shows which it sets over the other."""
        if upper.number and "." in lower.number:
            return lower.number.startswith(f"{upper.number}.")
        is_nested = upper.rank[0] == lower.rank[0] and (upper.style, lower.style) in self._nested
        return is_nested or upper.rank > lower.rank


def inherited_tags(section: Section | None, pdf_page: int) -> list[str]:
    """The tags of the heading, or else of a larger one above it, as long as they are still in sight."""
    near = takewhile(lambda it: pdf_page - it.page <= _TAG_REACH, lineage(section))
    return next((it.tags for it in near if it.tags), [])


def _headed(pieces: list[Piece], speller: Speller) -> Iterator[Section]:
    for piece, words_above in zip(pieces, accumulate((piece.words for piece in pieces), initial=0), strict=False):
        text = without_tags(speller.text(piece.lines)) if piece.role == "heading" else ""
        if title := _CONTINUED.sub("", text).lstrip("•—– ").rstrip(":*†^ "):
            yield Section(title, piece.sheet, words_above, piece)


def _styles_over_prose(pieces: list[Piece]) -> Iterator[Style]:
    for piece, following in pairwise(pieces):
        if piece.role == "heading" and following.first.is_prose and following.first.size == following.sheet.size:
            yield piece.first.style


def _stock(sections: Sequence[Section]) -> set[Section]:
    """Those whose title comes often, or comes more than once as the fellow of such a title."""
    titles = Counter(title for title, _ in groupby(map(_wording, sections)))
    often = {title for title, count in titles.items() if count >= _STOCK_REPEATS}
    fellows = Counter(_wording(b) for a, b in pairwise(sections) if _wording(a) in often and a.style == b.style)
    return {it for it in sections if _wording(it) in often or fellows[_wording(it)] > 1}


def _wording(section: Section) -> str:
    return (section.title.removeprefix(section.number) if "." in section.number else section.title).casefold()


def _is_right_over(upper: Section, lower: Section) -> bool:
    if not (upper.heading and lower.heading and upper.sheet is lower.sheet):
        return False
    is_next = lower.words_above == upper.words_above + upper.heading.words
    return is_next and upper.heading.first.y1 < lower.heading.first.y
