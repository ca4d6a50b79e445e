"""What each block on a page is: a heading, a caption, a tag or a piece of text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Literal

from gridx.reading.layout.blocks import Block
from gridx.reading.layout.sheets import Sheet
from gridx.reading.layout.tables.captions import is_numbered_caption
from gridx.reading.layout.tables.table import Table
from gridx.reading.paragraphs.call_outs import find_call_outs, is_quantity
from gridx.reading.pdf.page import Boxed, distance, overlap
from gridx.reading.vocabulary.tags import is_tag, tagged_codes, without_tags
from gridx.reading.vocabulary.text_kinds import BULLET, SECTION_NUMBER, breaks_off, plain, starts_lower

# A quotation, a web address, or an item of a list.
_NOT_A_HEADING = re.compile(r"^[“\"]|https?:|www\.|\.com/|;$")
# Multiples of the body's size.
_LARGE, _TITLE = 1.15, 1.4
_HEADING_WORDS = 18
_STATEMENT_WORDS = 7


@dataclass(eq=False)
class Piece:
    """A heading, a paragraph or a list item, in one part or, once joined up, in several."""

    role: Literal["heading", "text", "item", "call-out"]
    parts: list[tuple[Sheet, Block]]
    tags: list[str] = field(default_factory=list)

    @property
    def first(self) -> Block:
        return self.parts[0][1]

    @property
    def last(self) -> Block:
        return self.parts[-1][1]

    @property
    def words(self) -> int:
        return sum(block.words for _, block in self.parts)


@dataclass(eq=False)
class TablePiece:
    sheet: Sheet
    table: Table
    caption: list[Block]
    tags: list[str] = field(default_factory=list)


def read_pieces(sheet: Sheet, bookmarks: set[str]) -> list[Piece | TablePiece]:
    """The sheet's pieces in reading order, each with the GRI tags beside it. `bookmarks` are its titles, made plain."""
    tags = [item for item in sheet.items if isinstance(item, Block) and is_tag(item.text)]
    items = [item for item in sheet.items if item not in tags]
    pieces = list(_pieces(items, sheet))
    for piece, following in zip_longest(pieces, pieces[1:]):
        if isinstance(piece, Piece) and _is_slogan(piece, following):
            piece.role = "text"
        elif isinstance(piece, Piece) and piece.role != "call-out" and bookmarks and piece.words <= _HEADING_WORDS:
            is_in_body = piece.words and piece.first.y0 > 0.1 * sheet.page.height
            piece.role = "heading" if is_in_body and plain(piece.first.text) in bookmarks else piece.role
    for tag in tags if pieces else ():
        for piece in _tagged(tag, pieces, sheet):
            piece.tags += tagged_codes(tag.text)
    return pieces


def _pieces(items: list[Block | Table], sheet: Sheet) -> Iterator[Piece | TablePiece]:
    call_outs = find_call_outs([item for item in items if isinstance(item, Block)], sheet.size)
    in_call_outs = {block for call_out in call_outs.values() for block in call_out}
    for at, item in enumerate(items):
        if isinstance(item, Table):
            yield from _table_pieces(item, sheet)
        elif item in call_outs:
            yield Piece("call-out", [(sheet, block) for block in call_outs[item]])
        elif item in in_call_outs:
            continue
        elif _is_heading(item, items[at + 1 : at + 4], sheet.size):
            yield Piece("heading", [(sheet, item)])
        else:
            yield Piece("item" if item.is_item else "text", [(sheet, item)])


def _table_pieces(table: Table, sheet: Sheet) -> Iterator[Piece | TablePiece]:
    """The table, after any part of its caption that also heads the text below it."""
    caption = [block for block in table.caption if not is_tag(block.text)]
    tags = [code for block in table.caption for code in tagged_codes(block.text)]
    for block in caption:
        if _is_heading(block, [table], sheet.size):
            yield Piece("heading", [(sheet, block)], list(tags))
    yield TablePiece(sheet, table, caption, tags)


def _is_heading(block: Block, following: Sequence[Block | Table], size: float) -> bool:
    text = without_tags(block.text)
    if not _reads_like_heading(block, text, size):
        return False
    if SECTION_NUMBER.match(text) and (block.style.bold or text.isupper()) and block.size >= 0.95 * size:
        return True
    below = next((item for item in following if item.y1 > block.y1 and overlap(item, block) > -2 * size), None)
    is_large = block.size >= _LARGE * size
    if (is_large or block.style.bold) and following and _stands_in_margin(block, following[0]):
        return True
    if below is None or below.y0 - block.y1 > 4 * max(size, block.size):
        return block.size >= _TITLE * size
    if isinstance(below, Table):
        return is_large or block.style.bold
    if below.style == block.style and starts_lower(below.text):
        return False
    if block.size < 0.95 * min(size, below.size) or not any(map(_is_substantial, following)):
        return is_large
    return is_large or _is_set_off(block, below)


def _stands_in_margin(block: Block, text: Block | Table) -> bool:
    return isinstance(text, Block) and text.is_prose and text.x0 > block.x1 and abs(text.y0 - block.y0) < block.size


def _reads_like_heading(block: Block, text: str, size: float) -> bool:
    most_words = 2 * _HEADING_WORDS if block.style.bold and SECTION_NUMBER.match(text) else _HEADING_WORDS
    if not 0 < block.words <= most_words or len(block.lines) > most_words // 4 or not block.lines[0].upright:
        return False
    if (
        _NOT_A_HEADING.search(text)
        or is_numbered_caption(text)
        or (is_quantity(block) and not SECTION_NUMBER.match(text))
    ):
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
    is_plain_title = block.words <= 8 and below.is_prose and not block.is_item and text[-1].isalnum()
    return has_own_style or is_plain_title or (text.isupper() and not below.text.isupper())


def _is_slogan(piece: Piece, following: Piece | TablePiece | None) -> bool:
    """A statement in display type looks like a heading, but has no text under it."""
    text = piece.first.text
    heads_nothing = following is None or (isinstance(following, Piece) and following.role == "heading")
    is_statement = sum(word.islower() for word in text.split()) >= _STATEMENT_WORDS and not SECTION_NUMBER.match(text)
    return piece.role == "heading" and heads_nothing and is_statement


def _is_substantial(item: Block | Table) -> bool:
    return isinstance(item, Table) or item.words >= 8 or item.is_item


def _tagged(tag: Block, pieces: list[Piece | TablePiece], sheet: Sheet) -> list[Piece | TablePiece]:
    """The piece nearest to a tag; or all of them, for a tag in the page's header or footer."""

    def box(piece: Piece | TablePiece) -> Boxed:
        return piece.first if isinstance(piece, Piece) else piece.table

    def gap(piece: Piece | TablePiece) -> float:
        is_heading = isinstance(piece, Piece) and piece.role == "heading"
        return distance(tag, box(piece)) - 1.5 * tag.size * is_heading

    nearest = min(pieces, key=gap)
    in_margin = min(tag.y1, sheet.page.height - tag.y0) < 0.1 * sheet.page.height
    if in_margin and gap(nearest) > tag.size:
        return [piece for piece in pieces if isinstance(piece, TablePiece) or piece.role != "heading"]
    return [nearest]
