"""Splits a text into numbers, years, marks and phrases, each phrase with its terms."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal, get_args

from gridx.figures.vocabulary import NUMBER, SCALE, UNIT, Vocabulary

Kind = Literal["word", "number", "year", "mark", "code"]

_KINDS: dict[str | None, Kind] = {it: it for it in get_args(Kind)}
_LETTER = r"[^\W\d_]"
_CENTURY = r"(?:199\d|20[0-6]\d)"
_PIECE = re.compile(
    rf"""(?P<word>(?![FC]YE?\ ?['’]?\d|G4-|[ESG]\d-|[A-Z]{{2}}-[A-Z]{{2}}-\d)(?:{_LETTER}+?(?=CO2)|{_LETTER}+))
    |(?P<year>(?<![\d.,])(?:
        \d\d?[./-]\d\d?[./-](?:{_CENTURY}|[12]\d) | (?:0?\d|1[0-2])/{_CENTURY}
        | (?:[FC]YE?\ ?)?{_CENTURY}(?:\ ?[/–-]\ ?(?:FY\ ?)?(?:20)?[0-3]\d(?!\d))?
        | [FC]YE?\ ?['’]?[0-3]\d(?:[/–-][0-3]\d)?
    )(?![.,]?\d))
    |(?P<code>\b(?:[1-4][01]\d[-–]\d\d?|2-\d\d?|G4-[A-Z]*\d+|[ESG]\d-\d\d?|[A-Z]{{2}}-[A-Z]{{2}}-\d+[a-z]\.\d)\b
        |\b(?:31[./](?:12|03)|30[./]0[69]|3[01]/[369])\b(?!\ ?%)\.?
        |\(\d\)|\[\w\]|(?<={_LETTER})\d+(?:[.,]\d+)*|(?<=covid.)19|24/7|\d+(?:st|nd|rd|th)\b)
    |(?P<number>(?<=scope\ )\d(?=\ )|\d{{1,3}}(?:[ \u00a0\u2009\u202f]\d{{3}})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,'’]\d+)*)
    |(?P<letters>{_LETTER}+)
    |(?P<mark>[%$€£¥/&+,;:()\[\]~>\#.|∆])""",
    re.VERBOSE | re.IGNORECASE,
)
# Each replacement keeps the length, so that tokens point into the text as it is printed.
_SUBSCRIPTS = str.maketrans("₂₃₄₆", "2346")
_POWER = re.compile(r"(?<=[mM])[²³]|(?<=CO)²")
_FOOTNOTE_MARK = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]")
# The letter in "l'eau" or "[T39]" is no litre or tonne.
_NO_UNIT_BEFORE = re.compile(r"['’]\w|\d")
_FILLER = frozenset({"filler"})
_LARGEST_DAY = 31


@dataclass(slots=True)
class Token:
    kind: Kind
    text: str
    start: int
    end: int
    terms: frozenset[str]

    def has(self, *terms: str) -> bool:
        return not self.terms.isdisjoint(terms)

    def named(self, prefix: str) -> str | None:
        return _named(self.terms, prefix)

    @property
    def unit(self) -> str | None:
        return self.named(UNIT)

    @property
    def scale(self) -> int | None:
        return int(scale) if (scale := self.named(SCALE)) else None

    @property
    def year(self) -> int:
        """Of a token of that kind. A fiscal year goes by the year in which it ends."""
        first, digits = (re.findall(r"\d+", self.text)[end] for end in (0, -1))
        if len(first) == 4 and " " in self.text and int(digits) % 100 != (int(first) + 1) % 100 and len(digits) == 2:
            # The 30 in "October 2018 / 30 September 2019" is a day.
            return int(first)
        return int(digits) + (2000 if len(digits) == 2 else 0)


NOTHING = Token("mark", "", 0, 0, frozenset())


def at(tokens: list[Token], position: int) -> Token:
    """The token at a position, and an empty mark beyond either end."""
    return tokens[position] if 0 <= position < len(tokens) else NOTHING


def last(tokens: list[Token]) -> Token:
    return tokens[-1] if tokens else NOTHING


def tokenise(text: str, vocabulary: Vocabulary) -> list[Token]:
    plain = text if text.isascii() else _without_scripts(text)
    pieces = list(_PIECE.finditer(plain))
    words = [piece[0] for piece in pieces]
    tokens: list[Token] = []
    start = 0
    while start < len(pieces):
        end, terms = vocabulary.longest(words, start)
        kind: Kind = _KINDS.get(pieces[start].lastgroup, "word") if end == start + 1 else "word"
        left, right = pieces[start].start(), pieces[end - 1].end()
        if right - left == 1 and kind == "word" and _NO_UNIT_BEFORE.match(plain, right):
            terms = _FILLER
        elif kind == "word" and _named(terms, NUMBER):
            kind = "number"
        tokens.append(Token(kind, text[left:right], left, right, terms))
        start = end
    for position, token in enumerate(tokens):
        if token.kind == "number" and _is_reference(token, at(tokens, position - 1), at(tokens, position + 1)):
            token.kind = "code"
    return tokens


@cache
def _named(terms: frozenset[str], prefix: str) -> str | None:
    return min((term.removeprefix(prefix) for term in terms if term.startswith(prefix)), default=None)


def _without_scripts(text: str) -> str:
    powers = _POWER.sub(lambda it: "2" if it[0] == "²" else "3", text.translate(_SUBSCRIPTS))
    return _FOOTNOTE_MARK.sub(" ", powers)


def _is_reference(number: Token, before: Token, after: Token) -> bool:
    """Whether it is a day of a month, or the number of a page, table or standard."""
    is_day = number.text.isdecimal() and int(number.text) <= _LARGEST_DAY
    return (is_day and (before.has("month") or after.has("month"))) or (before.has("numbered") and not after.unit)
