"""The pieces of a report, made into paragraphs with their headings, boxes, notes and tags."""

from collections.abc import Iterator, Sequence
from typing import Literal

from gridx.reading.layout.footnotes import Note, marks_in
from gridx.reading.layout.sheets import Sheet
from gridx.reading.layout.spelling import Speller
from gridx.reading.layout.tables.table import Table, lines_of
from gridx.reading.limits import MAX_CHARACTERS
from gridx.reading.paragraphs.block_kinds import Piece
from gridx.reading.paragraphs.lists import gather_lists, list_parts
from gridx.reading.paragraphs.section import Section
from gridx.reading.paragraphs.sections import Sections, inherited_tags
from gridx.reading.paragraphs.tables import table_paragraphs
from gridx.reading.pdf.geometry import around
from gridx.reading.pdf.page import Line
from gridx.reading.vocabulary.tags import inline_tags
from gridx.reading.vocabulary.text_kinds import ends_sentence, is_figure, word_count
from gridx.records import Paragraph, Span
from gridx.sentences import sentences_of

_STATEMENT_WORDS = 6
Kind = Literal["text", "list", "table"]
Parts = Sequence[tuple[Sheet, Sequence[Line]]]


class ParagraphWriter:
    def __init__(self, speller: Speller, sections: Sections) -> None:
        self._speller, self._sections = speller, sections
        self._section: Section | None = None
        self._cited_in: dict[Note, Section | None] = {}

    def paragraphs(self, flow: Sequence[Piece], sheets: Sequence[Sheet]) -> list[Paragraph]:
        found: list[Paragraph] = []
        unwritten = {piece for piece in flow if piece.role != "heading"}
        for group in gather_lists(flow):
            *_, self._section = map(self._sections.follow, group)
            if (first := group[0]) in unwritten:
                found += self._table(first.table, first.sheet, first.tags) if first.table else self._text(group)
                unwritten.difference_update(group)
        # Restatements, fines and what a figure leaves out often stand only in a note, so it is a paragraph too.
        for sheet, note in ((it, found) for it in sheets for found in it.notes.values()):
            if _says_something(note.text):
                self._section = self._cited_in.get(note)
                written = self._written(note.text, "text", [(sheet, note.lines)], [], [])
                found += [paragraph.model_copy(update={"is_footnote": True}) for paragraph in written]
        return sorted(found, key=lambda paragraph: paragraph.pdf_page)

    def _table(self, table: Table, sheet: Sheet, tags: list[str]) -> Iterator[Paragraph]:
        caption = [line for block in table.caption for line in block.lines]
        shared_marks = marks_in([*caption, *lines_of([table.header])])
        for text, cells, lines in table_paragraphs(table, self._speller.text(caption), sheet.page, self._speller):
            written = self._written(text, "table", [(sheet, lines)], tags, shared_marks)
            for number, paragraph in enumerate(written if word_count(text) >= 3 else ()):
                paragraph.table = cells if number == 0 else cells.model_copy(update={"rows": []})
                yield paragraph

    def _text(self, group: list[Piece]) -> Iterator[Paragraph]:
        """A paragraph, or a list with its lead-in. A long list comes in parts that each repeat the lead-in's end."""
        wording = {it: self._speller.text(it.lines) for it in group}
        kind: Kind = "list" if len(group) > 1 or group[0].role == "item" else "text"
        for number, part in enumerate(list_parts(group)):
            repeated = sentences_of(wording[group[0]])[-1:] if number and group[0].role == "text" else []
            text = "\n".join([*repeated, *map(wording.__getitem__, part)])
            if group[0].role == "call-out" or _says_something(text):
                parts = [(sheet, block.lines) for piece in part for sheet, block in piece.parts]
                yield from self._written(text, kind, parts, [tag for piece in group for tag in piece.tags], [])

    def _written(self, text: str, kind: Kind, parts: Parts, tags: list[str], marks: list[str]) -> Iterator[Paragraph]:
        start = parts[0][0]
        cited = ((sheet, mark) for sheet, lines in parts if sheet.notes for mark in (*marks, *marks_in(lines)))
        notes = dict.fromkeys(sheet.notes[mark] for sheet, mark in cited if mark in sheet.notes)
        for note in notes:
            self._cited_in.setdefault(note, self._section)
        boxes = ((sheet.place, sheet.page.displayed(around(lines))) for sheet, lines in parts)
        spans = [Span(pdf_page=place.pdf_page, half=place.half, box=box) for place, box in boxes]
        for portion in _portions(text):
            yield Paragraph(
                text=portion,
                heading=self._sections.heading(self._section),
                kind=kind,
                pdf_page=start.page.number,
                printed_page=start.printed,
                spans=spans,
                notes=[note.text for note in notes],
                tags=[*dict.fromkeys([*inherited_tags(self._section, start.page.number), *tags, *inline_tags(text)])],
            )


def _says_something(text: str) -> bool:
    """A statement or a labelled figure, not a name, a chart's legend or the ticks on its axis."""
    words, tokens = word_count(text), text.split()
    is_sentence = ends_sentence(text) and any(len(token) > 2 and token.islower() for token in tokens)
    is_enough = words >= _STATEMENT_WORDS or (words >= 3 and (is_sentence or any(map(is_figure, tokens))))
    return is_enough and words >= 0.3 * len(tokens)


def _portions(text: str) -> Iterator[str]:
    """The text, cut at the end of a sentence or a word if it is too long."""
    while len(text) > MAX_CHARACTERS:
        cuts = (text.rfind(mark, MAX_CHARACTERS // 2, MAX_CHARACTERS) + 1 for mark in ("\n", ". ", " "))
        cut = next(filter(None, cuts), MAX_CHARACTERS)
        yield text[:cut].rstrip()
        text = text[cut:].lstrip()
    yield text
