"""Joins the parts of a paragraph that runs on into another column or page."""

from collections.abc import Sequence

from gridx.reading.blocks import Block, has_room
from gridx.reading.cues import ends_sentence, starts_lower
from gridx.reading.layout import Sheet
from gridx.reading.pages import overlap
from gridx.reading.pieces import Piece, TablePiece

_LOOK_BACK = 40
_FEWEST_WORDS = 4


def join_pieces(pieces: Sequence[Piece | TablePiece], sheets: Sequence[Sheet]) -> list[Piece | TablePiece]:
    # Counted over the pages that hold text, so that a paragraph can pass a full-page picture.
    positions = {sheet: at for at, sheet in enumerate(sheet for sheet in sheets if sheet.items)}
    joined: list[Piece | TablePiece] = []
    for piece in pieces:
        if isinstance(piece, Piece) and piece.role == "text" and (start := _start_of(piece, joined, positions)):
            start.parts += piece.parts
            start.tags += piece.tags
        else:
            joined.append(piece)
    return joined


def _start_of(piece: Piece, before: list[Piece | TablePiece], positions: dict[Sheet, int]) -> Piece | None:
    """The paragraph that the piece continues.

    One that starts in mid-sentence may pass over boxes, tables and headings to find it; any other must come next.
    """
    sheet, block = piece.parts[0]
    is_mid_sentence = starts_lower(block.text)
    for other in reversed(before[-_LOOK_BACK:]):
        if isinstance(other, TablePiece):
            continue
        other_sheet, last = other.parts[-1]
        if positions[sheet] - positions[other_sheet] > (2 if is_mid_sentence else 1):
            break
        if other.role == "heading" and not is_mid_sentence and _stands_over(other, sheet, block):
            break
        if other.role not in ("text", "item") or not _is_same_text(last, block):
            continue
        is_below = other_sheet is sheet and overlap(last, block) > 0 and block.y0 > last.y0
        if is_mid_sentence and _is_unfinished(other, block, is_below):
            return other
        if not is_mid_sentence and (other.words >= 2 * _FEWEST_WORDS or ends_sentence(last.text)):
            return other if not is_below and _runs_on(other, block) else None
    return None


def _stands_over(heading: Piece, sheet: Sheet, block: Block) -> bool:
    return heading.parts[0][0] is sheet and overlap(heading.first, block) > 0


def _is_same_text(last: Block, block: Block) -> bool:
    if abs(last.size - block.size) > 0.06 * block.size:
        return False
    styles = {(run.style.font, run.style.color) for line in last.lines[-2:] for run in line.runs}
    return any((run.style.font, run.style.color) in styles for line in block.lines[:2] for run in line.runs)


def _is_unfinished(piece: Piece, block: Block, is_below: bool) -> bool:
    last = piece.last
    if ends_sentence(last.text) or piece.words < _FEWEST_WORDS:
        return False
    if last.text.endswith((":", ";")):
        return not is_below and not has_room(last.lines[-1], block.lines[0], last.right)
    return piece.words >= 2 * _FEWEST_WORDS or block.words >= 2 * _FEWEST_WORDS or ends_sentence(block.text)


def _runs_on(piece: Piece, block: Block) -> bool:
    """Whether a paragraph goes on in a block that starts with a capital or a digit."""
    last = piece.last
    line = last.lines[-1]
    width, next_width = last.right - last.x0, block.right - block.x0
    is_as_wide = abs(width - next_width) < 0.2 * width or (len(block.lines) == 1 and next_width < width)
    if not is_as_wide or has_room(line, block.lines[0], last.right) or last.text.endswith(":"):
        return False
    if not ends_sentence(last.text):
        return piece.words >= 4 * len(last.lines) and (block.is_prose or ends_sentence(block.text))
    if len(last.lines) < 2 or piece.role == "item" or block.lines[0].style != line.style:
        return False
    # After a full stop, only a justified line that reaches the margin shows that the paragraph goes on.
    return all(abs(other.x1 - last.right) < 0.4 * line.size for other in last.lines[-4:]) and len(last.lines) > 2
