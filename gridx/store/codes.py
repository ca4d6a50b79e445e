"""The one place that decides what a GRI code, as a person typed it, means in a store."""

import logging
from collections.abc import Sequence

from gridx.store.records import Filter
from gridx.store.snapshot import Snapshot
from gridx.taxonomy.catalog import Catalog
from gridx.taxonomy.editions import REUSED_NUMBERS, Editions
from gridx.taxonomy.entries import Disclosure

log = logging.getLogger(__name__)


class TypedCodes:
    """A code means one thing for all the reports of a command.

    That is its current meaning, unless the command names a single report, whose own edition then counts. A number
    that was given to a new subject means the one that the reports use, or that of 2016 if they use both or neither.
    """

    def __init__(self, catalog: Catalog, editions: Editions, others: Sequence[Editions] = ()) -> None:
        self._catalog, self._editions, self._others = catalog, editions, others

    @classmethod
    def under(cls, wanted: Filter, snapshot: Snapshot, catalog: Catalog) -> "TypedCodes":
        used = [report.editions for report in snapshot.reports(wanted)]
        reused = {standard: {it[standard] for it in used if standard in it} for standard in REUSED_NUMBERS}
        agreed = {standard: min(editions) for standard, editions in reused.items() if editions}
        return cls(catalog, used[0] if len(wanted.report) == len(used) == 1 else agreed, [{}, *used])

    def meant(self, typed: str) -> list[Disclosure]:
        """With a notice if the code has another meaning today, or in one of the reports."""
        meant = self._catalog.find(typed, self._editions_for(typed))
        first, notice = meant[0], "%s is taken as %s (%s). For %s, write %s:%s."
        # Only the edition of its own standard changes what a code means.
        standard = first.standard
        distinct = {editions.get(standard): editions for editions in self._others}
        others = (it for editions in distinct.values() for it in self._catalog.find(typed, editions))
        if len(meant) == 1 and (other := next((it for it in others if it.title != first.title), None)):
            log.info(notice, typed, first.title, first.edition, other.title, other.code, other.edition)
        elif standard in REUSED_NUMBERS and (other := next((it for it in others if it not in meant), None)):
            taken = first.standard_title, first.edition
            log.info(notice, typed, *taken, other.standard_title, other.standard, other.edition)
        return meant

    def equivalents(self, typed: str) -> set[str]:
        """The ids that have this meaning in any edition."""
        return {it.id for it in self.meant(typed)} | self._catalog.equivalents(typed, self._editions_for(typed))

    def _editions_for(self, typed: str) -> Editions:
        """A code that the report's edition lacks, such as 403-9 in that of 2016, can only be the current one."""
        return self._editions if self._catalog.find(typed, self._editions) else {}
