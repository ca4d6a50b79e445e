"""Lines into running text: hyphens mended, footnote marks taken out, exponents kept."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from gridx.reading.pdf.page import Line
from gridx.reading.vocabulary.languages import words
from gridx.reading.vocabulary.text_kinds import BULLET, is_value

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN_WORD = re.compile(r"([^\W\d_]+)[-\xad]$")
_CONJUNCTION = re.compile(words("and", "or") + "|to|en")
_LENGTH_UNIT = re.compile(r"(?<![^\W\d_])(?:[ckdmMNS]?m|ft|M)$")
_POWER_OF_TEN = re.compile(r"(?:^|[x×*(] ?)10\^-?\d+$")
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
        broken = (_halves(line.text, following.text) for line, following in pairwise(lines) if line.text[-1] == "-")
        self._hyphenates = sum(head + tail in self._counts and tail not in self._counts for head, tail in broken) > 1

    def text(self, lines: Sequence[Line]) -> str:
        text = ""
        for line in lines:
            following = line.text if len(line.runs) == 1 else _spoken(line)[0].strip()
            text = self._joined(text, following) if text else following
        if (bullet := BULLET.match(text)) and not is_value(text):
            text = "• " + text[bullet.end() :]
        if "\ufffd" in text or ".." in text or ". ." in text or "__" in text:
            text = _LEADER.sub(" ", _WITH_LOST_LETTERS.sub(self._with_ligature, text))
        return " ".join(text.replace("\xad", "").split())

    def _with_ligature(self, match: re.Match[str]) -> str:
        """Fonts often fail to say what a ligature is. The report may spell the word in another font."""
        spellings = [f"{match[1]}{ligature}{match[2]}" for ligature in _LIGATURES if len(match[0]) > 2]
        known = [word for word in spellings if word.lower() in self._counts]
        return known[0] if len(known) == 1 else match[0]

    def _joined(self, text: str, following: str) -> str:
        if text[-1] not in "-\xad" or not text[-2:-1].strip():
            # Chinese and Japanese lines break anywhere, also within a number.
            is_within = not text[-8:].isascii() and _UNSPACED.search(text[-8:]) and _UNSPACED.search(following[:8])
            is_unspaced = is_within or _UNSPACED.match(text[-1]) or _UNSPACED.match(following)
            return text + " " * (not is_unspaced and (text[-1] not in "/–—" or not text[-2:-1].strip())) + following
        head, tail = _halves(text, following)
        # Some fonts code every hyphen as a soft one, and InDesign puts one after a hyphen or a slash.
        is_soft = text[-1] == "\xad"
        if not head or (following[0].isupper() and not text[-len(head) - 1 : -1].isupper() and not is_soft):
            return text[:-1] + "-" * (not is_soft or text[-2] not in "-/") + following
        if _CONJUNCTION.fullmatch(tail) and head + tail not in self._counts and not is_soft:
            return f"{text} {following}"
        tail = tail.partition("-")[0]
        solid, hyphenated = self._counts[head + tail], self._counts[f"{head}-{tail}"]
        are_words = len(head) > 2 and len(tail) > 3 and head in self._counts and tail in self._counts
        is_compound = hyphenated > solid if solid or hyphenated else are_words or not (self._hyphenates or is_soft)
        return text[:-1] + "-" * is_compound + following


def _halves(text: str, following: str) -> tuple[str, str]:
    """The words before and after the hyphen that ends the text, in lower case; empty unless there are both."""
    head, tail = _BROKEN_WORD.search(text[-40:]), _WORD.match(following)
    return (head[1].lower(), tail[0].lower()) if head and tail else ("", "")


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
        elif (raised in ("2", "3") and _LENGTH_UNIT.search(text)) or _POWER_OF_TEN.search(f"{text}^{raised}"):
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
