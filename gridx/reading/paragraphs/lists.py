"""Gathers the items of a list, and the paragraph that leads into it."""

from collections.abc import Iterator, Sequence

from gridx.reading.paragraphs.block_kinds import Piece
from gridx.reading.vocabulary.text_kinds import ends_sentence

_LONG_ITEM, _LIST_WORDS = 45, 220


def gather_lists(flow: Sequence[Piece]) -> list[list[Piece]]:
    """The pieces in groups; most stand alone, as does one that comes again."""
    groups: list[list[Piece]] = []
    group_of: dict[Piece, list[Piece]] = {}
    current: list[Piece] = []
    for piece in flow:
        if piece in group_of or not current or not _extends_list(current[0], current[-1], piece):
            groups.append(current := [])
        current.append(piece)
        current = group_of.setdefault(piece, current)
    return groups


def _extends_list(first: Piece, last: Piece, piece: Piece) -> bool:
    if last.role not in ("text", "item") or piece.sheet.page.number - last.last_sheet.page.number > 1:
        return False
    has_lead_in = first.last.text.endswith(":")
    if piece.role == "item" and last.role == "item":
        return not _starts_afresh(last, piece) and (has_lead_in or min(piece.words, last.words) < _LONG_ITEM)
    if piece.role == "item":
        return has_lead_in or not ends_sentence(last.last.text)
    # A bullet that is drawn, not typed, leaves only the indent.
    block, size = piece.first, piece.first.size
    below, indent = (block.y0 - last.last.y1) / size, (block.x0 - last.last.x0) / size
    is_indented = 0.5 < indent < 5 if last is first else last.role == "text" and abs(indent) < 0.3
    return piece.role == "text" and has_lead_in and piece.sheet is last.last_sheet and -1 < below < 2 and is_indented


def _starts_afresh(last: Piece, item: Piece) -> bool:
    """Whether it is the first of a numbered list, such as a chapter's notes, that is no sub-list of the last item."""
    return item.first.text.startswith(("1.", "1)", "(1)")) and item.first.x0 < last.first.x0 + item.first.size / 2


def list_parts(group: list[Piece]) -> Iterator[list[Piece]]:
    """A long list in parts, cut between items."""
    part: list[Piece] = []
    for piece in group:
        has_item = any(other is not group[0] or other.role == "item" for other in part)
        if has_item and sum(other.words for other in part) + piece.words > _LIST_WORDS:
            yield part
            part = []
        part.append(piece)
    yield part
