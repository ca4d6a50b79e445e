"""Small questions about the lines of a table, and their text as a cell."""

import re
from collections.abc import Iterable, Sequence

from gridx.reading.content_index.citations import citations
from gridx.reading.layout.lines import baselines
from gridx.reading.pdf.page import Line

PARAGRAPH_GAP = 1.7
"""Between baselines, as a share of the font size."""

_BULLET = re.compile(r"^(?:[•▪·●■►◦\ue000-\uf8ff]\s*|[-–] (?=[^\W\d]))")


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
