"""What each block on a page is: a heading, a caption, a tag or a piece of text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from gridx.reading.blocks import Block
from gridx.reading.call_outs import find_call_outs, is_quantity
from gridx.reading.cues import BULLET, SECTION_NUMBER, starts_lower
from gridx.reading.layout import Sheet
from gridx.reading.pages import Boxed, distance, overlap
from gridx.reading.tables.captions import is_numbered_caption
from gridx.reading.tables.grid import Table
from gridx.reading.tags import codes, is_tag, without_tags

_UNFINISHED = re.compile(r"(?:[,;]| (?:a|an|the|of|to|at|in|on|for|with|and|by))$")
_LARGE = 1.15
_HEADING_WORDS = 18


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


def read_pieces(sheet: Sheet) -> list[Piece | TablePiece]:
    """The sheet's pieces in reading order, each with the GRI tags printed beside it."""
    tags = [item for item in sheet.items if isinstance(item, Block) and is_tag(item.text)]
    items = [item for item in sheet.items if item not in tags]
    pieces = list(_pieces(items, sheet))
    for tag in tags if pieces else ():
        for piece in _tagged(tag, pieces, sheet):
            piece.tags += codes(tag.text)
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
    tags = [code for block in table.caption if is_tag(block.text) for code in codes(block.text)]
    for block in caption:
        if _is_heading(block, [table], sheet.size):
            yield Piece("heading", [(sheet, block)], list(tags))
    yield TablePiece(sheet, table, caption, tags)


def _is_heading(block: Block, following: Sequence[Block | Table], size: float) -> bool:
    text = without_tags(block.text)
    most_words = 2 * _HEADING_WORDS if block.style.bold and SECTION_NUMBER.match(text) else _HEADING_WORDS
    if (
        is_numbered_caption(text)
        or not 0 < block.words <= most_words
        or len(block.lines) > most_words // 4
        or not block.lines[0].upright
    ):
        return False
    is_large = block.size >= _LARGE * size
    if _UNFINISHED.search(text) or (text.endswith(".") and block.words > 4) or text.startswith(("“", '"')):
        return False
    if (starts_lower(text) and block.size < 1.5 * size) or (BULLET.match(text) and not block.style.bold):
        return False
    if (
        SECTION_NUMBER.match(text)
        and (block.style.bold or text.isupper())
        and block.size >= 0.95 * size
        and block.words > 1
    ):
        return True
    below = next((item for item in following if item.y1 > block.y1 and overlap(item, block) > -2 * size), None)
    if below is None or below.y0 - block.y1 > 4 * max(size, block.size):
        return block.size >= 1.4 * size and not is_quantity(block)
    if isinstance(below, Table):
        return is_large or block.style.bold
    if below.style == block.style and starts_lower(below.text):
        return False
    if text.endswith(":") and not is_large and block.words > 5:
        return False
    if block.size < 0.95 * min(size, below.size) or not any(_is_substantial(item) for item in following):
        return is_large and not is_quantity(block)
    is_set_off = block.style != below.style and (block.style.bold or block.style.bold == below.style.bold)
    is_plain_title = block.words <= 8 and below.is_prose and not block.is_item and text[-1].isalnum()
    return is_large or is_set_off or is_plain_title or (text.isupper() and not below.text.isupper())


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
    return pieces if in_margin and gap(nearest) > tag.size else [nearest]
