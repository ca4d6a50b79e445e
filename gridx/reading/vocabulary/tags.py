"""GRI codes printed in the body, beside the paragraph that they mark."""

import re

from gridx.reading.vocabulary.codes import leading_codes, leading_standard

_BRACKETED = re.compile(
    r"\s*[\[(|]((?:[^\[\]()|]|\([a-h]\))+)[\])|]|\s+((?:GRI|G4)(?:[\W\d]|GRI|and|[A-Z]{2}\d|\b[a-h]\b)*)$"
)
_BETWEEN = re.compile(r"(?:[\W_]|\b[a-h]\b|and\b)*")
_TOPIC_CODE = re.compile(r"[-–](?<=\d\d\d.)\d")
_LONGEST_TAG = 300


def _may_have_code(text: str) -> bool:
    """Without one of these, "2-3" is as likely a range."""
    return "GRI" in text or "G4" in text or bool(_TOPIC_CODE.search(text))


def tagged_codes(text: str) -> list[str]:
    """The codes of a text that is nothing but codes."""
    found: list[str] = []
    if len(text) >= _LONGEST_TAG or not _may_have_code(text):
        return found
    while text := _BETWEEN.sub("", text, count=1):
        standard = re.sub(r"(?<=\d{3})[,;)\]]", " (", text) if "GRI" in text else ""
        if not (cited := leading_codes(text) or leading_standard(standard)):
            return []
        found, text = [*found, *cited.codes], cited.title
    return found


def is_tag(text: str) -> bool:
    return bool(tagged_codes(text))


def inline_tags(text: str) -> list[str]:
    """The codes in brackets within a text, or at its end."""
    matches = _BRACKETED.finditer(text) if _may_have_code(text) else ()
    return [code for match in matches for code in tagged_codes(match[0])]


def without_tags(text: str) -> str:
    return _BRACKETED.sub(lambda match: "" if is_tag(match[0]) else match[0], text) if _may_have_code(text) else text
