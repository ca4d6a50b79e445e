"""Suggest what a mistyped code was meant to be."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher

SUGGESTIONS = 3
MIN_LIKENESS = 0.6
_LAST_NUMBER = re.compile(r"(?P<parent>.*\D)?(?P<number>\d+)")


def did_you_mean(typed: str, titles: Mapping[str, str]) -> str:
    """A sentence naming the codes whose number or title is nearest to `typed`, or "" when none is near."""
    likeness = {code: _likeness(typed.lower(), code.lower(), title.lower()) for code, title in titles.items()}
    nearest = sorted(titles, key=likeness.__getitem__, reverse=True)[:SUGGESTIONS]
    named = [f"{code} ({titles[code]})" for code in nearest if likeness[code] >= MIN_LIKENESS]
    return f"Did you mean {' or '.join(named)}?" if named else ""


def _likeness(typed: str, code: str, title: str) -> float:
    if (distance := _sibling_distance(typed, code)) is not None:
        return 1 + 1 / (1 + distance)
    if len(typed) > 2 and not typed.isdigit() and typed in title:
        return 1 + len(typed) / len(title)
    return max(SequenceMatcher(None, typed, name).ratio() for name in (code, title))


def _sibling_distance(typed: str, code: str) -> int | None:
    """How far apart two codes are that differ only in their last number, such as 305-9 and 305-7."""
    first, second = _LAST_NUMBER.fullmatch(typed), _LAST_NUMBER.fullmatch(code)
    if not first or not second or first["parent"] != second["parent"] or len(first["number"]) > 3:
        return None
    return abs(int(first["number"]) - int(second["number"]))
