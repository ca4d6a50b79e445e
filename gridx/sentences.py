"""Splits text into sentences. The abbreviations that it knows are English."""

import re
from collections.abc import Iterator

_BULLETS = "•▪◦●■►"
_BOUNDARY = re.compile(
    rf"""(?P<stop>[.!?]["'”’)\]]*)\s+(?=["'“‘(\[]?(?P<next>\w))"""
    rf"|\n\s*\n|[{_BULLETS}]|(?:^|\n)[ \t]*[-–*]\s"
)
_LAST_WORD = re.compile(r"[\w.]*\Z")
_LONGEST_ABBREVIATION = 12
_NEVER_FINAL = re.compile(r"Mrs?|Ms|Mdm|Dr|Prof|St|Mt|Pte|Pty|Sdn|vs|cf|incl|approx|e\.g|i\.e")
_BEFORE_NUMBERS = re.compile(r"nos?|figs?|art|vol|pp?|ca|jan|feb|mar|apr|ju[nl]|aug|sept?|oct|nov|dec", re.IGNORECASE)
_SOMETIMES_FINAL = re.compile(r"Ltd|Inc|Corp|Co|Bhd|(?:[A-Za-z]\.)*[A-Z]")
_OPENER = re.compile(r"(?:The|This|These|We|Our|It|Its|In|As|An?|All|For|To|During)\s")


def sentences_of(text: str) -> list[str]:
    """A paragraph's sentences, list items or rows: a line break ends one, and pure figures are left out."""
    return [line[start:end] for line in text.split("\n") for start, end in sentence_spans(line)]


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each sentence or list item. A single line break ends none, and pure figures are left out."""
    start = 0
    for boundary in _BOUNDARY.finditer(text):
        if not boundary["stop"] or "\n\n" in boundary[0] or _ends_sentence(text, boundary):
            yield from _trimmed(text, start, boundary.end("stop") if boundary["stop"] else boundary.start())
            start = boundary.end()
    yield from _trimmed(text, start, len(text))


def _ends_sentence(text: str, boundary: re.Match[str]) -> bool:
    stop = boundary.start()
    word = _LAST_WORD.findall(text[max(stop - _LONGEST_ABBREVIATION, 0) : stop])[0]
    if boundary["next"].islower() or _NEVER_FINAL.fullmatch(word):
        return False
    if _BEFORE_NUMBERS.fullmatch(word):
        return not boundary["next"].isdigit()
    return not _SOMETIMES_FINAL.fullmatch(word) or _OPENER.match(text, boundary.end()) is not None


def _trimmed(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    part = text[start:end]
    if any(character.isalpha() for character in part):
        yield end - len(part.lstrip()), start + len(part.rstrip())
