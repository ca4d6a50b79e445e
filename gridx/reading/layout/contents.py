"""Tables of contents, which name every topic and say nothing about any."""

import re
from collections.abc import Sequence

from gridx.reading.layout.numbering import Numbering
from gridx.reading.pdf.page import Line, Page
from gridx.reading.vocabulary.languages import whole_words

_TITLE = whole_words("contents")
_PAGE_NUMBER = re.compile(r"^(?:p\.? ?|page )?(\d{1,3})(?: |$)", re.IGNORECASE)
_LAST_NUMBER = re.compile(r"[ .](\d{1,3})$")
_LEADERS = re.compile(r"(?:[._…] ?){4,}\s*\d{1,3}$")
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_FEWEST_ENTRIES, _FRONT_PAGES = 5, 6


def is_contents(lines: Sequence[Line], page: Page, pages: Sequence[Page], numbering: Numbering) -> bool:
    """Whether the lines hold page numbers under a title such as "Contents", or beside the titles on those pages."""
    numbers = [
        int(it[1]) for line in lines if (it := _PAGE_NUMBER.match(line.text) or _LAST_NUMBER.search(line.text[-4:]))
    ]
    cited = {place.pdf_page for number in numbers for place in numbering.places(number)} - {page.number}
    if len(cited) < _FEWEST_ENTRIES - 1:
        return False
    if sum(bool(_LEADERS.search(line.text[-20:])) for line in lines) >= _FEWEST_ENTRIES:
        return True
    if any(
        _TITLE.fullmatch(line.text) and not _heads_a_column(line, lines) for line in page.lines if not line.furniture
    ):
        return True
    entries = {letters for line in lines if len(letters := _letters(line)) > 8}
    confirmed = [number for number in cited if any(_letters(line) in entries for line in _titles(pages[number - 1]))]
    return len(confirmed) >= max(
        _FEWEST_ENTRIES, (0.4 if page.number <= _FRONT_PAGES else 0.6) * len(cited), 0.15 * len(entries)
    )


def _heads_a_column(title: Line, lines: Sequence[Line]) -> bool:
    return sum(abs(line.y - title.y) < 2 and line.style == title.style for line in lines) > 1


def _letters(line: Line) -> str:
    return _NOT_LETTERS.sub("", line.text).casefold()


def _titles(page: Page) -> list[Line]:
    return sorted(page.lines, key=lambda line: -line.size)[:6]
