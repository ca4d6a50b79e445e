"""Every write to a store's tables.

Each write holds a file lock and ends in a single commit, so a killed process leaves it done or not done.
"""

import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import pyarrow as pa

from gridx.errors import GridxError
from gridx.models.embedding import Vectors
from gridx.records import Answer, Claim, ContentIndex, Labels, Paragraph
from gridx.store import rows, schema, upkeep
from gridx.store.folder import Folder
from gridx.store.records import INDEXED, METADATA, Report, Review, StoredCorrection
from gridx.store.rows import Row
from gridx.store.sql import is_in


class Database(Folder):
    _listed: tuple[Any, dict[str, Report]] = (None, {})

    def reports_in(self, frozen: Any) -> dict[str, Report]:
        """By id, in the order of their names. They are read once for each version, so must not be changed."""
        table, reports = self._listed
        if table is not frozen:
            listed = sorted(map(rows.report_from, _report_rows(frozen)), key=lambda r: (r.report, r.report_id))
            self._listed = frozen, (reports := {report.report_id: report for report in listed})
        return reports

    def held(self, report_id: str) -> Report | None:
        """The report as it is stored at this moment."""
        return next(map(rows.report_from, _report_rows(self.table("reports"), is_in("report_id", [report_id]))), None)

    def put_report(
        self,
        report: Report,
        content_index: ContentIndex | None,
        paragraphs: Sequence[Paragraph],
        labels: Sequence[Labels],
        embedded: Sequence[Vectors],
        readings: Sequence[bytes | None] = (),
        supersedes: Sequence[str] = (),
    ) -> None:
        """Add a generation of paragraphs, then make it current with one commit to the reports table.

        The same commit drops the reports that it `supersedes`. What a person has set on either is kept.
        """
        with self.writing():
            nearby = self._rows_beside(report, supersedes)
            if not any(row["generation"] == report.generation for row in nearby):
                self._delete_leftovers(report.generation or "")
                self._append("paragraphs", rows.paragraph_rows(report, paragraphs, labels, embedded, readings))
            self._commit_report(rows.report_row(report, content_index), nearby)

    def put_failure(self, report: Report) -> None:
        """List a file that could not be read. What an earlier run stored of it is kept."""
        with self.writing():
            nearby = self._rows_beside(report, [])
            if not any(row["status"] == INDEXED for row in nearby):
                self._commit_report(rows.report_row(report, None), nearby)

    def supersede(self, report: Report, old_ids: Sequence[str]) -> None:
        """Drop reports in favour of one that is stored already, which takes the metadata that it lacks from them."""
        with self.writing():
            [row] = self.table("reports").search().where(is_in("report_id", [report.report_id])).to_list()
            self._commit_report(row, self._rows_beside(report, old_ids))

    def update_reports(self, changes: Mapping[str, Mapping[str, Any]]) -> None:
        """Set attributes (name, path, company, year, sector) by report id, all in one commit."""
        if not changes:
            return
        with self.writing():
            table = self.table("reports")
            held = table.search().where(is_in("report_id", changes)).to_list()
            changed = [row | dict(changes[row["report_id"]]) for row in held]
            for row in changed:
                row["given"] = sorted({*row["given"], *changes[row["report_id"]].keys() & METADATA})
            if changed != held:
                merge = table.merge_insert("report_id").when_matched_update_all()
                merge.execute(pa.Table.from_pylist(changed, table.schema))

    def remove_reports(self, report_ids: Sequence[str]) -> None:
        """Answers, reviews and corrections stay, and apply again if a report comes back."""
        with self.writing():
            for name in ("reports", "paragraphs", "claims"):
                self.table(name).delete(is_in("report_id", report_ids))

    def add_answers(self, answers: Sequence[Answer]) -> None:
        self._log("answers", [answer.model_dump() for answer in answers])

    def add_decisions(self, decisions: Sequence[Review | StoredCorrection]) -> None:
        with self.writing():
            report_ids = {decision.report_id for decision in decisions}
            if len(_report_rows(self.table("reports"), is_in("report_id", report_ids))) < len(report_ids):
                raise GridxError(f"{self.path}: a report was removed or replaced meanwhile. Run the command again.")
            for name, kind in (("reviews", Review), ("corrections", StoredCorrection)):
                self._log(name, [decision.model_dump() for decision in decisions if isinstance(decision, kind)])

    def add_claims(self, report_id: str, extractor: str, claims: Mapping[str, Sequence[Claim]]) -> None:
        """Store the claims of some paragraphs, by `Paragraph.passage`. An empty list says that there are none."""
        source = {"report_id": report_id, "extractor": extractor}
        entries = [source | {"passage": p, "claims": [c.model_dump() for c in claims[p]]} for p in claims]
        with self.writing():
            if self.held(report_id):
                self._log("claims", entries)

    def copy_log(self, name: str, old_id: str, new_id: str, changed: Callable[[Row], Row]) -> None:
        """Give one report the entries of another that it lacks, each at its own place in the order."""
        with self.writing():
            logged = self.table(name).search().where(is_in("report_id", [old_id, new_id])).to_list()
            copied = {row["sequence"] for row in logged if row["report_id"] == new_id}
            self._append(name, [changed(r) | {"report_id": new_id} for r in logged if r["sequence"] not in copied])

    def tidy(self) -> None:
        """Collect old generations, and compact and index what has grown."""
        with self.writing():
            current = self.table("reports").search().select(["generation"]).to_arrow()["generation"]
            upkeep.tidy_paragraphs(self.table("paragraphs"), self.path, current.drop_null().to_pylist())
            upkeep.compact_if_fragmented(self.table("reports"), self.path)

    def _delete_leftovers(self, generation: str) -> None:
        """Rows of a killed run, or of an earlier time that had the same settings."""
        table, current = self.table("paragraphs"), self.table("reports").search().select(["paragraphs"]).to_arrow()
        # Looking for them reads the whole table, and while new reports are added there are no stale rows at all.
        has_stale_rows = table.count_rows() > sum(current["paragraphs"].to_pylist())
        if has_stale_rows and table.count_rows(leftovers := is_in("generation", [generation])):
            table.delete(leftovers)

    def _rows_beside(self, report: Report, superseded: Sequence[str]) -> list[Row]:
        """The rows that a report's row replaces. A failed file is forgotten once other bytes take its path."""
        failed = f"{is_in('path', [report.path])} AND NOT {is_in('status', [INDEXED])}"
        named = is_in("report_id", [report.report_id, *superseded])
        return _report_rows(self.table("reports"), f"{named} OR ({failed})")

    def _commit_report(self, row: Row, replaced: list[Row]) -> None:
        table = self.table("reports")
        merge = table.merge_insert("report_id").when_matched_update_all().when_not_matched_insert_all()
        if others := [old["report_id"] for old in replaced if old["report_id"] != row["report_id"]]:
            merge = merge.when_not_matched_by_source_delete(is_in("report_id", others))
        merge.execute(pa.Table.from_pylist([rows.in_place_of(row, replaced)], table.schema))
        upkeep.compact_if_fragmented(table, self.path)

    def _log(self, name: str, entries: list[Row]) -> None:
        if not entries:
            return
        with self.writing():
            start = time.time_ns()
            self._append(name, [entry | {"sequence": start + number} for number, entry in enumerate(entries)])
            upkeep.compact_if_fragmented(self.table(name), self.path)

    def _append(self, name: str, entries: list[Row]) -> None:
        if entries:
            self.table(name).add(pa.Table.from_pylist(entries, self.table(name).schema))


def _report_rows(table: Any, condition: str = "true") -> list[Row]:
    columns = [name for name in schema.REPORTS.names if name != "content_index"]
    return table.search().where(condition).select(columns).to_list()
