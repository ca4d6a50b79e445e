"""Numbers with their scale words and units, and their conversion."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from gridx.figures.tokens import Token, at
from gridx.figures.vocabulary import NUMBER

PERCENT = "percent"

_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}([.,\u00a0\u2009\u202f ])\d{3}(?!\d)")
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_WELL_FORMED = re.compile(
    r"(?P<whole>\d+|\d{1,3}(?P<mark>[.,])(?:\d{2,3}(?P=mark))*\d{3})(?:(?!(?P=mark))[.,](?P<part>\d+))?"
)
_CO2 = re.compile(r"CO ?[2₂²]", re.IGNORECASE)
_NO_DIGIT = re.compile(r"[^\d.,]")
_LEAST_SHARE_OF_A_MARK = 0.1
_POWER_OF_TEN = re.compile(r"1?(?:000)+")
# More than mankind emits in megatonnes: "Mt" then stands for metric tons.
_MOST_MEGATONNES = 3_000


class Measure(NamedTuple):
    """A unit as it is printed. `unit` is Pint's name, or None for a count."""

    unit: str | None = None
    scale: int = 1
    printed: str = ""

    @property
    def is_co2(self) -> bool:
        return bool(_CO2.search(self.printed))


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number among tokens. It takes those from `start` to `end`, its scale word and unit included."""

    start: int
    end: int
    printed: str
    value: float
    step: float
    """The worth of its last printed digit."""
    measure: Measure


def thousands_marks(texts: Iterable[str]) -> str:
    """Which of "." and "," a report groups digits with. Translated reports often use both."""
    uses = Counter(mark for text in texts for mark in _GROUPED.findall(text))
    return "".join(mark for mark in ".," if uses[mark] >= _LEAST_SHARE_OF_A_MARK * uses.total())


def read_number(printed: str, grouping: str) -> tuple[float, float] | None:
    """The value and the worth of its last digit. `grouping` has the marks that make 1.234 or 1,234 a thousand."""
    digits = _NO_DIGIT.sub("", printed)
    if re.fullmatch(r"\d+[.,]\d+", digits):
        ambiguous = _AMBIGUOUS.fullmatch(printed)
        whole, part = re.split("[.,]", digits)
        if ambiguous and ambiguous[1] in grouping:
            whole, part = whole + part, ""
    elif found := _WELL_FORMED.fullmatch(digits):
        whole, part = re.sub("[.,]", "", found["whole"]), found["part"] or ""
    else:
        return None
    return float(f"{whole}.{part}"), 10.0 ** -len(part)


def quantities_in(tokens: list[Token], text: str, grouping: str) -> list[Quantity]:
    found: list[Quantity] = []
    for start, token in enumerate(tokens):
        if token.kind not in ("number", "year") or (found and start < found[-1].end):
            continue
        end, measure = _measure_from(tokens, start + 1, text)
        if token.kind == "year" and not _is_amount(tokens, start, measure):
            continue
        if at(tokens, start - 1).unit == "money":
            measure = measure._replace(unit="money")
        word = token.named(NUMBER)
        number = (float(word), 1.0) if word else read_number(token.text, grouping)
        if number:
            found.append(Quantity(start, end, token.text, *number, measure))
    return found


def measures_in(tokens: list[Token], text: str) -> list[Measure]:
    """The units that a label or header names, each with its scale: "in '000 t", "m3 (millions)"."""
    divided = (
        end
        for end, it in enumerate(tokens)
        if it.has("per") and any(word.unit for word in tokens[max(end - 2, 0) : end])
    )
    tokens = tokens[: next(divided, None)]
    starts = [position for position, it in enumerate(tokens) if it.unit and not at(tokens, position - 1).has("per")]
    scales = [it for position, it in enumerate(tokens) if _scale_of(it) and not at(tokens, position - 1).has("per")]
    scale = scales[0] if scales and len({tokens[it].unit for it in starts}) <= 1 else None
    if not starts:
        return [Measure(None, _scale_of(scale), scale.text)] if scale and len(scale.text) > 1 else []
    measures = []
    for start in starts:
        own = scale or next((it for it in tokens[max(start - 2, 0) : start] if it in scales), None)
        printed = _measure_from(tokens, start, text)[1].printed
        measures.append(
            Measure(tokens[start].unit, _scale_of(own) if own else 1, f"{own.text} {printed}" if own else printed)
        )
    return measures


def converted(value: float, measure: Measure, unit: str | None) -> float | None:
    """In another unit, or None if that measures something else."""
    own = "tonne" if measure.unit == "megatonne" and value > _MOST_MEGATONNES else measure.unit
    factor = _factor(own, unit)
    return None if factor is None else float(f"{value * measure.scale * factor:.12g}")


@cache
def _factor(source: str | None, target: str | None) -> float | None:
    if source == target:
        return 1.0
    if source is None or target is None:
        return None
    one = _registry().Quantity(1, source)
    return float(one.to(target).magnitude) if one.is_compatible_with(target) else None


@cache
def _registry() -> Any:
    import pint

    registry: Any = pint.UnitRegistry()
    for own in ("money", "workday"):
        registry.define(f"{own} = [{own}]")
    return registry


def _measure_from(tokens: list[Token], start: int, text: str) -> tuple[int, Measure]:
    """The scale word and unit that start at a position, as in "million of tonnes CO2e", and where they end."""
    scale = None if at(tokens, start).unit else at(tokens, start).scale
    end = unit_at = start + bool(scale)
    if (scale and at(tokens, end).has("by", "filler")) or at(tokens, end).text in (".", "(", "+"):
        unit_at += 1
    # "20 training hours", "1,200 CO2e tonnes"
    while (it := at(tokens, unit_at)).has("ghg", "training", "average", "total") and not it.unit and unit_at < end + 3:
        unit_at += 1
    if unit := at(tokens, unit_at).unit:
        end = unit_at + 1
        gas_at = end + at(tokens, end).has("filler")
        if _CO2.match(at(tokens, gas_at).text):
            end = gas_at + 1
    printed = text[tokens[start].start : tokens[end - 1].end].lstrip("(+ ") if end > start else ""
    return end, Measure(unit, scale or 1, printed)


def _is_amount(tokens: list[Token], position: int, measure: Measure) -> bool:
    """Whether what looks like a year is a number, as in "has 2040 employees" or "emitted 1998 t"."""
    before, after = at(tokens, position - 1), at(tokens, position + 1)
    if not tokens[position].text.isdecimal():
        return False
    if after.unit:
        return (
            measure.unit not in (PERCENT, "money") and not before.has("period", "month") and before.text.lower() != "in"
        )
    return after.has("employees", "people") and before.has("has", "rounded")


def _scale_of(token: Token) -> int:
    digits = re.sub(r"\D", "", token.text)
    if token.kind == "number" and _POWER_OF_TEN.fullmatch(digits):
        return 10 ** digits.count("0")
    return 0 if token.unit else token.scale or 0
