"""What a spreadsheet program does to the text in a CSV file, and the apostrophe that prevents it."""

import re

_FORMULA = r"\s*[=+\-@]|[\t\r]"
# "2-7" would become a date, and "16.10" the number 16.1.
_FRAGILE = r"\d{1,2}[-/]\d{1,2}$|\d+\.\d*0$"
# Leading apostrophes count too, so that removing one always restores the original.
_RUNS = re.compile(rf"'*(?:{_FORMULA})")
_CHANGES = re.compile(rf"'*(?:{_FORMULA}|{_FRAGILE})")

_MONTH = (
    r"(?:jan|janv|ene|gen|feb|fev|févr?|mar|mars|mär|mrz|mrt|apr|avr|abr|may|mai|mag|mei|jun|juin|giu"
    r"|jul|juil|lug|aug|août|ago|sept?|set|oct|okt|ott|out|nov|dec|déc|dez|dic)\.?"
)
_DATE = re.compile(
    rf"\d\d?[-./] ?{_MONTH}(?:[-./ ]\d{{2,4}})?|{_MONTH}[-/ ]\d{{1,4}}|\d\d?月\d\d?日"
    r"|(?:\d\d?[-./]\d\d?[-./]\d{4}|\d{4}[-./]\d\d?[-./]\d\d?)(?:[ T][\d:]+)?",
    re.IGNORECASE,
)


def guard_formula(text: str) -> str:
    """The text, marked if a spreadsheet would run it."""
    return f"'{text}" if _RUNS.match(text) else text


def guard(text: str) -> str:
    """The text, marked if a spreadsheet would run it or change it."""
    return f"'{text}" if _CHANGES.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _CHANGES.match(text) else text


def looks_like_date(text: str) -> bool:
    return _DATE.fullmatch(text) is not None
