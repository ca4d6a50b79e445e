"""Joins the parts of a paragraph that runs on into another column or page."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gridx.reading.layout.blocks import Block, has_room, is_justified
from gridx.reading.layout.sheets import Sheet
from gridx.reading.paragraphs.elements import Piece, TablePiece
from gridx.reading.pdf.page import distance, overlap
from gridx.reading.vocabulary.text_kinds import breaks_off, ends_sentence, starts_lower

_LOOK_BACK = 60
_FEWEST_WORDS = 4
_GOOD_FIT, _BEST_FIT = 7, 8
# A full stop after these may not end the sentence.
_DOTTED = re.compile(r"(?:\.\w|\b(?:Inc|Ltd|Co|Corp|Pte|Bhd|etc))\.\)?$")


@dataclass
class Resumption:
    """Where a paragraph went on, after any boxes in between. What follows it is under the paragraph's heading."""

    paragraph: Piece


Step = Piece | TablePiece | Resumption


def join_pieces(pieces: Sequence[Piece | TablePiece], sheets: Sequence[Sheet]) -> list[Step]:
    # Counted over the pages that hold text, so that a paragraph can pass a full-page picture.
    positions = {sheet: at for at, sheet in enumerate(sheet for sheet in sheets if sheet.items)}
    steps: list[Step] = []
    for piece in pieces:
        if isinstance(piece, TablePiece) and steps and isinstance(steps[-1], TablePiece):
            _continue_table(steps[-1], piece)
        if not isinstance(piece, Piece) or piece.role != "text" or not (start := _start_of(piece, steps, positions)):
            steps.append(piece)
            continue
        start.parts += piece.parts
        start.tags += piece.tags
        if steps[-1] is not start:
            steps.append(Resumption(start))
    return _with_strays_joined(steps)


def _continue_table(start: TablePiece, rest: TablePiece) -> None:
    """A table that runs overleaf keeps its caption, and its header if that is not printed again."""
    if rest.sheet is not start.sheet and not rest.caption and len(rest.table.rows[0]) == len(start.table.rows[0]):
        rest.caption = start.caption
        rest.table.header = rest.table.header or start.table.header


def _with_strays_joined(steps: list[Step]) -> list[Step]:
    """In a free layout, the end of a paragraph can come before its start in reading order."""
    joined: set[Piece] = set()
    for at, step in enumerate(steps):
        if isinstance(step, Piece) and step.role == "text" and starts_lower(step.first.text):
            sheet, block = step.parts[0]
            later = [other for other in steps[at + 1 : at + _LOOK_BACK] if isinstance(other, Piece)]
            fitting = (
                other for other in later if other.parts[-1][0] is sheet and _fit(other, sheet, block) >= _GOOD_FIT
            )
            if start := next(fitting, None):
                start.parts += step.parts
                joined.add(step)
    return [step for step in steps if (step.paragraph if isinstance(step, Resumption) else step) not in joined]


def _start_of(piece: Piece, steps: list[Step], positions: dict[Sheet, int]) -> Piece | None:
    """The paragraph that the piece continues.

    One that starts in mid-sentence may pass over boxes, tables and headings to find it; any other must come next.
    """
    sheet, block = piece.parts[0]
    if _is_under_title(block, sheet):
        return None
    if starts_lower(block.text):
        fits = {other: _fit(other, sheet, block) for other in _recent(steps, positions, positions[sheet] - 2)}
        best = max(fits, key=fits.__getitem__, default=None)
        return best if best and fits[best] else None
    if _neighbour(block, sheet, above=True):
        return None
    for other in _recent(steps, positions, positions[sheet] - 1):
        if other.role == "heading":
            if (
                other.parts[0][0] is sheet
                and distance(other.first, block) < 4 * block.size
                and overlap(other.first, block) > 0
            ):
                return None
        elif other.words > _FEWEST_WORDS and _is_same_text(other.last, block) and _is_as_wide(other.last, block):
            return other if _runs_on(other, sheet, block) else None
    return None


def _recent(steps: list[Step], positions: dict[Sheet, int], earliest: int) -> Iterator[Piece]:
    for step in reversed(steps[-_LOOK_BACK:]):
        piece = step.paragraph if isinstance(step, Resumption) else step
        if isinstance(piece, Piece) and piece.role != "call-out" and positions[piece.parts[-1][0]] >= earliest:
            yield piece


def _fit(piece: Piece, sheet: Sheet, block: Block) -> int:
    """How well a block that starts in mid-sentence continues the piece; 0 if it cannot."""
    last_sheet, last = piece.parts[-1]
    is_finished = ends_sentence(last.text) and not _DOTTED.search(last.text[-12:])
    # One font can have another name on each page.
    is_alike = _is_same_text(last, block) or (last_sheet is not sheet and last.is_prose and last.size == block.size)
    if piece.role in ("heading", "call-out") or is_finished or not is_alike:
        return 0
    is_full = not has_room(last.lines[-1], block.lines[0], last.right)
    if last.text.endswith((":", ";")) and not (is_full and block.is_prose):
        return 0
    below = _neighbour(last, last_sheet, above=False)
    if below is block:
        return _BEST_FIT * (is_full and not last.text.endswith((":", ";")))
    is_long = piece.words >= 2 * _FEWEST_WORDS or (piece.words >= _FEWEST_WORDS and block.is_sentence)
    is_as_wide = _is_as_wide(last, block)
    if not is_long or not (block.words >= 2 * _FEWEST_WORDS or _is_closed(block) or piece.words > 20):
        return 0
    if not is_as_wide and (below or (not last.is_prose and not block.is_sentence)):
        return 0
    return 1 + 2 * is_as_wide + 2 * is_full + 2 * (below is None)


def _neighbour(block: Block, sheet: Sheet, *, above: bool) -> Block | None:
    """The text of the same size just above or below a block, which is then not at that end of its column."""
    for other in sheet.items:
        if isinstance(other, Block) and other is not block and abs(other.size - block.size) < 0.3:
            gap = block.y0 - other.y1 if above else other.y0 - block.y1
            if -0.3 * block.size < gap < 2 * block.size and overlap(other, block) > 0:
                return other
    return None


def _is_closed(block: Block) -> bool:
    return ends_sentence(block.text) or block.text.endswith(":")


def _is_under_title(block: Block, sheet: Sheet) -> bool:
    """Words right under large type, such as a call-out's figure, go with that."""
    return not block.is_prose and any(
        isinstance(other, Block)
        and other.size > 1.3 * block.size
        and overlap(other, block) > 0
        and other.y0 < block.y0 < other.y1 + block.size
        for other in sheet.items
    )


def _is_same_text(last: Block, block: Block) -> bool:
    if abs(last.size - block.size) > 0.06 * block.size:
        return False
    styles = {(run.style.font, run.style.color) for line in last.lines[-2:] for run in line.runs}
    return any((run.style.font, run.style.color) in styles for line in block.lines[:2] for run in line.runs)


def _is_as_wide(last: Block, block: Block) -> bool:
    width, next_width = last.right - last.x0, block.right - block.x0
    return abs(width - next_width) < 0.22 * width or (len(block.lines) == 1 and next_width < width)


def _runs_on(piece: Piece, sheet: Sheet, block: Block) -> bool:
    """Whether a paragraph goes on in a block that starts with a capital or a digit."""
    last_sheet, last = piece.parts[-1]
    line = last.lines[-1]
    if _neighbour(last, last_sheet, above=False):
        return False
    if breaks_off(last.text) and block.is_sentence:
        return True
    is_same_column = last_sheet is sheet and overlap(last, block) > 0
    if is_same_column or has_room(line, block.lines[0], last.right) or last.text.endswith((":", ";")):
        return False
    if not ends_sentence(last.text):
        is_running_text = piece.words >= max(4 * len(last.lines), 2 * _FEWEST_WORDS)
        is_cut_short = (piece.words >= 15 and len(last.lines) > 1) or starts_lower(last.text.rpartition(" ")[2])
        return is_running_text and is_cut_short and (block.is_prose or _is_closed(block))
    if len(last.lines) < 3 or piece.role == "item" or block.lines[0].style != line.style:
        return False
    # After a full stop, only a justified line that reaches the margin shows that the paragraph goes on.
    return is_justified(last.lines[-5:]) and last.right - line.x1 < 0.4 * line.size
