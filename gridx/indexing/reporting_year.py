"""The year that a report covers, read from its own words."""

import re
from collections import Counter

from gridx.records import Document

# "2022/23" and "FY23" stand for the year in which they end. A year before a digit or after a colon is part of a code.
_YEAR = re.compile(
    r"(?<![\d.,:/])(?P<first>20\d\d)(?:\s?[/–-]\s?(?:20)?(?P<last>\d\d))?(?![\d/]|[.,]\d)"
    r"|\b(?:FY|CY|GJ) ?(?:\d\d[/–-])?(?P<short>\d\d)\b"
)
_ANOTHER_TIME = re.compile(
    r"\b(?:by|until|before|since|than|from|entro(?: il)?|dal|rispetto al|d.ici(?: à)?|depuis|bis|seit|hasta|desde)"
    r"(?: the end of| end of)? (?:FY ?)?20\d\d",
    re.IGNORECASE,
)
# Such as "this report covers 1 April 2021 to 31 March 2022".
_PERIOD = re.compile(
    r"\b(?:report|period|rapport|périod|bericht|bilancio|informe)[^.]{0,160}?"
    r"\b(?P<start>20\d\d),? ?(?:to|through|until|and|[–-]|al|au|bis|a)\D{0,12}(?:\d\d?\D{1,14})(?P<end>20\d\d)",
    re.IGNORECASE,
)
_COVER_BONUS = 1.5
_FEWEST_MENTIONS = 2.5


def reporting_year(document: Document) -> int | None:
    """The year that most paragraphs speak of. The cover settles a close call, but may give the year of publication."""
    mentions = Counter(year for paragraph in document.paragraphs for year in _years(paragraph.text))
    on_cover = _years(document.cover)
    scores = {
        year: (mentions[year] + 1) * _COVER_BONUS + 1 if year in on_cover else mentions[year]
        for year in {*mentions, *on_cover}
    }
    best = max(scores, key=lambda year: (scores[year], year), default=None)
    if not best or scores[best] < _FEWEST_MENTIONS:
        return None
    # Most of a fiscal year can lie in the calendar year before the one that it is named after.
    periods = (match for paragraph in document.paragraphs for match in _PERIOD.finditer(paragraph.text))
    first = next((it for it in periods if best in (int(it["start"]), int(it["end"]))), None)
    return best + 1 if first and int(first["end"]) == best + 1 else best


def _years(text: str) -> set[int]:
    years = set()
    for match in _YEAR.finditer(_ANOTHER_TIME.sub(" ", text)):
        if match["short"]:
            years.add(2000 + int(match["short"]))
        elif not match["last"] or int(match["last"]) + 1999 == int(match["first"]):
            years.add(int(match["first"]) + bool(match["last"]))
    return years
