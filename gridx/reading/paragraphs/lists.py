"""Gathers the items of a list, and the paragraph that leads into it."""

from collections.abc import Iterator, Sequence

from gridx.reading.paragraphs.elements import Piece
from gridx.reading.paragraphs.flow import Resumption, Step
from gridx.reading.vocabulary.text_kinds import ends_sentence

_LONG_ITEM = 45
_LIST_WORDS = 220


def gather_lists(steps: Sequence[Step]) -> list[list[Step]]:
    """The steps in groups; most stand alone."""
    groups: list[list[Step]] = []
    group_of: dict[Piece, list[Step]] = {}
    current: list[Step] = []
    for step in steps:
        if current and _extends_list(current, step):
            current.append(step)
        else:
            current = [step]
            groups.append(current)
        if isinstance(step, Piece):
            group_of[step] = current
        elif isinstance(step, Resumption):
            current = group_of[step.paragraph]
    return groups


def _extends_list(group: list[Step], piece: Step) -> bool:
    first, last = group[0], group[-1]
    if not (isinstance(first, Piece) and isinstance(last, Piece) and isinstance(piece, Piece)):
        return False
    if last.role not in ("text", "item") or piece.parts[0][0].page.number - last.parts[-1][0].page.number > 1:
        return False
    has_lead_in = first.last.text.endswith(":")
    if piece.role == "item":
        if last.role == "item":
            return has_lead_in or min(piece.words, last.words) < _LONG_ITEM
        return has_lead_in or (last is first and not ends_sentence(last.last.text))
    return piece.role == "text" and has_lead_in and _is_unmarked_item(piece, first, last)


def _is_unmarked_item(piece: Piece, lead_in: Piece, last: Piece) -> bool:
    """A bullet that is drawn, not typed, leaves only the indent."""
    block, size = piece.first, piece.first.size
    if piece.parts[0][0] is not last.parts[-1][0] or not 0 < block.y0 - last.last.y1 + size < 3 * size:
        return False
    if last is lead_in:
        return 0.5 * size < block.x0 - lead_in.last.x0 < 5 * size
    return last.role == "text" and abs(block.x0 - last.last.x0) < 0.3 * size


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
