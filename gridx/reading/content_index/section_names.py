"""The pages that a section's name or number, or a link to it, stands for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import takewhile

from gridx.reading.paragraphs.section import Section
from gridx.reading.paragraphs.sections import Sections
from gridx.reading.vocabulary.languages import words
from gridx.reading.vocabulary.text_kinds import plain
from gridx.records import Place

_MOST_NAMESAKES, _MOST_FRAGMENTS = 3, 6
_NEAR_NAME, _SHORTEST_NEAR_NAME = 0.9, 12

_DOTTED_NUMBER = re.compile(r"(?<![\w.,])\d{1,2}(?:\.\d{1,2})+(?!\d| ?%)")
_WORDED_NUMBER = re.compile(
    rf"(?i)(?:\b(?:{words('chapter')}|cap|par)\.?|§)\s?(\d\d?(?:(?:, ?| and | & )\d\d?)*)(?!\.?\d)"
)
_FRAGMENT_END = re.compile(r"[\n,;:>•/|()“”\"«»→›]|\s[-–—]\s|\.(?:\s|$)")
_LEAD_IN = re.compile(rf"^(?:(?:{words('see', 'chapter')}|please|to|also|the|on|in|\d+) )+| (?:section|chapter)$")


class SectionNames:
    def __init__(self, sections: Sections, index_pages: set[int]) -> None:
        self._sections, self.index_pages = sections, index_pages
        # A bookmark is trusted before a heading, and larger type before smaller.
        ranked = sorted(sections.all, key=lambda it: (it.level > 0, -it.level, it.rank * (not it.level)), reverse=True)
        self._by_number = {section.number: section for section in reversed(ranked)}
        self.by_name: dict[str, list[Section]] = defaultdict(list)
        for section in (it for it in ranked if it.name and it.page not in index_pages):
            self.by_name[section.name].append(section)

    def numbered(self, text: str, chapters: Sequence[int]) -> list[Section]:
        """These chapters, and the sections that the text cites by number."""
        whole = [number for match in _WORDED_NUMBER.findall(text) for number in re.findall(r"\d+", match)]
        numbers = [*map(str, chapters), *whole, *_DOTTED_NUMBER.findall(text)]
        return [self._by_number[number] for number in numbers if number in self._by_number]

    def named(self, text: str, *, exactly: bool) -> list[Section]:
        """The sections that the text names. "Environment > Water" stands for the latter alone."""
        found: list[Section] = []
        for namesakes in self._names_in(text, exactly):
            span = self._sections.span(found[-1], whole=True) if found else []
            if inside := [it for it in namesakes if it.sheet.place in span and found[-1].holds(it)]:
                found[-1] = min(inside, key=lambda it: it.page)
            elif len({it.page for it in namesakes}) <= _MOST_NAMESAKES or namesakes[0].level:
                found.append(namesakes[0])
        return found

    def linked(self, pdf_page: int, text: str) -> list[Place]:
        """The pages of the section that a link leads to: the one that the text names, or that opens the page."""
        starting = [it for it in self._sections.all if it.page == pdf_page and it.name]
        named = [it for it in starting if f" {it.name} " in f" {plain(text)} "]
        named.sort(key=lambda it: (it.level > 0, len(it.name)))
        opening = [it for it in starting if it.level and it.starts_page]
        return self.places((named or opening)[-1:]) or [Place(pdf_page=pdf_page)]

    def places(self, sections: Sequence[Section]) -> list[Place]:
        """Each ends where the index starts."""
        places: list[Place] = []
        for first, *rest in map(self._sections.span, sections):
            places += [first, *takewhile(lambda place: place.pdf_page not in self.index_pages, rest)]
        return places

    def _names_in(self, text: str, exactly: bool) -> Iterator[list[Section]]:
        """Names wrap and hold commas, so the longest run of fragments that is a name wins."""
        fragments = [fragment for fragment in _FRAGMENT_END.split(text) if plain(fragment)]
        while fragments:
            phrases = ((end, " ".join(fragments[:end])) for end in range(min(len(fragments), _MOST_FRAGMENTS), 0, -1))
            matches = ((end, self._look_up(plain(it), exactly)) for end, it in phrases if not it.islower())
            end, namesakes = next((match for match in matches if match[1]), (1, []))
            fragments = fragments[end:]
            yield from [namesakes] if namesakes else []

    def _look_up(self, name: str, exactly: bool) -> list[Section]:
        found = self.by_name.get(name) or self.by_name.get(name := _LEAD_IN.sub("", name), [])
        if found or exactly or len(name) < _SHORTEST_NEAR_NAME:
            return found
        alike = [known for known in self.by_name if known[:3] == name[:3] or known[-5:] == name[-5:]]
        return next((self.by_name[near] for near in get_close_matches(name, alike, 1, _NEAR_NAME)), [])
