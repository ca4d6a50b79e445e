"""Puts people's corrections over the figures that gridx read."""

import math
from collections.abc import Iterable

from gridx.figures.extraction import Reading, figure
from gridx.figures.indicators import Indicator
from gridx.figures.matching import Match, in_unit
from gridx.figures.records import Correction, Figure
from gridx.figures.selection import Choice


def corrected(reading: Reading, indicator: Indicator, corrections: Iterable[Correction]) -> list[Figure]:
    """The indicator's figures, latest first, under the corrections, which come oldest first."""
    read = reading.figures(indicator)
    latest = read[0].year or reading.year
    by_year = {it.year or latest: it for it in read}
    for correction in corrections:
        if correction.indicator == indicator.name:
            year = correction.year or latest
            decided = _decided(by_year.get(year), correction, reading, indicator, year)
            confidence = None if decided.value is None else 1.0
            person = {"year": year, "origin": "person", "note": correction.note, "confidence": confidence}
            by_year[year] = decided.model_copy(update=person)
    return [by_year[year] for year in sorted(by_year, key=lambda it: -(it or 0))]


def _decided(
    read: Figure | None, correction: Correction, reading: Reading, indicator: Indicator, year: int | None
) -> Figure:
    if correction.verdict == "rejected":
        return figure(indicator, Choice(None, None, "rejected"), year)
    value, page = correction.value, correction.pdf_page
    is_confirmed = read and read.value is not None and page in (None, read.pdf_page)
    if read and is_confirmed and (math.isclose(value, read.value or 0) if value is not None else page is None):
        return read
    if found := _pinned(correction, reading, indicator, year):
        return figure(indicator, Choice(found, None, None), year).model_copy(
            update={"value": found.value if value is None else value}
        )
    printed_page = next((it.printed_page for it in reading.paragraphs if it.pdf_page == page), None)
    typed = {"value": value, "quote": correction.quote, "pdf_page": page, "printed_page": printed_page}
    return figure(indicator, Choice(None, None, "not found" if value is None else None), year).model_copy(update=typed)


def _pinned(correction: Correction, reading: Reading, indicator: Indicator, year: int | None) -> Match | None:
    """The number on the person's page, and in their quote, that is their value or else fits the indicator best."""
    quote = _letters(correction.quote or "")
    there = [
        it
        for it in reading.mentions_on(correction.pdf_page)
        if it.year in (None, year) and (quote in _letters(it.quote) or _letters(it.quote) in quote)
    ]
    matches = reading.matches(indicator, there)
    # Under a person's quote, a number in the right unit will do even where gridx does not know its words.
    unnamed = [Match(it, value) for it in there if (value := in_unit(it, indicator)) is not None]
    if correction.value is not None:
        return next((it for it in (*matches, *unnamed) if math.isclose(it.value, correction.value)), None)
    if quote and len({it.value for it in unnamed}) == 1:
        return (matches or unnamed)[0]
    return max((it for it in matches if quote or it.score > 0), key=lambda it: it.score, default=None)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
