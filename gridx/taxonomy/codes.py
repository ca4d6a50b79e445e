"""Read GRI and SDG codes as people type them. Whether a code exists is the catalog's business."""

import re
import unicodedata
from typing import NamedTuple

_DASHES = re.compile(r"[‐-―−]")
_YEAR = re.compile(r"\b20[12]\d\b")
_G4 = re.compile(
    r"(?:gri[\s-]*)?(?:g4[\s_-]*(?P<general>\d{1,2}|dma)"
    r"|(?:g4[\s_-]*)?(?P<category>ec|en|la|hr|so|pr)[\s-]*(?P<number>\d{1,2}))\b"
)
_GRI = re.compile(
    r"(?:gri[\s:_-]*)?(?:(?:standard|disclosure)\s*)?(?P<standard>\d{1,3})(?:[\s._-]+(?P<number>\d{1,2}))?"
    r"(?!\d|[.-]\d)(?P<rest>.*)"
)
# What follows the code may be a requirement letter, an edition or a title, but not a second code.
_SECOND_CODE = re.compile(r"\d-\d|\b\d{3}\b|\b(?:ec|en|la|hr|so|pr)\d|^\s*[,;/]\s*\d\d?\b")
ESRS_CODE = re.compile(r"(?:ESRS ?\d? ?)?(?:E[1-5]|S[1-4]|G1|BP|GOV|SBM|IRO)[-–]\d\d?(?!\d)", re.IGNORECASE)
# Without "GRI" before it, "2-7" is as likely a range.
_PRINTED = re.compile(r"(?:GRI:? ?([23])|(?<![\w.,/–-])([1-4]\d\d))[-‑–](\d{1,2})(?!\d|[.,/–-]\d| ?%)")
_SDG_PREFIX = r"(?:un\s*)?(?:(?:sdg|goal|target)[\s:#_-]*)+"
_NAMED_SDG = re.compile(_SDG_PREFIX + r"(?P<goal>\d{1,2})(?:[\s._-]?(?P<target>(?<!\d)\d{1,2}|[a-z]))?(?:[\s:]\D*)?")
_BARE_SDG = re.compile(r"(?P<goal>\d{1,2})(?:\.(?P<target>\d{1,2}|[a-z]))?")


class GriCode(NamedTuple):
    code: str
    """"305-1", "305" or "G4-EN15"."""
    edition: str | None = None
    title: str = ""


def parse_gri(typed: str) -> GriCode | None:
    text = _plain(typed)
    if (g4 := _G4.match(text)) and not _SECOND_CODE.search(text[g4.end() :]):
        name = g4["general"] or g4["category"] + g4["number"].lstrip("0")
        return GriCode(f"G4-{name.lstrip('0').upper()}")
    if not (gri := _GRI.fullmatch(text)) or _SECOND_CODE.search(gri["rest"]):
        return None
    code = "-".join(str(int(part)) for part in gri.group("standard", "number") if part)
    year = _YEAR.search(gri["rest"])
    return GriCode(code, year[0] if year else None, gri["rest"])


def printed_codes(text: str) -> list[str]:
    """What looks like a disclosure's code in a report's running text."""
    return [f"{general or topic}-{number}" for general, topic, number in _PRINTED.findall(text)]


def parse_sdg(typed: str) -> str | None:
    text = _plain(typed)
    if not (sdg := _NAMED_SDG.fullmatch(text) or _BARE_SDG.fullmatch(text)):
        return None
    goal = str(int(sdg["goal"]))
    return f"{goal}.{sdg['target']}" if sdg["target"] else goal


def looks_like_sdg(typed: str) -> bool:
    return parse_sdg(typed) is not None or re.match(_SDG_PREFIX, _plain(typed)) is not None


def is_g4(code: str) -> bool:
    return code.startswith("G4-")


def _plain(typed: str) -> str:
    return " ".join(_DASHES.sub("-", unicodedata.normalize("NFKC", typed)).lower().split())
