"""An index's cell as text that keeps its line breaks."""

import re
from collections.abc import Sequence

from gridx.reading.content_index.citations import citations
from gridx.reading.layout.lines import baselines, paragraphs
from gridx.reading.pdf.page import Line

_BULLET = re.compile(r"^(?:[•▪·●■►◦\ue000-\uf8ff]\s*|[-–] (?=[^\W\d]))")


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
