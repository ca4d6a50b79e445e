"""GRI codes printed in the body, beside the passage that they mark."""

import re

_CODE = r"(?:G4-(?:[A-Z]{2})?\d{1,2}|(?:[23]|10[1-3]|20[1-7]|30[1-8]|4[01]\d)[-–]\d{1,2}(?!\d))"
_PART = r"(?:[-. ]?\(?[a-h]\)?(?![a-z]))?"
_ITEM = rf"(?:GRI:? ?)?{_CODE}{_PART}|GRI:? ?(?:20[1-7]|30[1-8]|4[01]\d)(?![\d-])"
_SERIES = rf"(?:{_ITEM})(?:(?:[\s,;|/&\[\]()]|and)+(?:{_ITEM}))*"
_TAG = re.compile(rf"[\W_]*(?:(?:GRI )?(?:Disclosures?|Standards?|Indicators?):? )?{_SERIES}[\W_]*")
_BRACKETED = re.compile(rf"\s*[\[(|]\s*({_SERIES})\s*[\])|]|\s+((?=GRI|G4){_SERIES})$")
_CODES = re.compile(rf"{_CODE}|(?<!\d)\d{{3}}")
# Without one of these, "2-3" is as likely a range.
_UNMISTAKABLE = re.compile(r"GRI|G4|\d{3}[-–]\d")
_LONGEST_TAG = 300


def is_tag(text: str) -> bool:
    """Whether the text is nothing but codes."""
    return len(text) < _LONGEST_TAG and bool(_UNMISTAKABLE.search(text) and _TAG.fullmatch(text))


def codes(tag: str) -> list[str]:
    return [code.replace("–", "-") for code in _CODES.findall(tag)]


def inline_tags(text: str) -> list[str]:
    """The codes in brackets within a text, or at its end."""
    if not _UNMISTAKABLE.search(text):
        return []
    return [code for match in _BRACKETED.finditer(text) if is_tag(match[0]) for code in codes(match[0])]


def without_tags(text: str) -> str:
    return _BRACKETED.sub(lambda match: "" if is_tag(match[0]) else match[0], text)
