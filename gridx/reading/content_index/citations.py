"""Which document each list of pages in a location cell belongs to."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from gridx.reading.content_index.documents import Mention, mentions
from gridx.reading.content_index.page_lists import PageList, page_lists
from gridx.reading.vocabulary.codes import DASH
from gridx.reading.vocabulary.languages import words

_OF_DOCUMENT = re.compile(rf"\)?\s{words('of')}\s(?:[\w'’&]+\s){{0,4}}|\s?[(\[]|\)? (?=[A-Z]{{2,4}}\b)")
_THEN_DOCUMENT = re.compile(rf"\)?(?:,\s| {DASH}\s| )")
_THEN_PAGES = re.compile(rf"(?:[\s,:(\[]|{DASH})*|\s{DASH}\s[^;•]*\(")
_ENDS_ITS_LINE = re.compile(rf" ?(?::|{DASH})? ?\n")
_NEW_ITEM = re.compile(r"[a-z\d)]{3}\.\s+[A-Z•]|\n\n|[•;]")
_NEXT_CITATION = re.compile(r"[\n;•]|\.\s")
_WRAP = re.compile(r"(?<=[a-z,])\n(?!\n)|\n(?=and |\()")
_URL = re.compile(r"(?:https?://|www\.)\S+")
_LABEL_EDGES = " \n,;:.()[]•-–—>"


class Citation(NamedTuple):
    ranges: list[range]
    worded: bool
    label: str
    """The words before the pages, often a section's name."""
    document: Mention | None
    carried: bool = False
    """Whether other words come between the document and the pages, so that it may no longer apply."""


@lru_cache(maxsize=4096)
def citations(text: str) -> Sequence[Citation]:
    """A document is named before its pages, as in "AR 2015 (34-35)", or after: "page 10, Annual Report"."""
    if not any(map(str.isdigit, text)):
        return ()
    named = mentions(text)
    lists = list(page_lists(_masked(text, named)))
    trailing = dict(_trailing(text, lists, named))
    leading = [mention for mention in named if mention not in trailing.values()]
    found = []
    for number, pages in enumerate(lists):
        previous_end = lists[number - 1].end if number else 0
        label_start = max([previous_end, *(mention.end for mention in named if mention.end <= pages.start)])
        citation = Citation(pages.ranges, pages.worded, text[label_start : pages.start].strip(_LABEL_EDGES), None)
        earlier = [mention for mention in leading if mention.end <= pages.start]
        if number in trailing:
            citation = citation._replace(document=trailing[number])
        elif earlier and _reaches(text, earlier[-1], lists[: number + 1]):
            citation = citation._replace(document=earlier[-1], carried=bool(citation.label))
        found.append(citation)
    return found


def _masked(text: str, named: list[Mention]) -> str:
    """Hides the digits in web addresses and in names such as "Form 10-K", and parts each from numbers nearby."""
    for start, end in [*((it.start, it.end) for it in named), *(url.span() for url in _URL.finditer(text))]:
        text = f"{text[:start]}{';' * (end - start)}{text[end:]}"
    return text


def _trailing(text: str, lists: list[PageList], named: list[Mention]) -> Iterator[tuple[int, Mention]]:
    """The lists that their document follows."""
    ends_with_name = bool(lists and named) and named[-1].start >= lists[-1].end
    for number, pages in enumerate(lists):
        following = lists[number + 1].start if number + 1 < len(lists) else None
        mention = next((mention for mention in named if mention.start >= pages.end), None)
        if not mention or (following is not None and following < mention.start):
            continue
        joined = _OF_DOCUMENT.match(text, pages.end)
        is_joined = bool(joined and joined.end() >= mention.start) or (
            pages.worded and bool(_THEN_DOCUMENT.fullmatch(text, pages.end, mention.start))
        )
        has_own_pages = following is not None and _THEN_PAGES.fullmatch(text, mention.end, following)
        if is_joined and (ends_with_name or not has_own_pages):
            yield number, mention


def _reaches(text: str, mention: Mention, lists: list[PageList]) -> bool:
    """Whether a name governs the last of the lists. One on a line of its own heads everything below it."""
    line_start = text.rfind("\n", 0, mention.start) + 1
    if _ENDS_ITS_LINE.match(text, mention.end) and not text.startswith("•", line_start):
        return True
    if text.endswith("(", 0, mention.start) and ")" in text[mention.end : lists[-1].start]:
        return False
    governed = [pages for pages in lists if pages.start >= mention.end]
    if _NEW_ITEM.search(text, mention.end - 3, governed[0].start):
        return False
    return not _NEXT_CITATION.search(_WRAP.sub(" ", text[governed[0].end : governed[-1].start]))
