"""GRI codes as reports print them: "GRI 305-1", "102 - 1", "EN15 to EN19", "103-1/2/3"."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from gridx.reading.vocabulary.languages import words
from gridx.taxonomy.catalog import load_catalog
from gridx.taxonomy.codes import ESRS_CODE

DASH = r"[-–—−‒‐‑\xad]"

_G4_COUNTS = {"": 58, "EC": 9, "EN": 34, "LA": 16, "HR": 12, "SO": 11, "PR": 9}
_G4_SECTORS = ("CRE", "FS", "EU", "OG", "MM", "FP", "AO", "EO")
_MOST_IN_A_SECTOR = 30

_LABEL = rf"(?i:{words('code_label')})(?![a-z])"
_PREFIX = re.compile(rf"(?:[\s•▪·●■►*(\[:.]|{DASH}|{_LABEL})*")
_CODE = re.compile(
    rf"(?P<standard>[1-4]\d\d|[23])(?: ?{DASH} ?|(?<=\d{{3}})[._]|(?<=GRI [23])\.)(?P<number>\d\d?)(?![\d%])"
    rf"|(?:G4 ?{DASH}? ?)?(?P<aspect>{'|'.join(filter(None, [*_G4_COUNTS, *_G4_SECTORS]))}) ?{DASH}? ?"
    r"(?P<indicator>\d\d?)(?!\d)"
    rf"|G4(?: ?{DASH} ?|[ .])(?P<general>\d\d?(?!\d)|DMA)|DMA\b"
)
_REQUIREMENT = r"(?:[-. ]?\(?[b-df-h]\b\)?|[-.]?[ae]\b| ?\([ae]\))?"
_JOINER = re.compile(
    rf"{_REQUIREMENT} ?(?:(?P<to>{DASH}|{words('to')}\b)|(?P<and>[,;/&+|]|{words('and')}\b))?"
    r" ?(?:and )?(?:GRI ?)?"
)
_SHORTHAND = re.compile(rf"{DASH}?(\d\d?)(?![\d%])")
_STANDARD = re.compile(rf"{_PREFIX.pattern}([1-4]\d\d)(?: ?(?::|{DASH}|\.) ?| |$)(?=[^\W\d]|\(|$)")
_CODE_START = re.compile(rf"(?<![\w.,/–-])(?:[1-4]\d\d ?{DASH}|[23]{DASH}|G4)")
_NAMES_GRI = re.compile(r"GRI|\($")
_BARE_NUMBERS = re.compile(rf"\d\d?(?: ?(?:,|{DASH}|to) ?\d\d?)*")
_FEWEST_ESRS = 8


class Cited(NamedTuple):
    """The codes in a text, and the words after them."""

    codes: tuple[str, ...]
    title: str
    start: int = 0


def leading_codes(text: str) -> Cited | None:
    """The list of codes that the text starts with."""
    prefix = _PREFIX.match(text)
    return _code_list(text, prefix.end() if prefix else 0)


def inner_codes(text: str) -> Cited | None:
    """The first list of codes further into the text. A "2-7" could be pages, so it needs "GRI" or brackets."""
    for match in _CODE_START.finditer(text):
        cited = _code_list(text, match.start())
        if cited and (not could_be_pages(cited.codes[0]) or _NAMES_GRI.search(text[: match.start()])):
            return cited._replace(start=match.start())
    return None


def leading_standard(text: str) -> Cited | None:
    """A whole standard, as in "305 : Emissions"."""
    match = _STANDARD.match(text)
    return Cited((match[1],), text[match.end() :]) if match and f"{match[1]}-1" in _known_codes() else None


def bare_g4_codes(text: str) -> Cited | None:
    """G4's general disclosures by number alone, as in "3, 4, 5"."""
    return _code_list(f"G4-{text}", 0) if _BARE_NUMBERS.fullmatch(text) else None


def is_esrs_index(lines: Sequence[str]) -> bool:
    """Whether a page's lines list many ESRS disclosures, one to a row, with their pages."""
    listed = {match[0] for line in lines if (match := ESRS_CODE.match(line))}
    return len(listed) >= _FEWEST_ESRS and any("ESRS" in line for line in lines)


def could_be_pages(code: str) -> bool:
    return code.startswith(("2-", "3-"))


def is_management(code: str) -> bool:
    """Whether an index repeats the code under each topic."""
    return code in ("3-3", "103-1", "103-2", "103-3", "G4-DMA")


def standard_of(code: str) -> str:
    return code.partition("-")[0]


@cache
def _known_codes() -> frozenset[str]:
    counts = _G4_COUNTS | dict.fromkeys(_G4_SECTORS, _MOST_IN_A_SECTOR)
    g4 = [f"G4-{aspect}{number}" for aspect, count in counts.items() for number in range(1, count + 1)]
    return frozenset([*g4, "G4-DMA", *(disclosure.code for disclosure in load_catalog().disclosures.values())])


def _code_list(text: str, position: int) -> Cited | None:
    if not (first := _code_at(text, position)):
        return None
    codes, position = [first[0]], first[1]
    while (joiner := _JOINER.match(text, position)) and (following := _next_code(text, joiner, codes[-1])):
        code, position = following
        if joiner["to"] and _stem(codes[-1]) == (stem := _stem(code)) != code:
            codes += [f"{stem}{it}" for it in range(int(codes[-1][len(stem) :]), int(code[len(stem) :]))]
        codes.append(code)
    title = text[position:].lstrip(" :.)]*|-–—")
    if could_be_pages(codes[0]) and re.match(r"[,;]? ?\d", title):
        return None
    return Cited(tuple(dict.fromkeys(codes)), title.lstrip(",; "))


def _code_at(text: str, position: int) -> tuple[str, int] | None:
    if not (match := _CODE.match(text, position)):
        return None
    if match["standard"]:
        code = f"{match['standard']}-{int(match['number'])}"
    elif match["aspect"]:
        code = f"G4-{match['aspect']}{int(match['indicator'])}"
    else:
        code = f"G4-{(match['general'] or 'DMA').lstrip('0')}"
    return (code, match.end()) if code in _known_codes() else None


def _next_code(text: str, joiner: re.Match[str], previous: str) -> tuple[str, int] | None:
    """A code in full, or just its last number."""
    if code := _code_at(text, joiner.end()):
        return code
    short = _SHORTHAND.match(text, joiner.end())
    is_joined = joiner["and"] or (joiner["to"] and (joiner["to"].isalpha() or " " not in joiner[0]))
    if not short or not is_joined or (could_be_pages(previous) and joiner["and"] != "/"):
        return None
    completed = f"{_stem(previous)}{int(short[1])}"
    return (completed, short.end()) if completed in _known_codes() else None


def _stem(code: str) -> str:
    return code.rstrip("0123456789")
