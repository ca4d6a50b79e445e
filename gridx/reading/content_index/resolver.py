"""Turns the words of a row into the places that it cites, or into the reason that it cites none."""

import re
from collections.abc import Sequence
from functools import cached_property

from gridx.reading.content_index.citations import Citation, citations
from gridx.reading.content_index.documents import Identity, mentions, names_a_website
from gridx.reading.content_index.lines import one_line
from gridx.reading.content_index.page_lists import is_sentence, roman_pages
from gridx.reading.content_index.rows import IndexRow, Location
from gridx.reading.content_index.sections import Sections
from gridx.reading.numbering import Numbering
from gridx.reading.pages import Page
from gridx.records import IndexEntry, Place

_OMISSION = re.compile(
    r"\b(?:omitted|omission|not (?:\w+ )?(?:applicable|available|reported|disclosed|provided|material|relevant|tracked)"
    r"|unavailable|incomplete|confidential\w*|legal prohibition|non (?:applicabile|disponibile|rendicontat|rilevante)\w*"
    r"|riservatezza|no (?:aplica|disponible|procede)\w*|non (?:applicable|disponible)|não (?:se )?aplic\w+"
    r"|nicht (?:anwendbar|zutreffend|verfügbar|berichtet|relevant))\b|\bN[./]?A\b|\bn[./]a\b|^[-–—/]$",
    re.IGNORECASE,
)
_POINTER = re.compile(r"\b(?:see|refer|sections?|chapters?|cover|vedi|veda|copertina|véase|voir|siehe)\b|\d\.\d", re.I)


class Resolver:
    def __init__(self, pages: Sequence[Page], numbering: Numbering, identity: Identity, sections: Sections) -> None:
        self._pages = pages
        self._numbering = numbering
        self._identity = identity
        self._sections = sections

    def cites_pages(self, row: IndexRow) -> bool:
        return bool(self._printed_pages(row)[0])

    def resolve(self, row: IndexRow, *, by_pages: bool) -> IndexEntry:
        """An entry that lacks only its code. In an index `by_pages`, other words are mostly answers, not names."""
        location = one_line("; ".join(filter(None, [row.text.replace("\n\n", "; "), row.notes])))
        entry = IndexEntry(code="", title=row.title, location=location)
        printed, places = self._printed_pages(row)
        if places:
            entry.resolved_by = "pages"
        elif not printed:
            places = self._follow(row, entry, by_pages=by_pages)
            printed = [number for it in places if (number := self._numbering.printed(it.pdf_page, it.half))]
        entry.printed_pages = sorted(set(printed))
        entry.places = distinct(places)
        entry.status = "located" if places else "other-document" if printed else self._why_not(row)
        return entry

    def _printed_pages(self, row: IndexRow) -> tuple[list[int], list[Place]]:
        """The cited pages of this report, and the places of those that are in the file."""
        cited = [it for location in row.locations for it in self._own_citations(location)]
        if not cited and not row.text.strip("-–— "):
            cited = [it for it in self._own_citations(Location(row.notes)) if it.worded]
        printed = sorted({number for citation in cited for pages in citation.ranges for number in pages})
        places = [place for number in printed for place in self._places(number)]
        return printed, places + [it for location in row.locations for it in self._front_matter(location.text)]

    def _places(self, printed: int) -> list[Place]:
        """Where numbering restarts, as in appended accounts, the number means its first use."""
        return self._numbering.places(printed)[:1]

    def _own_citations(self, location: Location) -> list[Citation]:
        beside = mentions(location.beside)
        is_elsewhere = bool(beside) and not any(map(self._identity.is_own, beside))
        return [it for it in citations(location.text) if (self._is_own(it) if it.document else not is_elsewhere)]

    def _is_own(self, citation: Citation) -> bool:
        if citation.document and self._identity.is_own(citation.document):
            return True
        places = [place for pages in citation.ranges for place in self._places(pages[0])]
        return citation.carried and self._sections.is_on(citation.label, places)

    def _front_matter(self, text: str) -> list[Place]:
        ranges = [(self._labelled.get(first), self._labelled.get(last)) for first, last in roman_pages(text)]
        return [Place(pdf_page=it) for first, last in ranges if first and last for it in range(first, last + 1)]

    @cached_property
    def _labelled(self) -> dict[str, int]:
        return {page.source.get_label().lower(): page.number for page in reversed(self._pages)}

    def _follow(self, row: IndexRow, entry: IndexEntry, *, by_pages: bool) -> list[Place]:
        """The places that a row without page numbers leads to. Records the way on the entry."""
        text = self._own_words(row)
        targets = {link.pdf_page for link in row.links if link.pdf_page}
        if places := [place for target in targets for place in self._sections.linked(target, row.text)]:
            entry.resolved_by = "link"
        elif _OMISSION.search(text) or (by_pages and is_sentence(text)):
            return []
        elif places := self._sections.numbered(text):
            entry.resolved_by = "section"
        elif not row.links:
            places, way = self._sections.named(text, exactly=by_pages)
            entry.resolved_by = way if places else None
        return places

    def _own_words(self, row: IndexRow) -> str:
        """The row's paragraphs, without what they say of other documents."""
        kept = []
        for paragraph in re.split(r"\n\n|•", row.text):
            named = mentions(paragraph)
            for mention, following in zip([None, *named], [*named, None], strict=True):
                part = paragraph[mention.start if mention else 0 : following.start if following else None]
                if following and not self._identity.is_own(following):
                    part = part.rpartition("\n")[0]
                if not mention or self._identity.is_own(mention):
                    kept.append(part)
        is_elsewhere = any(not self._identity.is_own(it) for place in row.locations for it in mentions(place.beside))
        return "" if is_elsewhere else "\n".join(kept)

    def _why_not(self, row: IndexRow) -> str:
        words = one_line(f"{row.text} {row.notes}")
        named = mentions(" ".join([words, *(location.beside for location in row.locations)]))
        if _OMISSION.search(words):
            return "omitted"
        if names_a_website(words) or any(link.uri for link in row.links) or not all(map(self._identity.is_own, named)):
            return "other-document"
        return "answered" if any(map(str.isalnum, words)) and not _POINTER.search(words) else "unresolved"


def distinct(places: Sequence[Place]) -> list[Place]:
    unique = {(place.pdf_page, place.half or ""): place for place in places}
    return [unique[key] for key in sorted(unique)]
