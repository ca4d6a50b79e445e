"""Each printed page as blocks and tables in reading order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from gridx.reading.layout.blocks import Block, measure_leading, split_stack, stack_lines
from gridx.reading.layout.contents import is_contents
from gridx.reading.layout.footnotes import Note, marks_of, split_footnotes
from gridx.reading.layout.furniture import body_size
from gridx.reading.layout.lines import whole_lines
from gridx.reading.layout.numbering import Numbering
from gridx.reading.layout.order import in_reading_order
from gridx.reading.layout.spelling import Speller
from gridx.reading.layout.tables.finder import with_tables
from gridx.reading.layout.tables.table import Table
from gridx.reading.layout.titles import with_titles_placed
from gridx.reading.pdf.page import Line, Page
from gridx.reading.vocabulary.text_kinds import ends_sentence
from gridx.records import Half, Place

_SIDEWAYS_WORDS, _MOST_BLOCKS = 12, 600
# As a share of the page. Smaller text is in a thumbnail of some other document.
_LEGIBLE = 0.004
# In pages. The notes of a long table or a case study stand at its end.
_NOTE_DELAY = 2


@dataclass(eq=False)
class Sheet:
    """A printed page: a PDF page, or half of a spread."""

    page: Page
    place: Place
    printed: int | None
    items: list[Block]
    """Tables too."""
    notes: dict[str, Note]
    size: float
    """The size of its body text."""

    def __post_init__(self) -> None:
        self.blocks = [item for item in self.items if not isinstance(item, Table)]


def lay_out(pages: Sequence[Page], numbering: Numbering, speller: Speller) -> list[Sheet]:
    parts = [part for page in pages for half in numbering.halves(page.number) for part in _turns(page, half)]
    stacks = [stack_lines(whole_lines([line for line in lines if line.upright])) for _, _, lines in parts]
    leading = measure_leading(stack for found in stacks for stack in found)
    usual_size = body_size(line for _, _, lines in parts for line in lines)
    sheets, unanswered = [], dict[str, int]()
    for (page, half, lines), found in zip(parts, stacks, strict=True):
        blocks = [block for stack in found for block in split_stack(stack, leading)]
        if is_contents(lines, page, pages, numbering):
            blocks = [it for it in blocks if it.is_sentence and ends_sentence(it.text) and ".." not in it.text]
        size = _prose_size(blocks, usual_size)
        unanswered |= dict.fromkeys(marks_of(blocks), page.number)
        marks = {mark for mark, number in unanswered.items() if page.number - number <= _NOTE_DELAY}
        blocks, notes = split_footnotes(blocks, marks, size, speller)
        unanswered = {mark: unanswered[mark] for mark in marks - notes.keys()}
        items = with_tables(blocks, page, leading)
        # Shorter sideways text labels an axis or a margin. The labels of a map would yield no paragraph either, and
        # the later steps compare each block with every other.
        if page is not pages[page.number - 1] or len(items) > _MOST_BLOCKS:
            items = [it for it in items if isinstance(it, Table) or _is_long(it)]
        askew = (Block(list(it)) for _, it in groupby((it for it in lines if it.turn is None), lambda it: it.block))
        items = [*with_titles_placed(in_reading_order(items, size), size), *filter(_is_long, askew)]
        place = Place(pdf_page=page.number, half=half)
        sheets.append(Sheet(page, place, numbering.printed(page.number, half), items, notes, size))
    return sheets


def _turns(page: Page, half: Half | None) -> Iterator[tuple[Page, Half | None, list[Line]]]:
    """The page's body as it is, and then turned to read what runs sideways on it."""
    least = _LEGIBLE * min(page.width, page.height)
    lines = [it for it in page.lines if not it.furniture and it.size >= least and (not half or page.half(it) == half)]
    yield page, half, lines
    for turn in (90, 180, 270):
        sideways = [line for line in lines if line.turn == turn]
        if sum(len(line.text.split()) for line in sideways) >= _SIDEWAYS_WORDS / 2:
            turned = page.turned(turn, sideways)
            yield turned, half, turned.lines


def _prose_size(blocks: Sequence[Block], usual: float) -> float:
    """The report's usual size, unless this page's text is set in another."""
    prose = [line for block in blocks if block.is_prose for line in block.lines]
    if len(prose) < 12 or sum(abs(line.size - usual) < 0.3 for line in prose) >= 3:
        return usual
    return body_size(prose)


def _is_long(block: Block) -> bool:
    return block.words >= (_SIDEWAYS_WORDS / 2 if ends_sentence(block.text) else _SIDEWAYS_WORDS)
