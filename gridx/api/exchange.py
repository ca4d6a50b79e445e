"""The part of `Store` that exchanges files with people and other programs."""

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gridx.analysis.export import TABLES, Table, TableName
from gridx.analysis.metadata import checked_metadata, name_for, read_metadata
from gridx.analysis.review import ReviewSummary
from gridx.api.arguments import several
from gridx.api.base import StoreBase
from gridx.errors import GridxError, UsageError
from gridx.spreadsheets.writer import write_rows
from gridx.store.records import Report

if TYPE_CHECKING:
    import pandas
    import pyarrow

log = logging.getLogger(__name__)


class Exchanging(StoreBase):
    def rows(self, table: TableName = "annotations", **filters: Any) -> Iterator[dict[str, Any]]:
        """Stream one of the store's tables, under the filters that `search` takes.

        "annotations" has a row for each annotation, "training" for each paragraph, and "claims" for each claim
        that `extract_claims` has stored.
        """
        snapshot, wanted = self._reading(**filters)
        return _table(table).rows(snapshot, wanted, self._scorer.catalog)

    def export(self, path: str | Path, table: TableName = "annotations", **filters: Any) -> int:
        """Write `rows` to a .csv, .xlsx, .jsonl or .parquet file, and return how many there were."""
        return write_rows(self.rows(table, **filters), Path(path), _table(table).columns)

    def to_arrow(self, table: TableName = "annotations", **filters: Any) -> "pyarrow.Table":
        """`rows` as an Arrow table, whose column types do not depend on the data."""
        from gridx.spreadsheets.arrow import to_table

        return to_table(self.rows(table, **filters), _table(table).columns)

    def to_pandas(self, table: TableName = "annotations", **filters: Any) -> "pandas.DataFrame":
        """`rows` as a data frame, in which whole numbers stay whole beside missing ones. Needs pandas."""
        import pandas
        import pyarrow

        return self.to_arrow(table, **filters).to_pandas(types_mapper={pyarrow.int64(): pandas.Int64Dtype()}.get)

    def export_review(
        self, path: str | Path, *, unlabelled: bool = False, figures: bool = False, **filters: Any
    ) -> int:
        """Write the labels, or the `figures`, to a new .xlsx or .csv sheet for a person to judge. Return its row count.

        With `unlabelled`, paragraphs that have no label get a row too, so that labels can be added to them.
        """
        from gridx.analysis.review.sheet import write_figure_sheet, write_label_sheet

        snapshot, wanted = self._reading(**filters)
        if figures:
            return write_figure_sheet(snapshot, wanted, Path(path))
        return write_label_sheet(snapshot, wanted, self._scorer.catalog, Path(path), unlabelled)

    def import_review(self, path: str | Path, *, reviewer: str | None = None) -> ReviewSummary:
        """Store the verdicts in a review sheet: all of them, or none if a row is bad. They outrank the judge's.

        `reviewer` is who gave those whose row names nobody; by default, whoever is logged in.
        """
        from gridx.analysis.review.importing import import_sheet

        return import_sheet(Path(path), self._db, self._scorer, reviewer)

    def reviews(self, *, unplaced: bool = False) -> list[dict[str, Any]]:
        """People's verdicts; with `unplaced`, only those whose quote the report no longer holds."""
        from gridx.analysis.review.listing import given_verdicts

        verdicts = given_verdicts(self._snapshot(), self._scorer.catalog)
        return [verdict for verdict in verdicts if not (unplaced and verdict["placed"])]

    def withdraw_review(self, ids: str | Iterable[str], *, reviewer: str | None = None) -> list[dict[str, Any]]:
        """Take back verdicts, by the `id` that `reviews` gives each, and return them."""
        from gridx.analysis.review.listing import withdraw

        return withdraw(several(ids), self._db, self._scorer.catalog, reviewer)

    def set_metadata(self, report: str | Iterable[str], **values: str | int | None) -> list[Report]:
        """Set the `company`, `year` or `sector` of one or more reports, and return them. None clears a value."""
        snapshot, changes = self._snapshot(), checked_metadata(values)
        return self._update({snapshot.one(str(name)).report_id: changes for name in several(report)})

    def import_metadata(self, path: str | Path) -> list[Report]:
        """Set metadata from a CSV or XLSX table with a report column, and return the reports that it names."""
        reports, table = self._snapshot().all_reports(), read_metadata(Path(path))
        names = {r.report_id: name_for(table, r.unique_name) or name_for(table, r.path) for r in reports}
        if not any(names.values()):
            raise GridxError(f"{path} names none of the reports in {self.path}. `gridx reports` lists their names.")
        if unused := [name for name in table if name not in names.values()]:
            log.warning("%s: the store has no report for %s.", path, ", ".join(unused))
        return self._update({report_id: table[name] for report_id, name in names.items() if name})

    def highlight(self, report: str, out: str | Path, *, pdf: str | Path | None = None, **filters: Any) -> int:
        """Write a copy of a report with what discloses highlighted, and return how many paragraphs that is.

        `role` chooses other labels. `pdf` is where the report's file is now, if it has moved since it was indexed.
        """
        from gridx.analysis.highlight import write_highlighted

        snapshot, wanted, moved_to = self._snapshot(), self._filter(**filters), Path(pdf) if pdf else None
        return write_highlighted(snapshot, snapshot.report(report), wanted, self._scorer.catalog, Path(out), moved_to)

    def _update(self, changes: dict[str, Any]) -> list[Report]:
        self._db.update_reports(changes)
        return [report for report in self._snapshot().all_reports() if report.report_id in changes]


def _table(name: TableName) -> Table:
    if name not in TABLES:
        raise UsageError(f"{name!r} is no table. Choose from {', '.join(TABLES)}.")
    return TABLES[name]
