"""Turns the words of a row into the places that it cites, or into the reason that it cites none."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from gridx.reading.content_index.citations import Citation, citations
from gridx.reading.content_index.documents import WEB_PATH, mentions
from gridx.reading.content_index.identity import Identity
from gridx.reading.content_index.page_lists import MOST_CHAPTERS, is_sentence, roman_pages
from gridx.reading.content_index.rows import IndexRow, one_line
from gridx.reading.content_index.section_names import SectionNames
from gridx.reading.layout.numbering import Numbering
from gridx.reading.pdf.page import Page
from gridx.reading.vocabulary.languages import whole_words, words
from gridx.reading.vocabulary.text_kinds import plain
from gridx.records import IndexEntry, Place

_OMISSION = re.compile(rf"\b{words('omission')}\b|\bN[./]?A\b|^[-–—/]$", re.IGNORECASE)
_POINTER = re.compile(
    rf"\b{words('see', 'chapter', 'part_of_report')}\b|(?<![\d.])\d\d?\.\d(?!\d?\.\d{4})|[^\W\d] ?[>›→] ?[^\W\d]",
    re.IGNORECASE,
)
_CHAPTER_HEADER = whole_words("chapter")
_PATH_STEP = re.compile(r"[>:›→]|\s[-–—]\s")
_SECTION_NUMBER = re.compile(r"(?:\d\d?, )*\d\d?\.\d")
_MOSTLY_WORDED = 0.7

Status = Literal["omitted", "other-document", "answered", "unresolved"]


class Resolver:
    """Reads each row in the light of how the whole index is written."""

    def __init__(
        self, rows: list[IndexRow], pages: Sequence[Page], numbering: Numbering, identity: Identity, names: SectionNames
    ) -> None:
        self._pages, self._numbering, self._identity, self._names = pages, numbering, identity, names
        self._labelled = {page.label.lower(): page.number for page in reversed(pages)}
        coded = [identity.with_plain_names(row) for row in rows if row.codes]
        paged = [found for row in coded if (found := citations(row.text))]
        self._is_worded = sum(found[0].worded for found in paged) > _MOSTLY_WORDED * len(paged)
        self._by_chapters = _cites_chapters(coded)
        # Where most rows give pages, the words of the others are answers rather than the names of sections.
        self._by_pages = 2 * sum(bool(self._printed_pages(row)[0]) for row in coded) > len(coded)

    def resolve(self, row: IndexRow) -> IndexEntry:
        """An entry that lacks only its code."""
        location = one_line(re.sub(r"(?<![.;,])\n\n", "; ", f"{row.text}\n\n{row.notes}".strip()))
        entry = IndexEntry(code="", title=row.title, location=location)
        row = self._identity.with_plain_names(row)
        printed, places = self._printed_pages(row)
        if places:
            entry.resolved_by = "pages"
        elif not printed:
            places = self._follow(row, entry)
            printed = [number for it in places if (number := self._numbering.printed(it.pdf_page, it.half))]
        if not places and row.place and not self._is_elsewhere(row):
            places, entry.resolved_by = [row.place], "row"
        entry.printed_pages = sorted(set(printed))
        entry.places = distinct(places)
        entry.status = "located" if places else "other-document" if printed else self._why_not(row)
        return entry

    def _printed_pages(self, row: IndexRow) -> tuple[list[int], list[Place]]:
        """The cited pages of this report, and the places of those that are in the file."""
        cited = [(it, location.beside) for location in row.locations for it in citations(location.text)]
        cited = cited or [(it, row.names) for it in citations(row.notes) if it.worded]
        own = [citation for citation, beside in cited if self._is_own(citation, beside, row)]
        printed = sorted({number for citation in own for pages in citation.ranges for number in pages})
        return printed, self._places(printed) + [it for cell in row.locations for it in self._front_matter(cell.text)]

    def _places(self, printed: Iterable[int]) -> list[Place]:
        """Where the numbering restarts, a number means its last use before the index, or else its first."""
        found = [places for number in printed if (places := self._numbering.places(number))]
        found = [] if self._identity.is_only_an_index else found
        start = min(self._names.index_pages, default=0)
        return [next((it for it in reversed(places) if it.pdf_page <= start), places[0]) for places in found]

    def _is_own(self, citation: Citation, beside: str, row: IndexRow) -> bool:
        if not citation.worded and (self._by_chapters or (self._is_worded and citation.label)):
            return False
        starts = self._places(pages[0] for pages in citation.ranges)
        name = citation.label.rpartition("\n")[2]
        named = [citation.document] if citation.document else mentions(beside)
        if named:
            is_own = any(self._identity.is_own(mention, starts) for mention in named)
            # The name of a section on the cited page shows that a document named nearby is not meant.
            names = beside.split("\n") if not citation.document else [name] if citation.carried else []
            return is_own or any(self._is_on(it, starts) for it in names if not mentions(it))
        is_linked_out = any(map(str.isalpha, name)) and name in row.linked_out
        return not is_linked_out or any(self._is_on(it, starts) for it in (name, citation.label))

    def _front_matter(self, text: str) -> list[Place]:
        ranges = [(self._labelled.get(first), self._labelled.get(last)) for first, last in roman_pages(text)]
        return [Place(pdf_page=it) for first, last in ranges if first and last for it in range(first, last + 1)]

    def _is_on(self, name: str, places: Sequence[Place]) -> bool:
        """Whether the name, or the last step of a path such as "Environment > Water", is a title on these pages."""
        names, numbers = {plain(name), plain(_PATH_STEP.split(name)[-1])} - {""}, {it.pdf_page for it in places}
        lines = (line for number in numbers for line in self._pages[number - 1].lines if not line.text[0].islower())
        sections = (section for it in names for section in self._names.by_name.get(it, ()))
        return any(section.page in numbers for section in sections) or any(plain(it.text) in names for it in lines)

    def _follow(self, row: IndexRow, entry: IndexEntry) -> list[Place]:
        """The places that a row without page numbers leads to. Records the way on the entry."""
        text = self._own_words(row)
        names_report = any(text[it.end : it.end + 1] == ":" for it in mentions(text))
        is_answer = (self._by_pages or not _POINTER.search(text)) and (_OMISSION.search(text) or is_sentence(text))
        targets = {link.pdf_page for link in row.links if link.pdf_page}
        if places := [place for target in targets for place in self._names.linked(target, row.text)]:
            entry.resolved_by = "link"
        elif is_answer and not names_report:
            return []
        elif places := self._names.places(self._names.numbered(text, _bare_numbers(text) if self._by_chapters else ())):
            entry.resolved_by = "section"
        elif (names_report or not row.links) and (named := self._names.named(text, exactly=self._by_pages)):
            places, entry.resolved_by = self._names.places(named), "outline" if named[0].level else "heading"
        return places

    def _own_words(self, row: IndexRow) -> str:
        """The row's paragraphs, without what they say of other documents."""
        kept = []
        for paragraph in re.split(r"\n\n|•", WEB_PATH.sub("", row.text)):
            named = mentions(paragraph)
            for mention, following in zip([None, *named], [*named, None], strict=True):
                part = paragraph[mention.start if mention else 0 : following.start if following else None]
                if following and not mention and not self._identity.is_own(following):
                    # "Board of Directors, Annual Report"
                    part = part.rpartition("\n")[0]
                if not mention or self._identity.is_own(mention):
                    kept.append(part)
        beside = [mention for location in row.locations for mention in mentions(location.beside)]
        return "" if beside and not any(map(self._identity.is_own, beside)) else "\n".join(kept)

    def _is_elsewhere(self, row: IndexRow) -> bool:
        text = " ".join([row.text, row.notes, *(it.beside for it in row.locations if "=" not in it.beside)])
        is_online = WEB_PATH.search(text) or any(link.uri for link in row.links)
        return bool(is_online) or not all(map(self._identity.is_own, mentions(text)))

    def _why_not(self, row: IndexRow) -> Status:
        text = one_line(f"{row.text} {row.notes}")
        if _OMISSION.search(text):
            return "omitted"
        if self._is_elsewhere(row):
            return "other-document"
        points = _POINTER.match(text.removeprefix("Please ")) if is_sentence(text) else _POINTER.search(text)
        return "answered" if any(map(str.isalnum, text)) and not points else "unresolved"


def _bare_numbers(text: str) -> list[int]:
    return [number for it in citations(text) if not it.worded for numbers in it.ranges for number in numbers]


def _cites_chapters(rows: Sequence[IndexRow]) -> bool:
    """Whether bare numbers are chapters: they are all small, and the header or the numbers around them say so."""
    cells = [location for row in rows for location in row.locations]
    if any(number > MOST_CHAPTERS for cell in cells for number in _bare_numbers(cell.text)):
        return False
    told = sum(bool(_CHAPTER_HEADER.fullmatch(cell.beside) or _SECTION_NUMBER.match(cell.text)) for cell in cells)
    return 2 * told > len(cells)


def distinct(places: Sequence[Place]) -> list[Place]:
    unique = {(place.pdf_page, place.half or ""): place for place in places}
    return [unique[key] for key in sorted(unique)]
