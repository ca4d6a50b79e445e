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
    found = (_PAGE_NUMBER.match(line.text) or _LAST_NUMBER.search(line.text[-4:]) for line in lines)
    cited = {place.pdf_page for it in found if it for place in numbering.places(int(it[1]))} - {page.number}
    if len(cited) < _FEWEST_ENTRIES - 1:
        return False
    # Beside others in its style, the word heads a table's column.
    titles = (line for line in page.lines if not line.furniture and _TITLE.fullmatch(line.text))
    is_titled = any(sum(abs(it.y - title.y) < 2 and it.style == title.style for it in lines) < 2 for title in titles)
    if is_titled or sum(bool(_LEADERS.search(line.text[-20:])) for line in lines) >= _FEWEST_ENTRIES:
        return True
    entries = {letters for line in lines if len(letters := _letters(line)) > 8}
    largest = (sorted(pages[number - 1].lines, key=lambda line: -line.size)[:6] for number in cited)
    confirmed = sum(any(_letters(line) in entries for line in shown) for shown in largest)
    share = 0.4 if page.number <= _FRONT_PAGES else 0.6
    return confirmed >= max(_FEWEST_ENTRIES, share * len(cited), 0.15 * len(entries))


def _letters(line: Line) -> str:
    return _NOT_LETTERS.sub("", line.text).casefold()
