"""A table's caption, which is read with the table wherever the columns above it run."""

import re
from collections.abc import Sequence

from gridx.reading.layout.blocks import Block
from gridx.reading.layout.tables.table import Table
from gridx.reading.pdf.page import overlap
from gridx.reading.vocabulary.languages import words
from gridx.reading.vocabulary.tags import is_tag
from gridx.reading.vocabulary.text_kinds import BULLET, ends_sentence, starts_lower

_NUMBERED = re.compile(rf"{words('caption')}\s*\d", re.IGNORECASE)
_MOST_WORDS = 24


def is_numbered_caption(text: str) -> bool:
    return bool(_NUMBERED.match(text))


def add_caption(table: Table, blocks: Sequence[Block]) -> None:
    """Give the table the short blocks just above it: its title, and perhaps a line of units or of GRI tags."""
    above = [block for block in blocks if overlap(block, table) > 0 and block.y0 < table.y0]
    for block in sorted(above, key=lambda block: -block.y1)[:3]:
        is_sentence = block.words > _MOST_WORDS or (ends_sentence(block.text) and not is_numbered_caption(block.text))
        is_fragment = (not block.words and not is_tag(block.text)) or (starts_lower(block.text) and block.words > 8)
        is_near = table.y0 - block.y1 < (1.2 if table.caption else 3.5) * block.size
        if is_sentence or is_fragment or not is_near or BULLET.match(block.text):
            break
        table.caption.insert(0, block)
        table.y0 = block.y0
