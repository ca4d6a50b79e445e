"""Stored reports' figures, under people's corrections and beside what later reports print."""

import logging
from collections.abc import Iterable, Sequence
from itertools import pairwise

from gridx.errors import UsageError
from gridx.figures.corrections import corrected
from gridx.figures.extraction import Reading
from gridx.figures.indicators import Indicator, Indicators, load_indicators
from gridx.figures.records import Figure
from gridx.records import Paragraph
from gridx.store.records import Report, display_names
from gridx.store.snapshot import Snapshot

# Less than this is rounding.
_RESTATED_BY = 0.005

log = logging.getLogger(__name__)


class Peers:
    """Reads each report's figures once, however often they are asked for."""

    def __init__(self, snapshot: Snapshot, names: Iterable[str] = ()) -> None:
        self._snapshot, self._known = snapshot, load_indicators(snapshot.path)
        self.indicators = _asked(names, self._known)
        self._reports = sorted(snapshot.reports(), key=lambda it: it.year or 0)
        self._names = display_names(self._reports)
        self._read: dict[str, dict[str, list[Figure]]] = {}

    def figures(
        self, report: Report, all_years: bool = False, paragraphs: Sequence[Paragraph] | None = None
    ) -> list[Figure]:
        """One for each indicator, and with `all_years` its earlier periods after it."""
        series = self._series(report, paragraphs)
        rows = [it for periods in series.values() for it in periods[: None if all_years else 1]]
        for other in (it for it in self._reports if _is_later(it, report)):
            printed = {
                (it.indicator, it.year, it.basis): it for periods in self._series(other).values() for it in periods[1:]
            }
            for row in rows:
                if again := printed.get((row.indicator, row.year, row.basis)):
                    is_restated = _differs(row, again)
                    row.restated, row.restated_in = (again.value, again.report) if is_restated else (None, None)
        return rows

    def _series(self, report: Report, paragraphs: Sequence[Paragraph] | None = None) -> dict[str, list[Figure]]:
        if report.report_id not in self._read:
            reading = Reading(self._snapshot.parsed(report) if paragraphs is None else paragraphs, self._known)
            corrections = self._snapshot.corrections(report)
            self._read[report.report_id] = {
                it.name: self._placed(corrected(reading, it, corrections), report) for it in self.indicators
            }
        return self._read[report.report_id]

    def _placed(self, periods: list[Figure], report: Report) -> list[Figure]:
        for later, before in pairwise(periods):
            if later.value is not None and before.year == (later.year or 0) - 1 and later.basis == before.basis:
                later.previous = before.value
        for it in periods:
            it.report, it.report_id, it.company = self._names[report.report_id], report.report_id, report.company
        latest = periods[0]
        is_missing = latest.reason == "not found" and latest.origin == "gridx"
        if is_missing and (page := self._unread_page(report, latest.gri)):
            latest.reason, latest.pdf_page = "on an unreadable page", page
        return periods

    def _unread_page(self, report: Report, code: str | None) -> int | None:
        """A page with no text that the content index cites for the code, in any edition."""
        if not (code and report.unreadable_pages and (index := self._snapshot.content_index(report))):
            return None
        catalog = self._snapshot.catalog
        for entry in index.entries:
            cited = {it.id for it in catalog.resolve(entry.code, entry.edition, report.editions, title=entry.title)}
            if cited & catalog.equivalents(code) and (unread := set(entry.pdf_pages) & set(report.unreadable_pages)):
                return min(unread)
        return None


def warn_of_missing_cells(reports: Sequence[Report]) -> None:
    if old := [it.report for it in reports if it.lacks_table_cells]:
        listed = ", ".join(old[:3]) + (f" and {len(old) - 3} more" if len(old) > 3 else "")
        log.warning(
            "Indexed before tables had cells, so their figures are less sure: %s. Run `gridx index` on them again.",
            listed,
        )


def _asked(names: Iterable[str], known: Indicators) -> list[Indicator]:
    typed = [part.strip() for name in names for part in name.split(",") if part.strip()]
    if unknown := [name for name in typed if name not in known]:
        raise UsageError(f"{unknown[0]!r} is no indicator. Choose from {', '.join(known)}.")
    return [known[name] for name in dict.fromkeys(typed or known)]


def _is_later(other: Report, report: Report) -> bool:
    is_same = report.company and report.company.casefold() == (other.company or "").casefold()
    return bool(is_same and report.year and (other.year or 0) > report.year)


def _differs(first: Figure, again: Figure) -> bool:
    if first.value is None or again.value is None:
        return False
    return abs(first.value - again.value) > max(_RESTATED_BY * first.value, first.rounding, again.rounding)
