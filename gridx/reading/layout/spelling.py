"""Lines into running text: hyphens mended, footnote marks taken out, exponents kept."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from gridx.reading.pdf.page import Line
from gridx.reading.vocabulary.text_kinds import BULLET

_FEW_BROKEN_WORDS = 1
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN_WORD = re.compile(r"([^\W\d_]+)-$")
_CONJUNCTIONS = frozenset({"and", "or", "to", "und", "oder", "et", "ou", "y", "e", "o", "en"})
_LENGTH_UNIT = re.compile(r"(?<![^\W\d_])(?:[ckdmMNS]?m|ft|M)$")
_POWER_OF_TEN = re.compile(r"(?:^|[x×*(] ?)10$")
_MARKS = re.compile(r"\d{1,3}(?!\d)|[*†‡^#]+(?![*†‡^#])|\b[a-z]\b|\b[ivx]+\b")
_ONLY_MARKS = re.compile(rf"(?:{_MARKS.pattern}|[\s,;()\[\]–-])+")
_RAISE = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_DEBRIS = re.compile(r"[\x00-\x1f\x7f-\x9f\xad\ufffd\ue000-\uf8ff]|(?:\. ?){5,}|_{4,}")


class Speller:
    """Decides whether a hyphen at the end of a line belongs to the word by how the report spells it elsewhere."""

    def __init__(self, lines: Sequence[Line]) -> None:
        # A line's first and last words may be halves.
        inner = " ".join(line.text.partition(" ")[2].rpartition(" ")[0] for line in lines)
        self._counts = Counter(_WORD.findall(inner.lower()))
        # Many reports never break a word, and in those every hyphen is the word's own.
        self._hyphenates = sum(self._is_broken_word(*pair) for pair in pairwise(lines)) > _FEW_BROKEN_WORDS

    def _is_broken_word(self, line: Line, following: Line) -> bool:
        if not line.text.endswith("-"):
            return False
        head, tail = _BROKEN_WORD.search(line.text), _WORD.match(following.text)
        return bool(head and tail and (head[1] + tail[0]).lower() in self._counts and tail[0] not in self._counts)

    def text(self, lines: Sequence[Line]) -> str:
        text = ""
        for line in lines:
            following = _spoken(line)[0].strip()
            text = self._joined(text, following) if text else following
        if bullet := BULLET.match(text):
            text = "• " + text[bullet.end() :]
        return " ".join(_DEBRIS.sub(lambda match: " " if len(match[0]) > 1 else "", text).split())

    def _joined(self, text: str, following: str) -> str:
        if text.endswith("\xad") or (text[-1] in "/–—" and text[-2:-1].strip()):
            return text + following
        if not text.endswith("-") or not text[-2:-1].strip():
            return f"{text} {following}"
        head, tail = _BROKEN_WORD.search(text[-40:]), _WORD.match(following)
        if not head or not tail or (tail[0][0].isupper() and not head[1].isupper()):
            return text + following
        if tail[0] in _CONJUNCTIONS and not self._counts[(head[1] + tail[0]).lower()]:
            return f"{text} {following}"
        is_compound = self._is_compound(head[1].lower(), tail[0].lower().partition("-")[0])
        return (text if is_compound else text[:-1]) + following

    def _is_compound(self, head: str, tail: str) -> bool:
        solid, hyphenated = self._counts[head + tail], self._counts[f"{head}-{tail}"]
        if solid or hyphenated:
            return hyphenated > solid
        return not self._hyphenates or (
            len(head) > 2 and len(tail) > 3 and head in self._counts and tail in self._counts
        )


def note_marks(lines: Iterable[Line]) -> list[str]:
    """The footnote marks in the lines, in order."""
    return [mark for line in lines if len(line.runs) > 1 for mark in _spoken(line)[1]]


def _spoken(line: Line) -> tuple[str, list[str]]:
    """The line's text, and the footnote marks left out of it."""
    text, marks = "", []
    for run in line.runs:
        raised = run.text.strip()
        if not run.superscript or _is_text(raised, text):
            text += run.text
        elif _is_exponent(raised, text):
            text += run.text.translate(_RAISE)
        else:
            marks += _MARKS.findall(raised)
            text += " " * run.text.endswith(" ")
    return text, marks


def _is_text(raised: str, before: str) -> bool:
    """Whatever is no footnote mark: an ordinal's ending, a unit, a trade mark, or the 2 of a misprinted CO2."""
    if raised in ("e", "o", "a"):
        return before[-1:].isdigit() and not before[-4:].isdigit()
    return not _ONLY_MARKS.fullmatch(raised) or (raised == "2" and before.endswith("CO"))


def _is_exponent(raised: str, before: str) -> bool:
    if _POWER_OF_TEN.search(before):
        return raised.lstrip("-").isdecimal()
    return raised in ("2", "3") and bool(_LENGTH_UNIT.search(before))
