"""Lists of page numbers in a location cell, told from years, quantities, addresses and section numbers.

A cell's lines are joined by one line break, and its paragraphs by two.
"""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from gridx.reading.vocabulary.codes import DASH, could_be_pages, leading_codes
from gridx.reading.vocabulary.languages import whole_words, words

_WIDEST_UNSPACED_STEP = 60
_USUAL_LAST_PAGE = 200
MOST_CHAPTERS = 15
_LONGEST_NAME = 5
_FOLLOWING_PAGES = {"f": 1, "ff": 2}

_PAGE_WORD = rf"(?:(?i:(?<![\w'’.])(?:{words('page')}|p)(?![a-z])\.?)|(?<![\w.])S\.)(?: ?(?i:nos?|n|numbers?)\b[.°]?)?"
_PAGE_WORD_BEFORE = re.compile(rf"{_PAGE_WORD}[\s:.(]{{0,3}}$")
# Higher numbers are years or quantities, so no range is ever long.
_NUMBER = r"(?:1[0-4]\d\d|\d{1,3})(?!\d|\.\d| ?%)"
_TO = rf"(?: ?(?:{DASH}{{1,2}}|~|÷)\s?|\n{DASH} ?(?=\d)|\s(?i:{words('to')})\s)(?:{_PAGE_WORD}\s?)?"
_FOLLOWING = words("following_pages").replace(" ", r"\s")
_ITEM = re.compile(rf"({_NUMBER}(?:{_TO}{_NUMBER})*)(?: ?(ff?)\b\.?|\s{_FOLLOWING}\b\.?)?")
_SEPARATOR = re.compile(rf" ?(?:[,;/&+|]|\.(?= \d))\s?(?:(?:and|&)\s)?|\s(?:{words('and')}|&)\s| ")
_START = re.compile(r"(?<![\d#$€£])(?<!\d[.,/:])\d")
_ROMAN = r"(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})\b"
_ROMAN_PAGES = re.compile(
    rf"(?:{_PAGE_WORD}\s|^|(?<=[\d][,;] ))((?i:{_ROMAN}))(?:{_TO}((?i:{_ROMAN})))?(?=[,;\n]|\)?$)"
)

_UNIT = rf"(?:[kMGT]Wh?|[MGT]J|ML|t?CO2e?|EUR|USD|SGD|FTEs?|(?i:{words('counted', 'month')}))\b"
# What follows a number that counts something, rather than a page.
_COUNTED = re.compile(rf"\s?(?:[%€$°]|{_UNIT})|[^\W\d]|{DASH}[^\W\d]|[/.:]\d|[/-]\d{{4}}")
_LOWER_CASE = re.compile(rf"\s(?!(?:{words('and')}|see|of the|in the|del|della|du|de la)\b)[a-zà-ÿ]")
# What comes before a number that names something other than a page.
_NAMED = re.compile(rf"(?:\b{words('numbered', 'chapter', 'month')}\.?|[§#+=°])[\s:]{{0,2}}{DASH}?$", re.IGNORECASE)
# A date with spaces in it, and an address, which its postcode gives away.
_NO_PAGES = re.compile(
    r"\d\d?\. \d\d?\. 20\d\d|(?<![^;\n])(?:[^;\n]*\n)?[^;\n]*(?<![\d,.])(?<!ISO )\d{5,6}(?![\d,.]\d)[^;\n]*"
)
_BEFORE_SMALL_NUMBER = re.compile(r"\b(?:appendix|annex|allegato) $|\d ?\($", re.IGNORECASE)
_OPENS = re.compile(rf"(?:^|[;,:(\[|/•>]|[\s;]{DASH}|\.\s|\n\n|[\d).]\n|\b(?i:{words('see')})|^(?i:from))\s*$")
_CLOSES = re.compile(r" ?(?:$|[\n;)\]|*(]|[.,](?:\s|$))")
_SENTENCE_WORD = whole_words("verb")
_ENDS_MID_PHRASE = re.compile(
    r"\b(?:of|to|by|at|in|on|from|than|about|over|and|the|is|was|were|there are|ha(?:s|ve|d)|di|a|de)\s*$"
)
_SEE = re.compile(rf"\b(?:{words('see')}\.?|under)(?: also)?\s$", re.IGNORECASE)
_OPENS_ITEM = re.compile(r"[.)]\s?[^\W\d]| [A-Z][^\n;]*\d")


class PageList(NamedTuple):
    start: int
    end: int
    ranges: list[range]
    worded: bool
    """Whether a word such as "page" says that these are pages."""


def page_lists(text: str) -> Iterator[PageList]:
    position = 0
    others = [match.span() for match in _NO_PAGES.finditer(text)] if re.search(r"\d{4}", text) else []
    while start := _START.search(text, position):
        items = _items(text, start.start())
        if not items:
            position = start.end()
            continue
        found = _as_pages(text, items)
        if found and (found.worded or not any(first <= found.start < last for first, last in others)):
            yield found
        position = found.end if found else items[-1].end()


def roman_pages(text: str) -> list[tuple[str, str]]:
    """The first and last page of each range in roman numerals."""
    ranges = [(match[1], match[2] or match[1], match[0]) for match in _ROMAN_PAGES.finditer(text)]
    # A lone X is a tick in a box.
    return [(first.lower(), last.lower()) for first, last, whole in ranges if whole.lower() not in ("x", "v")]


def is_sentence(text: str) -> bool:
    """As against a name, such as "Who we are"."""
    return bool(_SENTENCE_WORD.search(text)) and len(text.split()) > _LONGEST_NAME


def _items(text: str, position: int) -> list[re.Match[str]]:
    """A run of pages and ranges with separators between them."""
    items = []
    while item := _ITEM.match(text, position):
        items.append(item)
        separator = _SEPARATOR.match(text, item.end())
        if not separator:
            break
        position = separator.end()
    return items


def _as_pages(text: str, items: list[re.Match[str]]) -> PageList | None:
    start = items[0].start()
    before = text[max(0, start - 120) : start]
    word = _PAGE_WORD_BEFORE.search(before)
    if not word and _NAMED.search(before):
        return None
    if not word:
        items = list(takewhile(lambda item: not _is_code(item[0], before), items))
    if not items or (not word and _is_chapter_number(text, items, before)):
        return None
    items = _without_quantity(text, items, worded=bool(word))
    if not items or not (word or _stands_alone(before, text[items[-1].end() :])):
        return None
    ranges = [pages for item in items for pages in _ranges(item)]
    return PageList(start - len(word[0]) if word else start, items[-1].end(), ranges, bool(word)) if ranges else None


def _is_code(item: str, before: str) -> bool:
    """A "305-1" is never pages, and a "2-7" is not after "see"."""
    cited = leading_codes(item)
    return bool(cited and not cited.title and (not could_be_pages(cited.codes[0]) or _SEE.search(before)))


def _is_chapter_number(text: str, items: list[re.Match[str]], before: str) -> bool:
    """As in "4. Governance", "4 Governance, 32", "Appendix 2" and the footnote mark of "12 (1)"."""
    last = items[-1]
    if len(items) > 1 or not last[0].isdecimal() or int(last[0]) > MOST_CHAPTERS:
        return False
    opens_line = not before.rpartition("\n")[2].rpartition(";")[2].strip("• ")
    is_item = opens_line and _OPENS_ITEM.match(text[last.end() :].partition("\n")[0])
    return bool(is_item or _BEFORE_SMALL_NUMBER.search(before))


def _without_quantity(text: str, items: list[re.Match[str]], *, worded: bool) -> list[re.Match[str]]:
    """Drops the end of a list that runs into an answer: "12, 1,500 employees"."""
    end = items[-1].end()
    if worded and len(items) == 1:
        return items
    runs_on = _LOWER_CASE.match(text, end) and not worded and (text[end] == " " or items[0].start() > 0)
    is_thousands = len(items) > 1 and _is_one_number(text, items[-2], items[-1])
    if not (_COUNTED.match(text, end) or runs_on or is_thousands):
        return items
    kept = len(items) - 1
    while kept and items[kept].start() - items[kept - 1].end() == 1 and text[items[kept - 1].end()] in ",/ ":
        kept -= 1
    return items[: max(kept, worded)]


def _is_one_number(text: str, first: re.Match[str], second: re.Match[str]) -> bool:
    """A comma marks thousands in "1,234", but parts two pages in "98,102" and in "4,12,101"."""
    if not re.fullmatch(r"\d{1,3},\d{3}", text[first.start() : second.end()]) or text.endswith(",", 0, first.start()):
        return False
    low, high = int(first[1]), int(second[1])
    return not (0 < high - low <= _WIDEST_UNSPACED_STEP or 1 < low < 100 < high < _USUAL_LAST_PAGE)


def _stands_alone(before: str, after: str) -> bool:
    """Bare numbers are pages when punctuation sets them apart, or when they end a section's name."""
    clause = re.split(r"[;•]|\n\n|\.\s|[\d)]\n", before)[-1]
    if is_sentence(clause) and not clause.endswith(("\n", "(")):
        return False
    if _OPENS.search(before):
        return not clause.strip() or bool(_CLOSES.match(after))
    is_label = before[-1].isspace() and not _ENDS_MID_PHRASE.search(clause)
    return is_label and bool(_CLOSES.match(after))


def _ranges(item: re.Match[str]) -> list[range]:
    numbers = [int(number) for number in re.findall(r"\d+", item[1])]
    first, last = numbers[0], numbers[-1]
    if len(numbers) == 2 and last < first and " " not in item[1]:
        # "123-25" is short for 123-125.
        last = int(str(first)[: -len(str(last))] + str(last))
    if len(numbers) > 2 or last < first:
        return [range(number, number + 1) for number in numbers if number]
    return [range(max(first, 1), last + 1 + _FOLLOWING_PAGES.get(item[2], 0))] if last else []
