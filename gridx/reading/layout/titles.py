"""Puts each title just before its text, where cutting the page at its gutters and gaps has parted the two."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from gridx.reading.layout.blocks import LARGE, Block
from gridx.reading.vocabulary.text_kinds import ends_sentence

_TITLE_WORDS, _LOOK_AHEAD = 14, 60
# A multiple of the title's size.
_REACH = 4


def with_titles_placed(items: Sequence[Block], size: float) -> list[Block]:
    """The cuts part a row of titles from the columns under it, and take a title in the margin for a column."""
    placed = list(items)
    titles = [it for it in items if _is_title(it, size)]
    for title in titles:
        at = placed.index(title)
        later = placed[at + 1 : at + _LOOK_AHEAD]
        if text := _text_of(title, later, size):
            row = [it for it in titles if it.style == title.style and abs(it.y - title.y) < title.size]
            passed = list(takewhile(partial(_comes_first, title, row, text), later))
            placed.insert(at + len(passed), placed.pop(at))
    return placed


def _comes_first(title: Block, row: Sequence[Block], text: Block, block: Block) -> bool:
    """Whether the block ends above the title, or belongs to another of the titles in its row."""
    is_on_the_left = block.x1 < text.x0 and any(it.x1 < text.x0 for it in row if it is not title)
    return block is not text and (block.y1 < title.y0 or (text.is_sentence and (block in row or is_on_the_left)))


def _is_title(block: Block, size: float) -> bool:
    stands_out = block.size >= LARGE * size or (block.style.bold and block.size >= size)
    return stands_out and 0 < block.words <= _TITLE_WORDS and not ends_sentence(block.text)


def _text_of(title: Block, later: Sequence[Block], size: float) -> Block | None:
    """What starts just under it, or else level with a large one."""
    under = (it for it in later if it.overlap(title) > 0 and 0 < it.y0 - title.y < _REACH * title.size)
    beside = (it for it in later if it.x0 > title.x1 and title.y0 - 2 * title.size < it.y0 < title.y1)
    return next(under, None) or (next(beside, None) if title.size >= LARGE * size else None)
