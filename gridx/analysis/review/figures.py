"""The rows of a review sheet that confirm, correct or reject figures."""

import re
from functools import cached_property

from gridx.analysis.metadata import checked_metadata
from gridx.analysis.peers import Peers
from gridx.analysis.review.entries import Entry, decision_in, withdrawal
from gridx.errors import GridxError
from gridx.figures.indicators import Indicator, load_indicators
from gridx.spreadsheets.reader import Row
from gridx.store.records import Report, StoredCorrection
from gridx.store.snapshot import Snapshot

_PLAIN = re.compile(r"-?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?", re.IGNORECASE)
_GROUPED = re.compile(r"-?[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_EITHER = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")


class FigureRows:
    def __init__(self, snapshot: Snapshot, is_json: bool) -> None:
        self._snapshot = snapshot
        self._is_json = is_json
        self._standing = {correction.subject: correction for correction in snapshot.all_corrections()}

    def read(self, row: Row) -> list[Entry]:
        page = row.code("pdf_page")
        try:
            report = self._snapshot.report(row["report"])
            given = StoredCorrection(
                report_id=report.report_id,
                indicator=self._indicator(row).name,
                year=checked_metadata({"year": row["year"]})["year"],  # type: ignore[arg-type]
                verdict=decision_in(row),
                pdf_page=_page(page, report),
                quote=row["text"] or None,
                note=row["note"] or None,
            )
            if given.verdict == "accepted":
                given.value = self._value(row, report, given)
        except GridxError as error:
            raise row.error(str(error)) from error
        held = self._standing.get(given.subject)
        return [Entry(row, withdrawal(held) if held and given.verdict == "withdrawn" else given, held)]

    def _indicator(self, row: Row) -> Indicator:
        if (indicator := self._indicators.get(row["indicator"].casefold())) is None:
            raise GridxError(f"{row['indicator']!r} is no indicator. Choose from {', '.join(self._indicators)}.")
        if row["value"] and row["unit"].casefold() not in ("", indicator.unit.casefold()):
            raise GridxError(f"{indicator.name} is kept in {indicator.unit}, not {row['unit']}. Convert the value.")
        return indicator

    def _value(self, row: Row, report: Report, given: StoredCorrection) -> float | None:
        typed = re.sub(r"[\s'’]", "", row["value"])
        if not typed:
            if given.pdf_page is None:
                raise GridxError("it accepts nothing. Give the value, or the pdf_page to read it from.")
            return None
        if _EITHER.fullmatch(typed):
            decimal = float(typed.replace(",", "."))
            is_number = row.is_number("value") or (self._is_json and "." in typed)
            if is_number or decimal in self._known_values(report, given):
                return decimal
            raise GridxError(f"value {typed} has either thousands or decimals. Write {decimal * 1000:.0f} or {typed}0.")
        if grouped := _GROUPED.fullmatch(typed):
            typed = typed.replace(grouped[1], "")
        if not _PLAIN.fullmatch(typed):
            raise GridxError(f"value {row['value']!r} is no number. Write it without a unit, as in 18240.5.")
        return float(typed.replace(",", "."))

    def _known_values(self, report: Report, given: StoredCorrection) -> set[float | None]:
        """Those that gridx itself may have written in the cell."""
        figures = Peers(self._snapshot).figures(report, all_years=True)
        return {figure.value for figure in figures if figure.indicator == given.indicator}

    @cached_property
    def _indicators(self) -> dict[str, Indicator]:
        return dict(load_indicators(self._snapshot.path))


def _page(typed: str, report: Report) -> int | None:
    if typed and not (typed.isdecimal() and 1 <= int(typed) <= report.pages):
        raise GridxError(f"pdf_page is {typed}, but {report.report} has PDF pages 1 to {report.pages}.")
    return int(typed) if typed else None
