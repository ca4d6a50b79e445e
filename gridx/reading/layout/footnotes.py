"""Footnotes, told from the text by their small type and their marks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from gridx.reading.layout.blocks import Block
from gridx.reading.layout.spelling import Speller, note_marks
from gridx.reading.pdf.page import Line

_MARK = re.compile(r"\(?(\d{1,3}|[*†‡^#]{1,4})[.)]?(?:\s+|(?<=[*†‡^#)])|(?=[A-Z][a-z]))|\(?([a-z])[.)]\s+")
_SYMBOL = re.compile(r"(?<=[\w%).])\s?\(?([*†‡^]{1,4})(?!\w)")
_SIGN = re.compile(r"[*†‡^]")
_NOTE_SIZE = 0.93


@dataclass(eq=False)
class Note:
    text: str
    lines: list[Line]


def marks_in(lines: Sequence[Line]) -> list[str]:
    """The footnotes that the lines refer to."""
    typed = (mark for line in lines if _SIGN.search(line.text) for mark in _SYMBOL.findall(line.text))
    return [*note_marks(lines), *typed]


def marks_of(blocks: Sequence[Block]) -> set[str]:
    """The footnotes that the blocks refer to. A note's own mark is no reference."""
    return set(marks_in([_without_mark(line) for block in blocks for line in block.lines]))


def split_footnotes(
    blocks: Sequence[Block], marks: set[str], size: float, speller: Speller
) -> tuple[list[Block], dict[str, Note]]:
    """The blocks without the notes that have these marks, and those notes by mark."""
    wanted = set(marks)
    kept: list[Block] = []
    notes: dict[str, list[Line]] = {}
    for block in blocks:
        is_small = block.size < _NOTE_SIZE * size or block.lines[0].runs[0].superscript or block.text[0] in "*†‡"
        # A table's cell of "2 573" is small and starts like a note, but has no words.
        if not (wanted and is_small and block.words and _mark(block.lines[0]) in wanted):
            kept.append(block)
            continue
        # Notes are often set with no space between them.
        for line in block.lines:
            if (mark := _mark(line)) in wanted:
                wanted.remove(mark)
                note = notes[mark] = []
            note.append(line)
    return kept, {mark: _note(lines, speller) for mark, lines in notes.items()}


def _note(lines: list[Line], speller: Speller) -> Note:
    unmarked = [_without_mark(lines[0]), *lines[1:]]
    text = speller.text(unmarked)
    typed_mark = None if lines[0].runs[0].superscript else _MARK.match(text)
    return Note(text[typed_mark.end() :] if typed_mark else text, unmarked)


def _mark(line: Line) -> str:
    if line.runs[0].superscript:
        return line.runs[0].text.strip(" ().")
    match = _MARK.match(line.text)
    return match[1] or match[2] if match and len(line.text) > match.end() + 2 else ""


def _without_mark(line: Line) -> Line:
    return Line(line.runs[1:], line.corners, line.block) if line.runs[0].superscript and line.runs[1:] else line
