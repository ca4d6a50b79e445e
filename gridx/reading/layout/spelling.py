"""Lines into running text: hyphens mended, footnote marks taken out, exponents kept."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from gridx.reading.pdf.page import Line
from gridx.reading.vocabulary.languages import words
from gridx.reading.vocabulary.text_kinds import BULLET, is_value

_FEW_BROKEN_WORDS = 1
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN_WORD = re.compile(r"([^\W\d_]+)-$")
_CONJUNCTION = re.compile(words("and", "or") + "|to|en")
_LENGTH_UNIT = re.compile(r"(?<![^\W\d_])(?:[ckdmMNS]?m|ft|M)$")
_POWER_OF_TEN = re.compile(r"(?:^|[x×*(] ?)10$")
_MARKS = re.compile(r"\d{1,3}(?!\d)|[*†‡^#]+(?![*†‡^#])|\b[a-z]\b|\b[ivx]+\b")
_ONLY_MARKS = re.compile(rf"(?:{_MARKS.pattern}|[\s,;()\[\]–-])+")
_RAISE = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_LEADER = re.compile(r"(?:\. ?){5,}|_{4,}|\ufffd{5,}")
_UNSPACED = re.compile(r"[\u3000-\u9fff\uff00-\uffef]")
_WITH_LOST_LETTERS = re.compile(r"([^\W\d_]*)\ufffd([^\W\d_]*)")
_LIGATURES = ("fi", "fl", "ff", "ffi", "ffl", "ti", "tt", "ft", "tti", "tf", "Th")


class Speller:
    """Decides whether a hyphen at the end of a line belongs to the word by how the report spells it elsewhere."""

    def __init__(self, lines: Sequence[Line]) -> None:
        # A line's first and last words may be halves.
        inner = " ".join(line.text.partition(" ")[2].rpartition(" ")[0] for line in lines)
        self._counts: Counter[str] = Counter()
        for token, count in Counter(inner.lower().split()).items():
            for word in _WORD.findall(token):
                self._counts[word] += count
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
            following = line.text if len(line.runs) == 1 else _spoken(line)[0].strip()
            text = self._joined(text, following) if text else following
        if (bullet := BULLET.match(text)) and not is_value(text):
            text = "• " + text[bullet.end() :]
        if "\ufffd" in text:
            text = _WITH_LOST_LETTERS.sub(self._with_ligature, text)
        return " ".join(_without_leaders(text).replace("\xad", "").split())

    def _with_ligature(self, match: re.Match[str]) -> str:
        """Fonts often fail to say what a ligature is. The report may spell the word in another font."""
        spellings = [f"{match[1]}{ligature}{match[2]}" for ligature in _LIGATURES if len(match[0]) > 2]
        known = [word for word in spellings if word.lower() in self._counts]
        return known[0] if len(known) == 1 else match[0]

    def _joined(self, text: str, following: str) -> str:
        if text.endswith("\xad") and self._keeps_soft_hyphen(text, following):
            text = text[:-1] if text[-2:-1] in "-/" else text[:-1] + "-"
        if _UNSPACED.match(text[-1]) or _UNSPACED.match(following):
            return text + following
        if text.endswith("\xad") or (text[-1] in "/–—" and text[-2:-1].strip()):
            return text + following
        if not text.endswith("-") or not text[-2:-1].strip():
            return f"{text} {following}"
        head, tail = _BROKEN_WORD.search(text[-40:]), _WORD.match(following)
        if not head or not tail or (tail[0][0].isupper() and not head[1].isupper()):
            return text + following
        if _CONJUNCTION.fullmatch(tail[0]) and not self._counts[(head[1] + tail[0]).lower()]:
            return f"{text} {following}"
        is_compound = self._is_compound(head[1].lower(), tail[0].lower().partition("-")[0])
        return (text if is_compound else text[:-1]) + following

    def _keeps_soft_hyphen(self, text: str, following: str) -> bool:
        """Some fonts code every hyphen as a soft one."""
        head, tail = _BROKEN_WORD.search(text[-40:-1] + "-"), _WORD.match(following)
        return not (head and tail) or f"{head[1]}-{tail[0]}".lower() in self._counts

    def _is_compound(self, head: str, tail: str) -> bool:
        solid, hyphenated = self._counts[head + tail], self._counts[f"{head}-{tail}"]
        if solid or hyphenated:
            return hyphenated > solid
        return not self._hyphenates or (
            len(head) > 2 and len(tail) > 3 and head in self._counts and tail in self._counts
        )


def _without_leaders(text: str) -> str:
    return _LEADER.sub(" ", text) if ".." in text or ". ." in text or "__" in text or "\ufffd" in text else text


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
