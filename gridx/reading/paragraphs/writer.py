"""The pieces of a report, made into paragraphs with their headings, boxes, notes and tags."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from gridx.reading.layout.footnotes import Note, marks_in
from gridx.reading.layout.numbering import Numbering
from gridx.reading.layout.sheets import Sheet
from gridx.reading.layout.spelling import Speller
from gridx.reading.layout.tables.table import lines_of
from gridx.reading.limits import MAX_CHARACTERS
from gridx.reading.paragraphs.elements import Piece, TablePiece
from gridx.reading.paragraphs.flow import Resumption, Step
from gridx.reading.paragraphs.headings import Sections
from gridx.reading.paragraphs.lists import gather_lists, list_parts
from gridx.reading.paragraphs.tables import table_paragraphs
from gridx.reading.pdf.page import Line, bounds
from gridx.reading.vocabulary.tags import inline_tags
from gridx.reading.vocabulary.text_kinds import ends_sentence, is_figure, word_count
from gridx.records import Paragraph, Span

_STATEMENT_WORDS = 6
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+(?=[A-Z])")

Parts = Sequence[tuple[Sheet, Sequence[Line]]]


class ParagraphWriter:
    def __init__(self, numbering: Numbering, speller: Speller, sections: Sections) -> None:
        self._numbering = numbering
        self._speller = speller
        self._sections = sections
        self._attached: set[Note] = set()

    def paragraphs(self, steps: Sequence[Step], sheets: Sequence[Sheet]) -> list[Paragraph]:
        passages = list(self._passages(steps))
        return sorted([*passages, *self._loose_notes(sheets)], key=lambda paragraph: paragraph.pdf_page)

    def _loose_notes(self, sheets: Sequence[Sheet]) -> Iterator[Paragraph]:
        """A note on a heading or on a chart has no passage to stay with, so it is one itself."""
        self._sections.leave()
        for sheet in sheets:
            for note in sheet.notes.values():
                if note not in self._attached and _says_something(note.text):
                    yield from self._written(note.text, "text", [(sheet, note.lines)], [])

    def _passages(self, steps: Sequence[Step]) -> Iterator[Paragraph]:
        for group in gather_lists(steps):
            first = group[0]
            if isinstance(first, Resumption):
                self._sections.resume(first.paragraph)
            elif isinstance(first, TablePiece):
                self._sections.place(first)
                yield from self._table(first)
            elif first.role == "heading":
                self._sections.enter(first)
            else:
                pieces = [piece for piece in group if isinstance(piece, Piece)]
                for piece in pieces:
                    self._sections.place(piece)
                yield from self._text(pieces)

    def _table(self, piece: TablePiece) -> Iterator[Paragraph]:
        caption_lines = [line for block in piece.caption for line in block.lines]
        shared_marks = marks_in([*caption_lines, *lines_of([piece.table.header])])
        caption = self._speller.text(caption_lines)
        for text, cells, lines in table_paragraphs(piece.table, caption, piece.sheet.page, self._speller):
            written = self._written(text, "table", [(piece.sheet, lines)], piece.tags, shared_marks)
            for number, paragraph in enumerate(written if word_count(text) >= 3 else ()):
                paragraph.table = cells if number == 0 else cells.model_copy(update={"rows": []})
                yield paragraph

    def _text(self, group: list[Piece]) -> Iterator[Paragraph]:
        """A paragraph, or a list with its lead-in. A long list comes in parts that each repeat the lead-in's end."""
        is_list = len(group) > 1 or group[0].role == "item"
        lead_in = self._wording(group[0]) if is_list and group[0].role == "text" else ""
        for number, part in enumerate(list_parts(group)):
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
        self._attached.update(notes)
        for portion in _portions(text):
            yield Paragraph(
                text=portion,
                heading=self._sections.heading,
                kind=kind,
                pdf_page=start.page.number,
                printed_page=self._numbering.printed(start.page.number, start.half),
                spans=[_span(sheet, lines) for sheet, lines in parts],
                notes=[note.text for note in dict.fromkeys(notes)],
                tags=list(dict.fromkeys([*self._sections.tags(start.page.number), *tags, *inline_tags(text)])),
            )


def _says_something(text: str) -> bool:
    """A statement or a labelled figure, not a name, a chart's legend or the ticks on its axis."""
    words, tokens = word_count(text), text.split()
    if words < 0.3 * len(tokens):
        return False
    is_sentence = ends_sentence(text) and any(len(token) > 2 and token.islower() for token in tokens)
    return words >= _STATEMENT_WORDS or (words >= 3 and (is_sentence or any(map(is_figure, tokens))))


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
    return Span(pdf_page=sheet.page.number, half=sheet.half, box=sheet.page.displayed(bounds(lines)))
