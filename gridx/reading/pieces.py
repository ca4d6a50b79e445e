"""What each block on a page is: a heading, a caption, a tag or a piece of text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from gridx.reading.blocks import Block
from gridx.reading.cues import BULLET, SECTION_NUMBER, ends_sentence, is_year, starts_lower
from gridx.reading.layout import Sheet
from gridx.reading.pages import Boxed, overlap, vertical_overlap
from gridx.reading.tables.grid import Table
from gridx.reading.tags import codes, is_tag, without_tags

_LARGE = 1.15
_CALL_OUT = 1.3
_HEADING_WORDS = 18
_NUMBER = re.compile(r"[-–+<>≥~#(]?(?:[A-Z]{0,3}[$€£¥])?\d")
_FIGURE_CAPTION = re.compile(r"(?:table|tab\.|figur[ea]|fig\.|chart|graph|tabl[ae]u?|tabella|gr[aá]fico)\s*\d", re.I)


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
    pieces = list(_pieces(items, sheet, tags))
    for tag in tags if pieces else ():
        for piece in _tagged(tag, pieces, sheet):
            piece.tags += codes(tag.text)
    return pieces


def _pieces(items: list[Block | Table], sheet: Sheet, tags: list[Block]) -> Iterator[Piece | TablePiece]:
    blocks = [item for item in items if isinstance(item, Block)]
    captions = {item: _caption(item, blocks, tags) for item in items if isinstance(item, Table)}
    in_captions = {block for caption in captions.values() for block in caption}
    call_outs = _call_outs([block for block in blocks if block not in in_captions], sheet.size)
    explained = set(call_outs.values())
    for at, item in enumerate(items):
        if isinstance(item, Table):
            yield TablePiece(sheet, item, captions[item])
        elif item in explained:
            continue
        elif item in call_outs:
            yield Piece("call-out", [(sheet, block) for block in _chained(item, call_outs)])
        elif _is_heading(item, items[at + 1 : at + 4], sheet.size):
            yield Piece("heading", [(sheet, item)])
        elif item not in in_captions:
            yield Piece("item" if item.is_item else "text", [(sheet, item)])


def _caption(table: Table, blocks: Sequence[Block], tags: Sequence[Block]) -> list[Block]:
    """The short blocks just above a table: its title, and perhaps a line of units."""
    caption: list[Block] = []
    top = table.y0
    above = [block for block in (*blocks, *tags) if overlap(block, table) > 0 and block.y0 < table.y0]
    for block in sorted(above, key=lambda block: -block.y1)[:3]:
        is_sentence = block.words > 20 or (ends_sentence(block.text) and not _FIGURE_CAPTION.match(block.text))
        if top - block.y1 > (1.2 if caption else 3.5) * block.size or is_sentence or BULLET.match(block.text):
            break
        top = block.y0
        if block not in tags and block.words:
            caption.insert(0, block)
    return caption


def _call_outs(blocks: Sequence[Block], size: float) -> dict[Block, Block]:
    """Each large figure, and the words by it that say what it counts; each bold opening, and the rest of its sentence."""
    found: dict[Block, Block] = {}
    for lead in blocks:
        if lead.words > 10 or (lead.size < _CALL_OUT * size and not lead.style.bold):
            continue
        near = [
            block
            for block in blocks
            if block is not lead
            and block.y1 > lead.y0
            and block.x1 > lead.x0
            and _distance(lead, block) < 1.8 * block.size
        ]
        rests = [
            block
            for block in near
            if _completes(lead, block, size) and block not in found.values() and found.get(block) is not lead
        ]
        if rests:
            found[lead] = min(rests, key=lambda block: _distance(lead, block))
    return found


def _chained(lead: Block, call_outs: dict[Block, Block]) -> list[Block]:
    chain = [lead]
    while (rest := call_outs.get(chain[-1])) and rest not in chain:
        chain.append(rest)
    return chain


def _completes(lead: Block, block: Block, size: float) -> bool:
    if not 0 < block.words <= 45 or _is_quantity(block) or block.style == lead.style:
        return False
    if lead.size >= _CALL_OUT * size and _is_quantity(lead):
        return block.size < lead.size
    is_close = _distance(lead, block) < block.size and not ends_sentence(lead.text)
    return is_close and starts_lower(block.text) and not starts_lower(lead.text) and lead.words > 0


def _is_quantity(block: Block) -> bool:
    text = block.text
    if is_year(text) or text.startswith("0") and text.isdecimal() or SECTION_NUMBER.match(text) and block.words > 1:
        return False
    return (
        block.words <= 2
        and len(block.lines) <= 2
        and any(_NUMBER.match(word) and not is_year(word) for word in text.split())
    )


def _distance(first: Boxed, second: Boxed) -> float:
    return max(-overlap(first, second), 0) + max(-vertical_overlap(first, second), 0)


def _is_heading(block: Block, following: Sequence[Block | Table], size: float) -> bool:
    text = without_tags(block.text)
    most_words = 2 * _HEADING_WORDS if block.style.bold and SECTION_NUMBER.match(text) else _HEADING_WORDS
    if not 0 < block.words <= most_words or len(block.lines) > most_words // 4 or not block.lines[0].upright:
        return False
    is_large = block.size >= _LARGE * size
    if text.endswith((",", ";")) or (text.endswith(".") and block.words > 4) or text.startswith(("“", '"')):
        return False
    if (starts_lower(text) and block.size < 1.5 * size) or (BULLET.match(text) and not block.style.bold):
        return False
    below = next((item for item in following if item.y0 > block.y0 and overlap(item, block) > -2 * size), None)
    if below is None or below.y0 - block.y1 > 4 * max(size, block.size):
        return block.size >= 1.4 * size and not _is_quantity(block)
    if isinstance(below, Table):
        return is_large or block.style.bold
    if text.endswith(":") and not is_large and block.words > 5:
        return False
    if block.size < 0.95 * min(size, below.size) or not any(_is_substantial(item) for item in following):
        return is_large and not _is_quantity(block)
    is_set_off = block.style != below.style and (block.style.bold or block.style.bold == below.style.bold)
    is_plain_title = block.words <= 8 and below.is_prose and not block.is_item and text[-1].isalnum()
    return is_large or is_set_off or is_plain_title or (text.isupper() and not below.text.isupper())


def _is_substantial(item: Block | Table) -> bool:
    return isinstance(item, Table) or item.words >= 8 or item.is_item


def _tagged(tag: Block, pieces: list[Piece | TablePiece], sheet: Sheet) -> list[Piece | TablePiece]:
    """The piece nearest to a tag; or all of them, for a tag in the page's header or footer."""

    def box(piece: Piece | TablePiece) -> Boxed:
        return piece.first if isinstance(piece, Piece) else piece.table

    def distance(piece: Piece | TablePiece) -> float:
        is_heading = isinstance(piece, Piece) and piece.role == "heading"
        return _distance(tag, box(piece)) - 1.5 * tag.size * is_heading

    nearest = min(pieces, key=distance)
    in_margin = min(tag.y1, sheet.page.height - tag.y0) < 0.1 * sheet.page.height
    return pieces if in_margin and distance(nearest) > tag.size else [nearest]
