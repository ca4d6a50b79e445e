"""The report's sections, from its outline and headings, and the pages that a section's name or number stands for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property
from typing import Any, Literal, NamedTuple

from gridx.reading.layout.lines import are_level
from gridx.reading.layout.numbering import Numbering
from gridx.reading.pdf.page import Line, Page
from gridx.reading.vocabulary.languages import words
from gridx.reading.vocabulary.text_kinds import plain
from gridx.records import Half, Place

Way = Literal["outline", "heading", "section"]

_LONGEST_SECTION = 12
"""In PDF pages. A longer one is a whole part of the report, and its later pages say little about one disclosure."""
_MOST_NAMESAKES = 3
_MOST_FRAGMENTS = 6
_MOST_ON_A_PAGE = 8
"""Numbered titles. A page with more is a table of contents."""
_BODY_SIZE = 11
_NEAR_NAME = 0.9
_SHORTEST_NEAR_NAME = 12
_TEXT_ABOVE = 150
"""The characters above a heading that show the section before to reach its page."""

_NUMBERED = re.compile(r"(\d{1,2}(?:\.\d{1,2})*)\.?\s+(?=[^\W\d]|[“\"«])")
_DOTTED_NUMBER = re.compile(r"(?<![\w.,])\d{1,2}(?:\.\d{1,2})+(?!\d| ?%)")
_WORDED_NUMBER = re.compile(
    rf"(?:\b(?:{words('chapter')}|cap|par)\.?|§)\s?(\d\d?(?:(?:, ?| and | & )\d\d?)*)(?!\d|\.\d)", re.IGNORECASE
)
_FRAGMENT_END = re.compile(r"[\n,;:>•/|()“”\"«»→›]|\s[-–—]\s|\.(?:\s|$)")
_PATH_STEP = re.compile(r"[>:›→]|\s[-–—]\s")
_LEAD_IN = re.compile(rf"^(?:(?:{words('see', 'chapter')}|please|to|also|the|on|in|\d+) )+| (?:section|chapter)$")


class Section(NamedTuple):
    name: str
    number: str
    place: Place
    rank: float
    """Higher for a section that holds others."""
    way: Way
    starts_page: bool


class Sections:
    def __init__(
        self,
        pages: Sequence[Page],
        numbering: Numbering,
        outline: Sequence[Sequence[Any]],
        headings: Sequence[tuple[str, Place]],
        index_pages: set[int],
    ) -> None:
        self._pages = {page.number: page for page in pages}
        self._numbering = numbering
        self._outline = [(level, title, page) for level, title, page, *_ in outline if page in self._pages]
        self._headings = headings
        self.index_pages = index_pages

    def numbered(self, text: str, chapters: Sequence[int]) -> list[Place]:
        """The pages of these chapters, and of the sections that the text cites by number."""
        whole = [number for match in _WORDED_NUMBER.finditer(text) for number in re.findall(r"\d+", match[1])]
        numbers = [*map(str, chapters), *whole, *_DOTTED_NUMBER.findall(text)]
        found = [self._by_number[it] for it in numbers if it in self._by_number]
        return [place for section in found for place in self._span(section)]

    def named(self, text: str, *, exactly: bool) -> tuple[list[Place], Way]:
        """The pages of the sections that the text names. "Environment > Water" stands for the latter alone."""
        found: list[Section] = []
        for namesakes in self._names_in(text, exactly=exactly):
            inside = [it for it in namesakes if found and self._holds(found[-1], it)]
            if inside:
                found[-1] = inside[0]
            elif len({it.place.pdf_page for it in namesakes}) <= _MOST_NAMESAKES or namesakes[0].way == "outline":
                found.append(max(namesakes, key=lambda it: (it.way == "outline", it.rank)))
        return [place for section in found for place in self._span(section)], found[0].way if found else "heading"

    def linked(self, pdf_page: int, text: str) -> list[Place]:
        """The pages of the section that a link leads to: the one that the text names, or that opens the page."""
        words = f" {plain(text)} "
        starting = [it for it in self._all if it.place.pdf_page == pdf_page and it.name]
        named = [it for it in starting if f" {it.name} " in words]
        opening = [it for it in starting if it.way == "outline" and it.starts_page]
        best = max(named, key=lambda it: (it.way == "outline", len(it.name)), default=opening[-1] if opening else None)
        return self._span(best) if best else [Place(pdf_page=pdf_page)]

    def is_on(self, name: str, places: Sequence[Place]) -> bool:
        """Whether the name, or the last step of a path such as "Environment > Water", is a title on these pages."""
        names = {plain(name), plain(_PATH_STEP.split(name)[-1])} - {""}
        lines = (line for place in places for line in self._pages[place.pdf_page].lines)
        starts = (section.place for it in names for section in self._by_name.get(it, ()))
        return any(start.overlaps(place) for start in starts for place in places) or any(
            plain(line.text) in names for line in lines if not line.text[:1].islower()
        )

    @cached_property
    def _all(self) -> list[Section]:
        """The outline's sections, then the headings', each in reading order."""
        outlined = [
            self._section(title, Place(pdf_page=page), -level)
            for level, title, page in sorted(self._outline, key=lambda item: item[2])
        ]
        return outlined + [self._section(text, place, None) for text, place in self._with_numbered_lines()]

    @cached_property
    def _by_name(self) -> dict[str, list[Section]]:
        names = defaultdict(list)
        for section in self._all:
            if section.name and section.place.pdf_page not in self.index_pages:
                names[section.name].append(section)
        return names

    @cached_property
    def _by_number(self) -> dict[str, Section]:
        ranked = sorted(self._all, key=lambda it: (it.way != "outline", -it.rank))
        return {section.number: section for section in reversed(ranked) if section.number}

    def _with_numbered_lines(self) -> list[tuple[str, Place]]:
        """The headings, and the numbered ones that were missed because they look like body text or a table's."""
        known = {match[1] for text, _ in self._headings if (match := _NUMBERED.match(text))}
        headings = list(self._headings)
        for page in self._pages.values():
            found = [it for it in _numbered_lines(page) if it[0] not in known]
            if page.number not in self.index_pages and len(found) <= _MOST_ON_A_PAGE:
                for number, text in found:
                    headings.insert(_position(headings, number, page.number), (text, Place(pdf_page=page.number)))
        return headings

    def _section(self, title: str, place: Place, outline_rank: int | None) -> Section:
        numbered = _NUMBERED.match(title)
        name = plain(title[numbered.end() :] if numbered else title)
        page = self._pages[place.pdf_page]
        lines = [line for line in page.lines if place.half in (None, page.half(line))]
        line = _line_of(title, lines)
        if line and self._numbering.is_spread(page.number):
            place = Place(pdf_page=page.number, half=page.half(line))
            lines = [it for it in lines if page.half(it) == place.half]
        before = (it for it in lines if line and not it.furniture and (it.y1 < line.y0 or it.x1 < line.x0))
        starts_page = sum(len(it.text) for it in before) < _TEXT_ABOVE
        rank = outline_rank if outline_rank is not None else line.size + line.bold / 4 if line else 0
        way: Way = "heading" if outline_rank is None else "outline"
        return Section(name, numbered[1] if numbered else "", place, rank, way, starts_page)

    def _names_in(self, text: str, *, exactly: bool) -> Iterator[list[Section]]:
        """Names wrap and hold commas, so the longest run of fragments that is a name wins."""
        fragments = [fragment for fragment in _FRAGMENT_END.split(text) if plain(fragment)]
        start = 0
        while start < len(fragments):
            ends = range(min(len(fragments), start + _MOST_FRAGMENTS), start, -1)
            phrases = ((end, " ".join(fragments[start:end])) for end in ends)
            matches = ((end, self._look_up(plain(it), exactly=exactly)) for end, it in phrases if not it.islower())
            start, namesakes = next(((end, found) for end, found in matches if found), (start + 1, []))
            if namesakes:
                yield namesakes

    def _look_up(self, name: str, *, exactly: bool) -> list[Section]:
        found = self._by_name.get(name) or self._by_name.get(name := _LEAD_IN.sub("", name))
        if found or exactly or len(name) < _SHORTEST_NEAR_NAME:
            return found or []
        alike = [known for known in self._by_name if known[:3] == name[:3] or known[-5:] == name[-5:]]
        return next((self._by_name[near] for near in get_close_matches(name, alike, 1, _NEAR_NAME)), [])

    def _holds(self, outer: Section, inner: Section) -> bool:
        is_lower = outer.way != inner.way or inner.rank < outer.rank
        return is_lower and outer.place.pdf_page <= inner.place.pdf_page <= self._end(outer)[0].pdf_page

    def _end(self, section: Section) -> tuple[Place, bool]:
        """Where the next section of its rank starts, and whether this one still has text there."""
        for following in self._all[self._all.index(section) + 1 :]:
            if following.way != section.way:
                break
            if following.name != section.name and _closes(following, section):
                return following.place, not following.starts_page
        return Place(pdf_page=max(self._pages)), True

    def _span(self, section: Section) -> list[Place]:
        end, is_included = self._end(section)
        first = section.place
        places = [first]
        for number in range(first.pdf_page, min(end.pdf_page + 1, first.pdf_page + _LONGEST_SECTION)):
            if number in self.index_pages and number > first.pdf_page:
                break
            halves = halves_of(number, self._numbering)
            for place in (Place(pdf_page=number, half=half) for half in halves):
                if _order(first) < _order(place) and (
                    _order(place) < _order(end) or (is_included and place.overlaps(end))
                ):
                    places.append(place)
        return places


def _numbered_lines(page: Page) -> Iterator[tuple[str, str]]:
    """Each number such as 4.1 that opens an emphasised title, with that title."""
    for line in page.lines:
        number = _DOTTED_NUMBER.match(line.text) if line.text[:1].isdigit() and not line.furniture else None
        if number and (line.bold or line.size > _BODY_SIZE):
            rest = (it.text for it in page.lines if are_level(it, line) and 0 < it.x0 - line.x1 < 5 * line.size)
            text = line.text if _NUMBERED.match(line.text) else f"{line.text} {next(rest, '')}"
            if (numbered := _NUMBERED.match(text)) and text[numbered.end()].isupper():
                yield number[0], text


def _position(headings: list[tuple[str, Place]], number: str, pdf_page: int) -> int:
    """Where a numbered heading belongs among the others: on its page, before the first with a higher number."""
    parts = [int(part) for part in number.split(".")]
    for position, (text, place) in enumerate(headings):
        other = _NUMBERED.match(text) if place.pdf_page == pdf_page else None
        if place.pdf_page > pdf_page or (other and [int(part) for part in other[1].split(".")] > parts):
            return position
    return len(headings)


def _closes(following: Section, section: Section) -> bool:
    if section.number and section.way == "heading":
        return (
            bool(following.number)
            and not f"{following.number}.".startswith(f"{section.number}.")
            and ("." in following.number or following.rank >= section.rank)
        )
    return following.rank >= section.rank


def halves_of(pdf_page: int, numbering: Numbering) -> Sequence[Half | None]:
    return ("left", "right") if numbering.is_spread(pdf_page) else (None,)


def _order(place: Place) -> tuple[int, bool]:
    return place.pdf_page, place.half == "right"


def _line_of(title: str, lines: Sequence[Line]) -> Line | None:
    """The line that a title starts on."""
    title = " ".join(title.casefold().split())
    named = [line for line in lines if len(line.text) > 2 and line.text.casefold() in title]
    return max(named, key=lambda line: (2 * len(line.text) > min(len(title), 30), line.size), default=None)
