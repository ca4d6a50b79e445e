"""Groups lines into blocks: a paragraph within one column, a list item, a heading or a label."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median_low

from gridx.reading.pdf.page import Line, LinesByHeight, Style, bounds, main_style, overlap
from gridx.reading.vocabulary.tags import is_tag
from gridx.reading.vocabulary.text_kinds import BULLET, ENUMERATOR, ends_sentence, starts_lower, word_count

Leading = Mapping[float, float]
"""For each font size, the distance between the lines of a paragraph."""

# Multiples of the font size.
_WIDEST_LEADING, _USUAL_LEADING = 2.3, 1.4
_PARAGRAPH_SPACE = 0.17
_OCR_JITTER = 0.2
_CHARACTER_WIDTH = 0.55


@dataclass(eq=False)
class Block:
    lines: list[Line]
    is_item: bool = False
    """Whether it starts with a bullet or an item number."""
    right: float = 0
    """Where the full lines of its column end."""
    x0: float = field(init=False)
    y0: float = field(init=False)
    x1: float = field(init=False)
    y1: float = field(init=False)
    style: Style = field(init=False)
    size: float = field(init=False)
    text: str = field(init=False)
    """The lines as they stand, to test and count; `Speller` gives the text to keep."""
    words: int = field(init=False)

    def __post_init__(self) -> None:
        self.x0, self.y0, self.x1, self.y1 = bounds(self.lines)
        self.style = main_style([run for line in self.lines for run in line.runs])
        self.text = " ".join(line.text for line in self.lines)
        self.size, self.words = self.style.size, word_count(self.text)
        # Running text, as opposed to a label, however long.
        is_punctuated = ". " in self.text or self.text[-1] in ".:。"
        self.is_prose = self.words >= max(25, 3 * len(self.lines)) and is_punctuated and self._wraps()
        self.is_sentence = self.is_prose or (self.words >= 10 and ends_sentence(self.text) and self._wraps())

    def _wraps(self) -> bool:
        """The labels of a table's rows can be as close as the lines of a paragraph, but each starts afresh."""
        afresh = sum(line.text[0].isupper() or line.text[0].isdigit() for line in self.lines[1:])
        return len(self.lines) < 4 or afresh < 0.85 * (len(self.lines) - 1)


def stack_lines(lines: Iterable[Line]) -> list[list[Line]]:
    """Chains of lines of one size, each directly under the one before."""
    nearby = LinesByHeight(lines)
    stacks: dict[Line, list[Line]] = {}
    found = []
    for line in nearby.lines:
        above = _line_above(line, nearby)
        if above and stacks[above][-1] is above:
            stacks[line] = stacks[above]
        else:
            stacks[line] = []
            found.append(stacks[line])
        stacks[line].append(line)
    return found


def _line_above(line: Line, nearby: LinesByHeight) -> Line | None:
    size = line.size
    window = nearby.between(line.y - _WIDEST_LEADING * size, line.y - 0.6 * size)
    above = [other for other in window if other.x0 < line.x1 and other.x1 > line.x0]
    if not above:
        return None
    nearest = above[-1]
    if len(above) > 1 and nearest.y - above[-2].y < 0.4 * size:
        return None
    is_aligned = min(abs(nearest.x0 - line.x0) / 3, abs(nearest.x - line.x), abs(nearest.x1 - line.x1)) < size
    # Text that flows round a picture is not aligned.
    flows_on = starts_lower(line.text) or (starts_lower(nearest.text) and not ends_sentence(nearest.text))
    if abs(nearest.size - size) > 0.11 * size or not (is_aligned or flows_on):
        return None
    # A line over two columns continues in neither.
    return None if any(overlap(nearest, other) > size for other in nearby.beside(line)) else nearest


def measure_leading(stacks: Iterable[Sequence[Line]]) -> Leading:
    pitches = defaultdict(list)
    for stack in stacks:
        for size, pitch in _wrapped_pitches(stack):
            pitches[size].append(pitch)
    return {size: median_low(found) for size, found in pitches.items() if len(found) >= 3}


def _wrapped_pitches(stack: Sequence[Line]) -> list[tuple[float, float]]:
    """The size and pitch wherever a sentence plainly runs on to the next line."""
    return [(line.size, line.y1 - above.y1) for above, line in pairwise(stack) if starts_lower(line.text)]


def split_stack(stack: Sequence[Line], leading: Leading) -> Iterator[Block]:
    wrapped = [pitch for _, pitch in _wrapped_pitches(stack)]
    size = stack[0].size
    pitch = median_low(wrapped) if len(wrapped) > 1 else leading.get(size, _USUAL_LEADING * size)
    start, is_item = 0, _is_marked(stack[0])
    for at in range(1, len(stack)):
        around = stack[max(at - 4, 0) : at + 3]
        starts_item = _starts_item(stack[at - 1], stack[at], is_item, around)
        if starts_item or _breaks(stack[start:at], stack[at], pitch, around):
            yield Block(list(stack[start:at]), is_item, _right_edge(around))
            start, is_item = at, _is_marked(stack[at])
    yield Block(list(stack[start:]), is_item, _right_edge(stack[-6:]))


def _is_marked(line: Line) -> bool:
    return bool(BULLET.match(line.text) or ENUMERATOR.match(line.text)) and word_count(line.text) > 0


def _right_edge(lines: Sequence[Line]) -> float:
    return max(line.x1 for line in lines)


def has_room(line: Line, following: Line, right: float) -> bool:
    """Whether the first word of the following line would have fitted, so that the line was ended on purpose."""
    first_word = following.text.partition(" ")[0]
    return line.x1 + (len(first_word) + 3) * _CHARACTER_WIDTH * line.size < right


def is_justified(lines: Sequence[Line]) -> bool:
    right = _right_edge(lines)
    return sum(right - line.x1 < 0.35 * line.size for line in lines) >= max(3, 0.7 * len(lines))


def _ends_early(above: Line, line: Line, around: Sequence[Line]) -> bool:
    """Ragged text is often balanced by hand, so it takes more room than one word to show a paragraph's end."""
    right = _right_edge(around)
    if is_justified(around):
        return right - above.x1 > above.size
    is_run_in_title = line.runs[0].style.bold and not above.runs[-1].style.bold
    return has_room(above, line, right) and (is_run_in_title or above.width < 0.8 * (right - above.x0))


def _starts_item(above: Line, line: Line, in_item: bool, around: Sequence[Line]) -> bool:
    if BULLET.match(line.text) or (line.runs[0].superscript and len(line.runs) > 1):
        return True
    if not ENUMERATOR.match(line.text) or not word_count(line.text):
        return False
    return in_item or above.text.endswith((":", ";", ".")) or has_room(above, line, _right_edge(around))


def _breaks(block: Sequence[Line], line: Line, pitch: float, around: Sequence[Line]) -> bool:
    above, size = block[-1], line.size
    if (len(block) == 1 or above.style != line.style) and is_tag(above.text) != is_tag(line.text):
        return True
    extra_space = line.y1 - above.y1 - pitch - _OCR_JITTER * size * line.style.is_from_ocr
    is_closed = ends_sentence(above.text) or above.text.endswith(":")
    if starts_lower(line.text):
        return extra_space > (0.4 if is_closed or above.text.endswith(";") else 0.75) * size
    if len(block) > 1:
        extra_space = min(extra_space, line.y1 - 2 * above.y1 + block[-2].y1 + 0.1 * size)
    if extra_space > (_PARAGRAPH_SPACE if is_closed else 2 * _PARAGRAPH_SPACE) * size:
        return True
    if _changes_style(block, line, is_closed):
        return True
    is_centred = abs(above.x - line.x) < 0.3 * size < abs(above.x0 - line.x0)
    if is_centred or not _ends_early(above, line, around):
        return is_closed and not is_centred and _is_indented(line, block)
    return is_closed or (above.width < 0.6 * line.width and len(line.text) > 35 and not above.text.endswith(","))


def _changes_style(block: Sequence[Line], line: Line, is_closed: bool) -> bool:
    """A heading is set off by its style; a bold phrase or a link that happens to fill a line is not."""
    above = block[-1]
    styles = _inked_styles(line)
    if _inked_styles(above)[-1] == styles[0] or above.style == line.style:
        return False
    is_full = not has_room(above, line, line.x1)
    if is_full and not is_closed and above.bold and above.style.font == line.style.font:
        return False
    if is_closed:
        return (len(set(styles)) == 1 and not (is_full and len(block) > 1)) or (len(block) == 1 and above.bold)
    if not above.bold and is_full and (styles[0].bold or starts_lower(above.text.rpartition(" ")[2])):
        return False
    return len(block) <= 3 and all(style == above.style for before in block for style in _inked_styles(before))


def _inked_styles(line: Line) -> list[Style]:
    worded = (run for run in line.runs if not run.superscript and run.text.strip() and not BULLET.fullmatch(run.text))
    return [run.style for run in worded] or [line.style]


def _is_indented(line: Line, block: Sequence[Line]) -> bool:
    """A first-line indent, or the return to the margin after an item's hanging lines."""
    return len(block) > 1 and abs(line.x0 - block[-1].x0) > 0.7 * line.size
