"""An index's rows as text, whether they come from a table on a page or from a spreadsheet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gridx.reading.content_index.citations import citations
from gridx.reading.layout.lines import PARAGRAPH_GAP, baselines
from gridx.reading.pdf.page import Line, Link
from gridx.records import Place

_BULLET = re.compile(r"^(?:[•▪·●■►◦\ufffd]\s*|[-–] (?=[^\W\d]))")


class Location(NamedTuple):
    text: str
    beside: str = ""
    """What the header or a neighbouring column says of it, which may name its document."""


@dataclass(eq=False)
class IndexRow:
    codes: tuple[str, ...]
    """Empty in a heading."""
    title: str
    locations: list[Location] = field(default_factory=list)
    names: str = ""
    """The sections and documents in columns beside the pages."""
    notes: str = ""
    links: list[Link] = field(default_factory=list)
    linked_out: str = ""
    """The lines that link to something outside the file."""
    is_merged: bool = False
    place: Place | None = None
    """Where the row itself is, if it gives the disclosure's figures."""

    @property
    def leads_somewhere(self) -> bool:
        return bool(citations(self.text) or self.links)

    @property
    def text(self) -> str:
        return "\n\n".join(filter(None, [self.names, *(location.text for location in self.locations)]))


def cell_text(*cells: Sequence[Line]) -> str:
    """One line break between lines, and two between paragraphs or cells, with one kind of bullet."""
    text = ""
    for levels in map(baselines, cells):
        for at, level in enumerate(levels):
            is_next = at and level[0].y - levels[at - 1][-1].y <= PARAGRAPH_GAP * level[0].size
            text += ("\n" if is_next else "\n\n") + _BULLET.sub("• ", " ".join(line.text for line in level))
    return text.lstrip("\n")


def one_line(text: str) -> str:
    return " ".join(re.sub(r"(?<=\w-)\n(?=\w)", "", text).split())
