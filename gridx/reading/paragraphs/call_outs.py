"""Call-outs: a large figure or a bold opening, and the smaller words that complete it."""

import re
from collections.abc import Sequence

from gridx.reading.layout.blocks import Block
from gridx.reading.vocabulary.text_kinds import NUMBERED_TITLE, SECTION_NUMBER, ends_sentence, is_year, starts_lower

_LARGE = 1.3
_LEAD_WORDS, _MOST_WORDS = 10, 45
_NUMBER = re.compile(r"[-–+<>≥~#(]?(?:[A-Z]{0,3}[$€£¥])?\d")
_NAMING_NUMBER = re.compile(r"[^\W\d]{3,} \d{1,2}:?|\d{1,2} [A-Z][a-z]+(?: \w+)?|0\d|\d\.")  # "Scope 3", "4 Water"


def find_call_outs(blocks: Sequence[Block], size: float) -> dict[Block, list[Block]]:
    """The blocks of each call-out, by the first of them."""
    blocks = [block for block in blocks if not NUMBERED_TITLE.match(block.text)]
    following: dict[Block, Block] = {}
    for lead in (it for it in blocks if it.words <= _LEAD_WORDS and (it.size >= _LARGE * size or it.style.bold)):
        near = sorted((b for b in blocks if lead.distance(b) < 1.8 * b.size), key=lead.distance)
        free = [block for block in near if block not in following.values() and following.get(block) is not lead]
        if rest := next((block for block in free if _completes(lead, block, size)), None):
            following[lead] = rest
        elif label := next((block for block in near if block not in following and _labels(block, lead, size)), None):
            following[label] = lead
    return {first: _chain(first, following) for first in following if first not in following.values()}


def is_quantity(block: Block) -> bool:
    """A number with a word or two at most, and not a year or a section's number."""
    text, (first, _, rest) = block.text, block.text.partition(" ")
    if block.words > 2 or len(block.lines) > 2 or _NAMING_NUMBER.fullmatch(text):
        return False
    opens = (_NUMBER.match(text) or block.words < 2) and not (SECTION_NUMBER.fullmatch(first) and rest.istitle())
    return bool(opens) and any(_NUMBER.match(word) and not is_year(word) for word in text.split())


def _is_large_figure(block: Block, size: float) -> bool:
    return block.size >= _LARGE * size and is_quantity(block)


def _completes(lead: Block, block: Block, size: float) -> bool:
    is_after = block.y1 > lead.y0 and block.x1 > lead.x0
    if not is_after or not 0 < block.words <= _MOST_WORDS or is_quantity(block) or block.style == lead.style:
        return False
    if _is_large_figure(lead, size):
        return block.size < lead.size
    is_close = lead.distance(block) < block.size and not ends_sentence(lead.text)
    return is_close and lead.words > 0 and starts_lower(block.text) and not starts_lower(lead.text)


def _labels(block: Block, figure: Block, size: float) -> bool:
    is_above = block.y0 < figure.y0 and block.overlap(figure) > 0
    return is_above and _is_large_figure(figure, size) and 0 < block.words <= _LEAD_WORDS and not is_quantity(block)


def _chain(first: Block, following: dict[Block, Block]) -> list[Block]:
    chain = [first]
    while (rest := following.get(chain[-1])) and rest not in chain:
        chain.append(rest)
    return chain
