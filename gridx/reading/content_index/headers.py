"""A table's header row, and what each of its cells says that the column holds."""

import re
from collections.abc import Sequence
from typing import Literal

from gridx.reading.content_index.citations import citations
from gridx.reading.layout.lines import PARAGRAPH_GAP, are_level
from gridx.reading.pdf.page import Line
from gridx.reading.vocabulary.languages import whole_words, words

Role = Literal["code", "title", "pages", "location", "document", "notes", "ignored"]

_LONGEST_HEADER = 9
_TALLEST_HEADER = 4.5
"""From its location cell, as a share of the font size."""

_PAGES, _LOCATION = whole_words("page"), whole_words("location_header", "chapter")
_ASSURANCE, _IGNORED = whole_words("assurance_header"), whole_words("assurance_header", "other_header")
_NOTES, _DOCUMENT, _SUBJECT = map(whole_words, ("notes_header", "document_header", "subject_header"))
_AND = re.compile(rf"[/&,(]| (?:or|{words('and')}) ", re.IGNORECASE)
_PAGE_NUMBER = re.compile(r"(?<!\d)\d{1,3}(?!\d)")


def names_location(text: str) -> bool:
    """Whether the text could head a column of locations."""
    is_cell = len(text.split()) > _LONGEST_HEADER or (text[:1].islower() and " " in text) or _PAGE_NUMBER.search(text)
    return not is_cell and role_of(text) in ("pages", "location")


def role_of(header: str) -> Role | None:
    """A header can list several things, as in "Page and reasons for omission"; a location outranks the rest."""
    parts = [part for part in _AND.split(header) if part.strip()]
    kept = [part for part in parts if not _IGNORED.search(part)]
    if len(kept) < len(parts):
        header = " ".join(kept)
        if _ASSURANCE.search(parts[0]) or not (_PAGES.search(header) or _LOCATION.search(header)):
            return "ignored"
    if _PAGES.search(header):
        return "pages"
    if _DOCUMENT.search(header) and len(header.split()) <= 3 and "/" not in header and not _SUBJECT.search(header):
        return "document"
    patterns: dict[Role, re.Pattern[str]] = {"location": _LOCATION, "notes": _NOTES, "title": _SUBJECT}
    return next((role for role, pattern in patterns.items() if pattern.search(header)), None)


def find_headers(lines: Sequence[Line], coded: Sequence[Line]) -> list[list[Line]]:
    """The header rows among a table's lines, from top to bottom. `coded` are the lines with codes, in order."""
    headers: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.y):
        is_new = line.y <= coded[-1].y and not (headers and line in headers[-1])
        if not (is_new and names_location(line.text)) or any(abs(line.y - it.y) < 0.9 * line.size for it in coded):
            continue
        row = _header_row(line, lines, coded)
        has_peer = any(_names_subject(it) and it.overlap(line) < 0 for it in row)
        stands_out = _stands_out(line, lines, coded)
        if line.y < coded[0].y:
            is_header = has_peer or (stands_out and len(line.text.split()) <= 3 and line.x0 > coded[0].x1)
        else:
            is_header = has_peer and stands_out and not any(citations(it.text) for it in lines if are_level(it, line))
        if is_header and line in row and (line.x0 > coded[0].x0 or not line.furniture):
            is_same = headers and line.y < max(it.y1 for it in headers[-1]) + line.size
            headers.append(list(dict.fromkeys(headers.pop() + row)) if is_same else row)
    return headers


def _stands_out(header: Line, lines: Sequence[Line], coded: Sequence[Line]) -> bool:
    """Whether it is set unlike the cells of its column, or is a word that no cell would hold alone."""
    if header.text.isupper() or _PAGES.fullmatch(header.text) or _LOCATION.fullmatch(header.text):
        return True
    column = (line for line in lines if line.style == header.style and line.overlap(header) > 0)
    return not any(abs(line.y - it.y) < 0.9 * line.size for line in column for it in coded)


def _header_row(seed: Line, lines: Sequence[Line], coded: Sequence[Line]) -> list[Line]:
    """The lines level with the seed, and those that their cells wrap onto."""
    ceiling = max((it.y1 for it in coded if it.y < seed.y), default=0)
    floor = min(it.y0 for it in coded if it.y > seed.y)
    near = [line for line in lines if abs(line.y - seed.y) < _TALLEST_HEADER * seed.size and ceiling < line.y < floor]
    near = [it for it in near if (it.style == seed.style or are_level(it, seed)) and not citations(it.text)]
    row = [line for line in near if abs(line.y - seed.y) < 0.9 * seed.size]
    for line in sorted(near, key=lambda line: abs(line.y - seed.y)):
        is_subheader = role_of(line.text) in ("notes", "ignored", "pages") and abs(line.y - seed.y) < 2.5 * seed.size
        close = (it for it in row if abs(line.y - it.y) < PARAGRAPH_GAP * seed.size)
        is_wrapped = any(line.misalignment(it) < line.size / 2 for it in close)
        if line not in row and (is_wrapped or (is_subheader and line.x0 > coded[0].x1)):
            row.append(line)
    top, bottom = min(line.y0 for line in [seed, *row]), max(line.y1 for line in [seed, *row])
    return row + [line for line in near if top < line.y < bottom and line not in row]


def _names_subject(line: Line) -> bool:
    """Whether the line could head the codes or their titles."""
    return bool(_SUBJECT.search(line.text)) and len(line.text.split()) <= _LONGEST_HEADER and not line.text.islower()
