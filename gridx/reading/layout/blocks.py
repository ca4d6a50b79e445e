"""Groups lines into blocks: a paragraph within one column, a list item, a heading or a label."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import median_low

from gridx.reading.layout.lines import LinesByHeight
from gridx.reading.pdf.geometry import Box, around
from gridx.reading.pdf.page import OCR_FONT, Line, Style, main_style
from gridx.reading.vocabulary.tags import is_tag
from gridx.reading.vocabulary.text_kinds import (
    BULLET,
    ENUMERATOR,
    NUMBERED_TITLE,
    ends_sentence,
    is_closed,
    starts_lower,
    word_count,
)

LARGE = 1.15
"""From this multiple of the body's size, type stands out as a heading's does."""
Leading = Mapping[float, float]
"""For each font size, the distance between the lines of a paragraph."""

# Multiples of the font size.
_WIDEST_LEADING, _USUAL_LEADING, _PARAGRAPH_SPACE = 2.3, 1.4, 0.17
_OCR_JITTER, _CHARACTER_WIDTH = 0.2, 0.55


class Block(Box):
    def __init__(self, lines: Sequence[Line], right: float = 0, is_item: bool = False) -> None:
        """The full lines of its column end at `right`. An item starts with a bullet or a number."""
        super().__init__(*(around(lines) if lines[1:] else lines[0]).corners)
        self.lines, self.right, self.is_item = lines, right, is_item
        self.style = main_style([run for line in lines for run in line.runs])
        self.text = " ".join([line.text for line in lines])
        """The lines as they stand, to test and count; `Speller` gives the text to keep."""
        self.size, self.words = self.style.size, word_count(self.text)
        # The labels of a table's rows can be as close as the lines of a paragraph, but each starts afresh.
        afresh = [line.text[0].isupper() or line.text[0].isdigit() for line in lines[1:]]
        wraps = self.words >= 10 and (len(afresh) < 3 or sum(afresh) < 0.85 * len(afresh))
        is_punctuated = ". " in self.text or self.text[-1] in ".:。"
        self.is_prose = wraps and is_punctuated and self.words >= max(25, 3 * len(lines))
        self.is_sentence = self.is_prose or (wraps and ends_sentence(self.text))


def stack_lines(lines: Iterable[Line]) -> list[list[Line]]:
    """Chains of lines of one size, each directly under the one before."""
    nearby = LinesByHeight(lines)
    stacks: dict[Line, list[Line]] = {}
    for line in nearby.lines:
        above = _line_above(line, nearby)
        stacks[line] = stacks[above] if above and stacks[above][-1] is above else []
        stacks[line].append(line)
    return [stack for line, stack in stacks.items() if stack[0] is line]


def _line_above(line: Line, nearby: LinesByHeight) -> Line | None:
    size = line.size
    window = nearby.between(line.y - _WIDEST_LEADING * size, line.y - 0.6 * size)
    above = [other for other in window if other.x0 < line.x1 and other.x1 > line.x0]
    if not above or (len(above) > 1 and above[-1].y - above[-2].y < 0.4 * size):
        return None
    nearest = above[-1]
    is_aligned = min(abs(nearest.x0 - line.x0) / 3, abs(nearest.x - line.x), abs(nearest.x1 - line.x1)) < size
    # Text that flows round a picture is not aligned.
    flows_on = starts_lower(line.text) or (starts_lower(nearest.text) and not ends_sentence(nearest.text))
    if abs(nearest.size - size) > 0.11 * size or not (is_aligned or flows_on):
        return None
    # A line over two columns continues in neither.
    return None if any(nearest.overlap(other) > size for other in nearby.beside(line)) else nearest


def measure_leading(stacks: Iterable[Sequence[Line]]) -> Leading:
    pitches = defaultdict(list)
    for above, line in (pair for stack in stacks for pair in pairwise(stack) if starts_lower(pair[1].text)):
        pitches[line.size].append(line.y1 - above.y1)
    return {size: median_low(found) for size, found in pitches.items() if len(found) >= 3}


def split_stack(stack: Sequence[Line], leading: Leading) -> Iterator[Block]:
    wrapped = [line.y1 - above.y1 for above, line in pairwise(stack) if starts_lower(line.text)]
    pitch = median_low(wrapped) if len(wrapped) > 1 else leading.get(stack[0].size, _USUAL_LEADING * stack[0].size)
    start, is_item = 0, _is_marked(stack[0])
    for at in range(1, len(stack)):
        near = stack[max(at - 4, 0) : at + 3]
        if _starts_item(stack[at - 1], stack[at], is_item, near) or _breaks(stack[start:at], stack[at], pitch, near):
            yield Block(stack[start:at], _right_edge(near), is_item)
            start, is_item = at, _is_marked(stack[at])
    yield Block(stack[start:], _right_edge(stack[-6:]), is_item)


def _is_marked(line: Line) -> bool:
    return bool(BULLET.match(line.text) or ENUMERATOR.match(line.text)) and word_count(line.text) > 0


def _right_edge(lines: Sequence[Line]) -> float:
    return max([line.x1 for line in lines])


def has_room(line: Line, following: Line, right: float) -> bool:
    """Whether the first word of the following line would have fitted, so that the line was ended on purpose."""
    return line.x1 + (len(following.text.partition(" ")[0]) + 3) * _CHARACTER_WIDTH * line.size < right


def is_justified(lines: Sequence[Line]) -> bool:
    right = _right_edge(lines)
    return sum(right - line.x1 < 0.35 * line.size for line in lines) >= max(3, 0.7 * len(lines))


def _ends_early(above: Line, line: Line, near: Sequence[Line]) -> bool:
    """Ragged text is often balanced by hand, so it takes more room than one word to show a paragraph's end."""
    right = _right_edge(near)
    if is_justified(near):
        return right - above.x1 > above.size
    is_run_in_title = line.runs[0].style.bold and not above.runs[-1].style.bold
    return has_room(above, line, right) and (is_run_in_title or above.width < 0.8 * (right - above.x0))


def _starts_item(above: Line, line: Line, in_item: bool, near: Sequence[Line]) -> bool:
    if BULLET.match(line.text) or (line.runs[0].superscript and len(line.runs) > 1):
        return True
    is_numbered = bool(ENUMERATOR.match(line.text) and word_count(line.text))
    return is_numbered and (in_item or above.text.endswith((":", ";", ".")) or has_room(above, line, _right_edge(near)))


def _breaks(block: Sequence[Line], line: Line, pitch: float, near: Sequence[Line]) -> bool:
    above, size = block[-1], line.size
    if (len(block) == 1 or above.style != line.style) and is_tag(above.text) != is_tag(line.text):
        return True
    if line.bold and NUMBERED_TITLE.match(line.text) and NUMBERED_TITLE.match(block[0].text):
        return True
    extra_space = line.y1 - above.y1 - pitch - _OCR_JITTER * size * (line.style.font == OCR_FONT)
    closed = is_closed(above.text)
    if starts_lower(line.text):
        return extra_space > (0.4 if closed or above.text.endswith(";") else 0.75) * size
    if len(block) > 1:
        extra_space = min(extra_space, line.y1 - 2 * above.y1 + block[-2].y1 + 0.1 * size)
    if extra_space > (_PARAGRAPH_SPACE if closed else 2 * _PARAGRAPH_SPACE) * size:
        return True
    if _changes_style(block, line, closed):
        return True
    is_centred = abs(above.x - line.x) < 0.3 * size < abs(above.x0 - line.x0)
    if is_centred or not _ends_early(above, line, near):
        # A first-line indent, or the return to the margin after an item's hanging lines.
        return closed and not is_centred and len(block) > 1 and abs(line.x0 - above.x0) > 0.7 * size
    return closed or (above.width < 0.6 * line.width and len(line.text) > 35 and not above.text.endswith(","))


def _changes_style(block: Sequence[Line], line: Line, closed: bool) -> bool:
    """A heading is set off by its style; a bold phrase or a link that happens to fill a line is not."""
    above, styles = block[-1], _inked_styles(line)
    if _inked_styles(above)[-1] == styles[0] or above.style == line.style:
        return False
    is_full = not has_room(above, line, line.x1)
    if is_full and not closed and above.bold and above.style.font == line.style.font:
        return False
    if closed:
        return (len(set(styles)) == 1 and not (is_full and len(block) > 1)) or (len(block) == 1 and above.bold)
    if not above.bold and is_full and (styles[0].bold or starts_lower(above.text.rpartition(" ")[2])):
        return False
    return len(block) <= 3 and all(style == above.style for before in block for style in _inked_styles(before))


def _inked_styles(line: Line) -> list[Style]:
    worded = (run for run in line.runs if not run.superscript and run.text.strip() and not BULLET.fullmatch(run.text))
    return [run.style for run in worded] or [line.style]
