"""What each block on a page is: a heading, a caption, a tag or a piece of text."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Literal

from gridx.reading.layout.blocks import LARGE, Block
from gridx.reading.layout.sheets import Sheet
from gridx.reading.layout.tables.table import Table
from gridx.reading.paragraphs.call_outs import find_call_outs, is_quantity
from gridx.reading.pdf.page import Line
from gridx.reading.vocabulary.tags import is_tag, tagged_codes, without_tags
from gridx.reading.vocabulary.text_kinds import BULLET, CAPTION, SECTION_NUMBER, breaks_off, plain, starts_lower

# A quotation, a web address, or an item of a list.
_NOT_A_HEADING = re.compile(r"^[“\"]|https?:|www\.|\.com/|;$")
# Multiples of the body's size.
_TITLE = 1.4
_HEADING_WORDS, _STATEMENT_WORDS = 18, 7

Role = Literal["heading", "text", "item", "call-out", "table"]


class Piece:
    """A heading, a paragraph, a list item or a table, in one part or, once joined up, in several."""

    def __init__(self, role: Role, sheet: Sheet, blocks: Sequence[Block], tags: Sequence[str] = ()) -> None:
        self.role, self.tags, self.parts = role, list(tags), [(sheet, block) for block in blocks]
        self.sheet, self.first, self.last_sheet, self.last = sheet, blocks[0], sheet, blocks[-1]
        self.words = sum(block.words for block in blocks)
        self.table = self.first if isinstance(self.first, Table) else None

    @property
    def lines(self) -> list[Line]:
        return [line for _, block in self.parts for line in block.lines]

    def extend(self, rest: "Piece") -> None:
        self.parts, self.tags, self.words = self.parts + rest.parts, self.tags + rest.tags, self.words + rest.words
        self.last_sheet, self.last = rest.last_sheet, rest.last


def read_pieces(sheet: Sheet, bookmarks: set[str]) -> list[Piece]:
    """The sheet's pieces in reading order, each with the GRI tags beside it. `bookmarks` are its titles, made plain."""
    tags = [block for block in sheet.blocks if is_tag(block.text)]
    pieces: list[Piece] = []
    for piece in _pieces([item for item in sheet.items if item not in tags], sheet):
        if pieces and _is_rest_of_heading(piece, pieces[-1]):
            pieces[-1].extend(piece)
        else:
            pieces.append(piece)
    for piece, following in zip_longest(pieces, pieces[1:]):
        text, heads_nothing = piece.first.text, not following or following.role == "heading"
        if piece.role == "heading" and heads_nothing and _is_statement(text):
            piece.role = "text"
        elif piece.role in ("text", "item") and bookmarks and 0 < piece.words <= _HEADING_WORDS:
            is_marked = piece.first.y0 > 0.1 * sheet.page.height and plain(text) in bookmarks
            piece.role = "heading" if is_marked else piece.role
    for tag in tags if pieces else ():
        # A tag marks the nearest piece; or all of them, from the page's header or footer.
        gaps = {it: tag.distance(it.first) - 1.5 * tag.size * (it.role == "heading") for it in pieces}
        nearest = min(gaps, key=gaps.__getitem__)
        is_general = min(tag.y1, sheet.page.height - tag.y0) < 0.1 * sheet.page.height and gaps[nearest] > tag.size
        for piece in [it for it in pieces if it.role != "heading"] if is_general else [nearest]:
            piece.tags += tagged_codes(tag.text)
    return pieces


def _pieces(items: list[Block], sheet: Sheet) -> Iterator[Piece]:
    call_outs = find_call_outs([item for item in items if not isinstance(item, Table)], sheet.size)
    in_call_outs = {block for call_out in call_outs.values() for block in call_out}
    for at, item in enumerate(items):
        if isinstance(item, Table):
            tags = [code for block in item.caption for code in tagged_codes(block.text)]
            item.caption = [block for block in item.caption if not is_tag(block.text)]
            # A part of the caption can also head the text below the table.
            headings = (block for block in item.caption if _is_heading(block, [item], sheet.size))
            yield from (*(Piece("heading", sheet, [it], tags) for it in headings), Piece("table", sheet, [item], tags))
        elif item in call_outs:
            yield Piece("call-out", sheet, call_outs[item])
        elif item not in in_call_outs:
            is_heading = _is_heading(item, items[at + 1 : at + 4], sheet.size) and not _is_in_list(item, items[:at])
            yield Piece("heading" if is_heading else "item" if item.is_item else "text", sheet, [item])


def _is_rest_of_heading(piece: Piece, heading: Piece) -> bool:
    """The lines of a heading are parted where the second hangs, clear of the number."""
    first, above, block = heading.first, heading.last, piece.first
    if not piece.role == heading.role == "heading" or block.style != above.style or SECTION_NUMBER.match(block.text):
        return False
    hangs = bool(SECTION_NUMBER.match(first.text)) and first.x0 < block.x0 < first.x1
    return hangs and abs(block.y0 - above.y1) < 0.5 * block.size


def _is_in_list(block: Block, before: Sequence[Block]) -> bool:
    """An item in bold, such as a link, heads nothing when it follows another with the same mark."""
    alike = (it for it in before if it.is_item and it.text[0] == block.text[0] and abs(it.x0 - block.x0) < 1)
    return not block.text[0].isalnum() and any(it.size == block.size > abs(block.y0 - it.y1) for it in alike)


def _is_heading(block: Block, following: Sequence[Block], size: float) -> bool:
    text = without_tags(block.text)
    if not _reads_like_heading(block, text, size):
        return False
    if SECTION_NUMBER.match(text) and (block.style.bold or text.isupper()) and block.size >= 0.95 * size:
        return True
    below = next((item for item in following if item.y1 > block.y1 and item.overlap(block) > -2 * size), None)
    is_large = block.size >= LARGE * size
    beside = (it for it in following[:1] if it.is_prose and it.x0 > block.x1 and abs(it.y0 - block.y0) < block.size)
    if (is_large or block.style.bold) and any(beside):
        return True
    if below is None or below.y0 - block.y1 > 4 * max(size, block.size):
        return block.size >= _TITLE * size
    if isinstance(below, Table):
        return is_large or block.style.bold
    if below.style == block.style and starts_lower(below.text):
        return False
    heads_text = any(isinstance(item, Table) or item.words >= 8 or item.is_item for item in following)
    return is_large or (heads_text and block.size >= 0.95 * min(size, below.size) and _is_set_off(block, below))


def _reads_like_heading(block: Block, text: str, size: float) -> bool:
    most_words = 2 * _HEADING_WORDS if block.style.bold and SECTION_NUMBER.match(text) else _HEADING_WORDS
    if not 0 < block.words <= most_words or len(block.lines) > most_words // 4:
        return False
    if _NOT_A_HEADING.search(text) or CAPTION.match(text) or (is_quantity(block) and not SECTION_NUMBER.match(text)):
        return False
    is_sentence = text.endswith(".") and block.words > (4 if text.isupper() else 2)
    is_fragment = breaks_off(text) or (starts_lower(text) and (block.size < _TITLE * size or block.words < 2))
    return not (is_sentence or is_fragment or (BULLET.match(text) and not block.style.bold))


def _is_set_off(block: Block, below: Block) -> bool:
    """Whether a line of the body's size stands out from the text below it."""
    text = block.text
    if text.endswith(":") and block.words > 5:
        return False
    has_own_style = block.style != below.style and (block.style.bold or not below.style.bold)
    is_flush = min(abs(block.x0 - below.x0) / 3, abs(block.x - below.x)) < block.size
    is_plain_title = block.words <= 8 and below.is_prose and is_flush and not block.is_item and text[-1].isalnum()
    return has_own_style or is_plain_title or (text.isupper() and not below.text.isupper())


def _is_statement(text: str) -> bool:
    """In display type it looks like a heading, but has no text under it."""
    return sum(word.islower() for word in text.split()) >= _STATEMENT_WORDS and not SECTION_NUMBER.match(text)
