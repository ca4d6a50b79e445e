"""Small questions about the lines of a table, and their text as a cell."""

import re
from collections.abc import Iterable, Sequence

from gridx.reading.content_index.citations import citations
from gridx.reading.pdf.page import Line, Run

PARAGRAPH_GAP = 1.7
"""Between baselines, as a share of the font size."""

_BULLET = re.compile(r"^(?:[•▪·●■►◦\ue000-\uf8ff]\s*|[-–] (?=[^\W\d]))")


def are_level(first: Line, second: Line) -> bool:
    return abs(first.y - second.y) < 0.45 * max(first.size, second.size)


def with_text(line: Line, text: str, x0: float, x1: float, *, lower: float = 0) -> Line:
    """A part of the line."""
    return Line([Run(text, x0, x1, line.style)], x0, line.y0 + lower, x1, line.y1 + lower, block=line.block)


def baselines(lines: Iterable[Line]) -> list[list[Line]]:
    """From top to bottom, and each from left to right. Justified text comes as several lines on one baseline."""
    levels: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.y):
        if levels and are_level(levels[-1][0], line):
            levels[-1].append(line)
        else:
            levels.append([line])
    return [sorted(level, key=lambda line: line.x0) for level in levels]


def paragraphs(lines: Iterable[Line]) -> list[list[Line]]:
    groups: list[list[Line]] = []
    for level in baselines(lines):
        if groups and level[0].y - groups[-1][-1].y <= PARAGRAPH_GAP * level[0].size:
            groups[-1] += level
        else:
            groups.append(level)
    return groups


def cell_text(lines: Sequence[Line]) -> str:
    """One line break between lines and two between paragraphs, with one kind of bullet."""
    return "\n\n".join(
        "\n".join(_BULLET.sub("• ", " ".join(line.text for line in level)) for level in baselines(paragraph))
        for paragraph in paragraphs(lines)
    )


def one_line(text: str) -> str:
    return " ".join(re.sub(r"(?<=\w-)\n(?=\w)", "", text).split())


def cites_pages(text: str) -> bool:
    return bool(citations(text))
