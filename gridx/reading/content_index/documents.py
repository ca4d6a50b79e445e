"""The documents that an index names."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from gridx.reading.vocabulary.languages import words
from gridx.reading.vocabulary.text_kinds import plain

Kind = Literal["this", "sustainability", "annual", "part", "outside", "titled"]

THIS, ANOTHER = "THIS", "ELSE"
"""Stand in a cell for the names that only one report uses."""
_KINDS: dict[Kind, str] = {
    "this": f"(?i:{words('this_report')})|{THIS}",
    "sustainability": f"(?i:{words('sustainability_report')})|{words('sustainability_initials')}",
    "annual": f"(?i:{words('annual_report')})|{words('annual_initials')}",
    "part": f"(?i:{words('annual_report_part')})|CGR",
    "outside": f"(?i:{words('filing')})|CDP|{ANOTHER}",
    "titled": (
        r"(?:(?!See|Refer|The|Our|About|This)[A-Z][\w&-]+ ){1,3}(?<!Assurance )(?<!Audit )Report"
        f"|(?i:{words('supplement')})"
    ),
}
YEAR = r"(?:FY ?)?20\d\d(?:[/-](?:20)?\d\d(?!\d))?|FY ?\d\d"
_NAMED = (
    rf"(?<!\w)(?:(?:{YEAR}) )?(?:{'|'.join(f'(?P<{kind}>{names})' for kind, names in _KINDS.items())})"
    rf"(?:,? ?(?:{YEAR})|(?<=[A-Z])[12]\d(?=,? ?[(pP]|:|[\x20]\d))?(?![^\W\d])"
)
_MENTION = re.compile(_NAMED.replace(" ", r"\s"))
_THEN_CHAPTER = re.compile(r" ?[-–—:>(]\s?")
WEB_PATH = re.compile(
    rf"(?:https?:|www\.|\b{words('website')}\b|\b\w+\.(?:com|org|net)\b)\S*(?::? ?[>›→:–-]\s?[^\n;>›→]*)*",
    re.IGNORECASE,
)
"""An address, or a site and the way through its menus."""


class Mention(NamedTuple):
    start: int
    end: int
    kind: Kind
    name: str
    years: frozenset[str]


@lru_cache(maxsize=1024)
def mentions(text: str) -> list[Mention]:
    """In "AR - Corporate Governance Report", the second name is only a chapter of the first."""
    found: list[Mention] = []
    for mention in map(_mention, _MENTION.finditer(text)):
        is_chapter = mention.kind in ("part", "titled") and found and found[-1].kind in ("annual", "sustainability")
        if not (is_chapter and _THEN_CHAPTER.fullmatch(text, found[-1].end, mention.start)):
            found.append(mention)
    return found


def _mention(match: re.Match[str]) -> Mention:
    kind = next(kind for kind in _KINDS if match[kind])
    name = match[kind]
    if kind == "titled":
        # "Acme Annual Report" is an annual report.
        kind = next((known for known, names in _KINDS.items() if re.search(rf"\b(?:{names})$", name)), kind)
    return Mention(match.start(), match.end(), kind, plain(name), frozenset(re.findall(r"20\d\d", match[0])))
