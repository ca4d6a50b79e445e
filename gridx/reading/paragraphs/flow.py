"""Joins the parts of a paragraph that runs on into another column or page."""

import re
from collections.abc import Sequence

from gridx.reading.layout.blocks import Block, has_room, is_justified
from gridx.reading.layout.sheets import Sheet
from gridx.reading.paragraphs.block_kinds import Piece
from gridx.reading.vocabulary.text_kinds import breaks_off, ends_sentence, is_closed, starts_lower

_LOOK_BACK, _FEWEST_WORDS = 60, 4
_GOOD_FIT, _BEST_FIT = 7, 8
# A full stop after these may not end the sentence.
_DOTTED = re.compile(r"(?:\.\w|\b(?:Inc|Ltd|Co|Corp|Pte|Bhd|etc))\.\)?$")


def join_pieces(pieces: Sequence[Piece], sheets: Sequence[Sheet]) -> list[Piece]:
    """A paragraph that went on after a box comes again at that place, since what follows is under its heading."""
    # Counted over the pages that hold text, so that a paragraph can pass a full-page picture.
    positions = {sheet: at for at, sheet in enumerate(sheet for sheet in sheets if sheet.items)}
    flow: list[Piece] = []
    for piece in pieces:
        table, before = piece.table, flow[-1].table if flow and flow[-1].sheet is not piece.sheet else None
        # A table that runs overleaf keeps its caption, and its header if that is not printed again.
        if table and before and not table.caption and len(table.rows[0]) == len(before.rows[0]):
            table.caption, table.header = before.caption, table.header or before.header
        if start := _start_of(piece, flow, positions) if piece.role == "text" else None:
            start.extend(piece)
        flow += [start or piece] if flow[-1:] != [start] else []
    # In a free layout, the end of a paragraph can come before its start in reading order.
    strays: set[Piece] = set()
    for at, piece in enumerate(flow):
        if piece.role == "text" and starts_lower(piece.first.text) and piece not in strays:
            later = (it for it in flow[at + 1 : at + _LOOK_BACK] if it.last_sheet is piece.sheet and it is not piece)
            if start := next((it for it in later if it not in strays and _fit(it, piece) >= _GOOD_FIT), None):
                start.extend(piece)
                strays.add(piece)
    return [piece for piece in flow if piece not in strays]


def _start_of(piece: Piece, flow: list[Piece], positions: dict[Sheet, int]) -> Piece | None:
    """The paragraph that the piece continues.

    One that starts in mid-sentence may pass over boxes, tables and headings to find it; any other must come next.
    """
    sheet, block, is_cut = piece.sheet, piece.first, starts_lower(piece.first.text)
    # Words right under large type, such as a call-out's figure, go with that.
    titles = (it for it in sheet.blocks if it.size > 1.3 * block.size and it.y0 < block.y0 < it.y1 + block.size)
    if not block.is_prose and any(title.overlap(block) > 0 for title in titles):
        return None
    worded = (it for it in reversed(flow[-_LOOK_BACK:]) if it.role not in ("call-out", "table"))
    recent = (it for it in worded if positions[sheet] - positions[it.last_sheet] <= 1 + is_cut)
    if is_cut:
        return max((it for it in recent if _fit(it, piece)), key=lambda it: _fit(it, piece), default=None)
    for other in () if _neighbour(block, sheet, above=True) else recent:
        if other.role == "heading":
            if other.sheet is sheet and other.first.distance(block) < 4 * block.size and other.first.overlap(block) > 0:
                return None
        elif other.words > _FEWEST_WORDS and _is_same_text(other.last, block) and _is_as_wide(other.last, block):
            return other if _runs_on(other, sheet, block) else None
    return None


def _fit(piece: Piece, rest: Piece) -> int:
    """How well a block that starts in mid-sentence continues the piece; 0 if it cannot."""
    last_sheet, last, sheet, block = piece.last_sheet, piece.last, rest.sheet, rest.first
    is_finished = ends_sentence(last.text) and not _DOTTED.search(last.text[-12:])
    # One font can have another name on each page.
    is_alike = _is_same_text(last, block) or (last_sheet is not sheet and last.is_prose and last.size == block.size)
    if piece.role not in ("text", "item") or is_finished or not is_alike:
        return 0
    is_full = not has_room(last.lines[-1], block.lines[0], last.right)
    if last.text.endswith((":", ";")) and not (is_full and block.is_prose):
        return 0
    below = _neighbour(last, last_sheet, above=False)
    if below is block:
        return _BEST_FIT * (is_full and not last.text.endswith((":", ";")))
    is_long = piece.words >= 2 * _FEWEST_WORDS or (piece.words >= _FEWEST_WORDS and block.is_sentence)
    is_as_wide = _is_as_wide(last, block)
    if not is_long or not (block.words >= 2 * _FEWEST_WORDS or is_closed(block.text) or piece.words > 20):
        return 0
    if not is_as_wide and (below or (not last.is_prose and not block.is_sentence)):
        return 0
    return 1 + 2 * is_as_wide + 2 * is_full + 2 * (below is None)


def _neighbour(block: Block, sheet: Sheet, *, above: bool) -> Block | None:
    """The text of the same size just above or below a block, which is then not at that end of its column."""
    for other in sheet.blocks:
        gap = block.y0 - other.y1 if above else other.y0 - block.y1
        if -0.3 * block.size < gap < 2 * block.size and abs(other.size - block.size) < 0.3 and other.overlap(block) > 0:
            return other
    return None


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
    last_sheet, last, line = piece.last_sheet, piece.last, piece.last.lines[-1]
    if _neighbour(last, last_sheet, above=False):
        return False
    if breaks_off(last.text) and block.is_sentence:
        return True
    is_same_column = last_sheet is sheet and last.overlap(block) > 0
    if is_same_column or has_room(line, block.lines[0], last.right) or last.text.endswith((":", ";")):
        return False
    if not ends_sentence(last.text):
        is_running_text = piece.words >= max(4 * len(last.lines), 2 * _FEWEST_WORDS)
        is_cut_short = (piece.words >= 15 and len(last.lines) > 1) or starts_lower(last.text.rpartition(" ")[2])
        return is_running_text and is_cut_short and (block.is_prose or is_closed(block.text))
    if len(last.lines) < 3 or piece.role == "item" or block.lines[0].style != line.style:
        return False
    # After a full stop, only a justified line that reaches the margin shows that the paragraph goes on.
    return is_justified(last.lines[-5:]) and last.right - line.x1 < 0.4 * line.size
