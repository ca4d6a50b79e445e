"""Where a section ends although no heading follows it: with its diagram, its box or its table."""

from collections.abc import Iterator
from itertools import takewhile

from gridx.reading.layout.blocks import LARGE
from gridx.reading.paragraphs.block_kinds import Piece
from gridx.reading.paragraphs.section import LONGEST_SECTION, SUBSTANTIAL_WORDS, Section
from gridx.reading.pdf.geometry import around
from gridx.reading.vocabulary.text_kinds import is_closed

# Multiples of the body's size.
_TITLE, _INDENT = 1.6, 4
# PDF pages.
_CAPTION_REACH = 2


def placed(piece: Piece, section: Section | None) -> Section | None:
    """The section in hand, unless it has ended before this piece."""
    # A short sentence or item in the body's size is no label of a diagram.
    is_running = piece.first.size == piece.sheet.size and (piece.role == "item" or is_closed(piece.last.text))
    is_text = piece.role == "table" or piece.words >= (SUBSTANTIAL_WORDS / 2 if is_running else SUBSTANTIAL_WORDS)
    while is_text and section and section.previous and _is_an_aside(section, piece):
        section = next((it for it in _earlier(section) if not _are_side_by_side(it, section)), None)
    while is_text and section and _was_a_caption(section, piece):
        parent = section.parent
        section = parent if parent and parent.rank[0] > section.rank[0] else None
    if section:
        section.texts += [piece] if is_text or is_running else []
        section.has_label |= not is_text
    return section


def _earlier(section: Section) -> Iterator[Section]:
    while section.previous:
        yield (section := section.previous)


def _are_side_by_side(left: Section, right: Section) -> bool:
    if not (left.heading and right.heading and left.sheet is right.sheet and left.style == right.style):
        return False
    return left.heading.first.vertical_overlap(right.heading.first) > 0


def _is_an_aside(section: Section, piece: Piece) -> bool:
    """Whether the heading is a diagram's or a box's, and an earlier section goes on in this piece."""
    heading, text, size = (section.heading or piece).first, piece.first, section.sheet.size
    is_under = (
        piece.sheet is section.sheet and heading.overlap(text) >= 0 and abs(text.x0 - heading.x0) <= _INDENT * size
    )
    is_title = heading.size >= _TITLE * size
    if is_under or section.level or "." in section.number or (is_title and section.starts_page):
        return False
    if not section.texts:
        return section.has_label and not (section.is_usual and heading.size >= LARGE * size)
    if is_title or text.size != size or any(it.table for it in (piece, *section.texts)):
        return False
    is_box = all(it.first.size < size - 0.4 for it in section.texts) or _is_inset(section, piece)
    near = takewhile(lambda it: section.page - it.page < LONGEST_SECTION, _earlier(section))
    return is_box and any(text.style == it.first.style for other in near for it in other.texts)


def _is_inset(section: Section, piece: Piece) -> bool:
    """Whether the section is only short items, set well in from the margin at which the piece starts below them."""
    if piece.sheet is not section.sheet or any(it.first.is_prose for it in section.texts):
        return False
    box, text = around(it.first for it in (section.heading, *section.texts) if it), piece.first
    return text.x0 + _INDENT * text.size < box.x0 < text.x1 and box.y1 < text.y0


def _was_a_caption(section: Section, piece: Piece) -> bool:
    """A small heading right over a table covers that table, also overleaf, and the rest of its page."""
    heading, table = (section.heading or piece).first, section.texts[0].table if section.texts else None
    if not table or heading not in table.caption or heading.size >= LARGE * section.sheet.size:
        return False
    is_same_table = piece.table is not None and piece.table.caption is table.caption
    return piece.sheet.page.number - section.page > _CAPTION_REACH * is_same_table
