"""The pieces of a report, made into paragraphs with their headings, boxes, notes and tags."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from gridx.reading.cues import ends_sentence, is_figure, word_count
from gridx.reading.footnotes import marks_in
from gridx.reading.layout import Sheet
from gridx.reading.numbering import Numbering
from gridx.reading.pages import Line, bounds
from gridx.reading.pieces import Piece, TablePiece
from gridx.reading.spelling import Speller
from gridx.reading.tables.grid import lines_of
from gridx.reading.tables.passages import table_passages
from gridx.reading.tags import inline_tags, without_tags
from gridx.records import Paragraph, Span

MAX_CHARACTERS = 4000

_LIST_WORDS = 220
_LONG_ITEM = 45
_CONTINUED = re.compile(r"[\s,–-]*\(?\b(?:continued|cont[’']?d\.?|cont\.|suite|segue|continuación)\)?$", re.IGNORECASE)
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+(?=[A-Z])")

Parts = Sequence[tuple[Sheet, Sequence[Line]]]


@dataclass
class _Section:
    title: str
    rank: tuple[float, bool, bool]
    tags: list[str]


def heading_text(piece: Piece, speller: Speller) -> str:
    return _CONTINUED.sub("", without_tags(speller.text(piece.first.lines))).removeprefix("• ").rstrip(": ")


class ParagraphWriter:
    def __init__(self, numbering: Numbering, speller: Speller) -> None:
        self._numbering = numbering
        self._speller = speller
        self._sections: list[_Section] = []

    def paragraphs(self, pieces: Sequence[Piece | TablePiece]) -> Iterator[Paragraph]:
        for group in _with_lists_gathered(pieces):
            first = group[0]
            if isinstance(first, TablePiece):
                yield from self._table(first)
            elif first.role == "heading":
                self._enter(first)
            else:
                yield from self._text([piece for piece in group if isinstance(piece, Piece)])

    def _enter(self, heading: Piece) -> None:
        block = heading.first
        if title := heading_text(heading, self._speller):
            rank = round(block.size), block.text.isupper(), block.style.bold
            self._sections = [section for section in self._sections if section.rank > rank]
            self._sections.append(_Section(title, rank, heading.tags + inline_tags(block.text)))

    def _table(self, piece: TablePiece) -> Iterator[Paragraph]:
        caption_lines = [line for block in piece.caption for line in block.lines]
        shared_marks = marks_in([*caption_lines, *lines_of([piece.table.header])])
        for text, lines in table_passages(piece.table, self._speller.text(caption_lines), self._speller):
            if word_count(text) > 1:
                yield from self._written(text, "table", [(piece.sheet, lines)], piece.tags, shared_marks)

    def _text(self, group: list[Piece]) -> Iterator[Paragraph]:
        """A paragraph, or a list with its lead-in. A long list comes in parts that each repeat the lead-in's end."""
        is_list = len(group) > 1 or group[0].role == "item"
        lead_in = self._wording(group[0]) if is_list and group[0].role == "text" else ""
        for number, part in enumerate(_list_parts(group)):
            repeated = [_SENTENCE_BREAK.split(lead_in)[-1]] if number and lead_in else []
            text = "\n".join([*repeated, *map(self._wording, part)])
            if group[0].role == "call-out" or _says_something(text):
                parts = [(sheet, block.lines) for piece in part for sheet, block in piece.parts]
                tags = [tag for piece in group for tag in piece.tags]
                yield from self._written(text, "list" if is_list else "text", parts, tags)

    def _wording(self, piece: Piece) -> str:
        return self._speller.text([line for _, block in piece.parts for line in block.lines])

    def _written(
        self,
        text: str,
        kind: Literal["text", "list", "table"],
        parts: Parts,
        tags: list[str],
        marks: Sequence[str] = (),
    ) -> Iterator[Paragraph]:
        start = parts[0][0]
        notes = [
            sheet.notes[mark]
            for sheet, lines in parts
            if sheet.notes
            for mark in (*marks, *marks_in(lines))
            if mark in sheet.notes
        ]
        section_tags = next((section.tags for section in reversed(self._sections) if section.tags), [])
        for portion in _portions(text):
            yield Paragraph(
                text=portion,
                heading=self._sections[-1].title if self._sections else "",
                kind=kind,
                pdf_page=start.page.number,
                printed_page=self._numbering.printed(start.page.number, start.half),
                spans=[_span(sheet, lines) for sheet, lines in parts],
                notes=list(dict.fromkeys(notes)),
                tags=list(dict.fromkeys([*section_tags, *tags, *inline_tags(text)])),
            )


def _with_lists_gathered(pieces: Sequence[Piece | TablePiece]) -> Iterator[list[Piece | TablePiece]]:
    group: list[Piece | TablePiece] = []
    for piece in pieces:
        if group and not _extends_list(group, piece):
            yield group
            group = []
        group.append(piece)
    if group:
        yield group


def _extends_list(group: list[Piece | TablePiece], piece: Piece | TablePiece) -> bool:
    first, last = group[0], group[-1]
    if not (isinstance(first, Piece) and isinstance(last, Piece) and isinstance(piece, Piece)):
        return False
    if last.role not in ("text", "item") or piece.parts[0][0].page.number - last.parts[-1][0].page.number > 1:
        return False
    has_lead_in = first.last.text.endswith(":")
    if piece.role == "item":
        if last.role == "item":
            return has_lead_in or min(piece.words, last.words) < _LONG_ITEM
        return has_lead_in or (last is first and not ends_sentence(last.last.text))
    return piece.role == "text" and has_lead_in and _is_unmarked_item(piece, first, last)


def _is_unmarked_item(piece: Piece, lead_in: Piece, last: Piece) -> bool:
    """A bullet that is drawn, not typed, leaves only the indent."""
    block, size = piece.first, piece.first.size
    if piece.parts[0][0] is not last.parts[-1][0] or not 0 < block.y0 - last.last.y1 + size < 3 * size:
        return False
    if last is lead_in:
        return 0.5 * size < block.x0 - lead_in.last.x0 < 5 * size
    return last.role == "text" and abs(block.x0 - last.last.x0) < 0.3 * size


def _list_parts(group: list[Piece]) -> Iterator[list[Piece]]:
    part: list[Piece] = []
    for piece in group:
        has_item = any(other is not group[0] or other.role == "item" for other in part)
        if has_item and sum(other.words for other in part) + piece.words > _LIST_WORDS:
            yield part
            part = []
        part.append(piece)
    yield part


def _says_something(text: str) -> bool:
    """A statement or a labelled figure, not a chart's legend or the ticks on its axis."""
    words, tokens = word_count(text), text.split()
    if words < 0.3 * len(tokens):
        return False
    return words >= 6 or (words >= 3 and (ends_sentence(text) or any(map(is_figure, tokens))))


def _portions(text: str) -> Iterator[str]:
    """The text, cut at the end of a sentence or a word if it is too long."""
    while len(text) > MAX_CHARACTERS:
        start = text[:MAX_CHARACTERS]
        cuts = (start.rfind(mark, MAX_CHARACTERS // 2) + 1 for mark in ("\n", ". ", " "))
        cut = next((cut for cut in cuts if cut), MAX_CHARACTERS)
        yield text[:cut].rstrip()
        text = text[cut:].lstrip()
    yield text


def _span(sheet: Sheet, lines: Sequence[Line]) -> Span:
    x0, y0, x1, y1 = (round(edge, 1) for edge in sheet.page.displayed(bounds(lines)))
    return Span(pdf_page=sheet.page.number, half=sheet.half, box=(x0, y0, x1, y1))
