"""One section of a report: its title, its place among the others, and what has stood under it so far."""

import re
from collections.abc import Iterator

from gridx.reading.layout.sheets import Sheet
from gridx.reading.paragraphs.block_kinds import Piece
from gridx.reading.vocabulary.tags import inline_tags
from gridx.reading.vocabulary.text_kinds import plain

SUBSTANTIAL_WORDS = 20
# PDF pages. A longer section is a whole part of the report, and its later pages say little about one disclosure.
LONGEST_SECTION = 12
_NUMBERED = re.compile(r"(?:(\d{1,2}(?:\.\d{1,2})*)\.?\s+(?=[^\W\d]|[“\"«]))?(.*)", re.DOTALL)


class Section:
    level = 0
    """Its depth among the bookmarks, if it has one."""
    previous: "Section | None" = None
    parent: "Section | None" = None
    is_usual = False
    """Whether the report's running text often stands under headings in this style."""
    has_label = False

    def __init__(self, title: str, sheet: Sheet, words_above: int, heading: Piece | None = None) -> None:
        self.title, self.sheet, self.heading, self.page = title, sheet, heading, sheet.page.number
        self.words_above, self.starts_page = words_above, words_above < SUBSTANTIAL_WORDS
        self.number, name = _NUMBERED.findall(title)[0]
        self.name = plain(name)
        block = heading.first if heading else None
        self.style = block.style if block else None
        self.rank = (round(block.size), block.text.isupper(), block.style.bold) if block else (0, False, False)
        self.tags = heading.tags + inline_tags(heading.first.text) if heading else []
        self.texts: list[Piece] = []

    def holds(self, later: "Section") -> bool:
        """By the bookmarks, by the numbers, or else by the type. Its own title comes again where it is continued."""
        if self.level:
            is_lower = not 0 < later.level <= self.level
        elif self.number and "." in later.number:
            is_lower = f"{later.number}.".startswith(f"{self.number}.")
        else:
            is_lower = later.rank < self.rank or bool(self.number and not later.number)
        return is_lower or later.name == self.name


def lineage(section: Section | None) -> Iterator[Section]:
    """The section, and each that it is part of."""
    while section:
        yield section
        section = section.parent
