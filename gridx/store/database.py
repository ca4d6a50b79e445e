"""A store's folder, and every write to it.

Each write holds a file lock and ends in a single commit, so a killed process leaves it done or not done.
"""

import errno
import os
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

import pyarrow as pa
from filelock import FileLock

from gridx.errors import GridxError
from gridx.judging.rules import Rules
from gridx.models.embedding import Vectors
from gridx.records import Answer, Claim, ContentIndex, EncoderIdentity, Labels, Paragraph
from gridx.spreadsheets.atomic import replacing
from gridx.store import migrations, rows, schema, upkeep
from gridx.store.lance import connect
from gridx.store.records import INDEXED, METADATA, Manifest, Report, Review, StoredCorrection
from gridx.store.rows import Row
from gridx.store.sql import is_in

_MANIFEST = "gridx.json"
_LOCK = "write.lock"


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._tables: dict[str, Any] = {}
        self._frozen_tables: dict[str, tuple[int, Any]] = {}
        self._listed: tuple[Any, dict[str, Report]] = (None, {})

    @property
    def exists(self) -> bool:
        return (self.path / _MANIFEST).is_file()

    @property
    def manifest(self) -> Manifest:
        """Reading it brings a store of an older format up to date."""
        manifest = self.stored_manifest()
        if migrations.is_due(self.path, manifest):
            try:
                with self.writing():
                    migrations.migrate(self.path, self.stored_manifest(), self._save)
            except GridxError as error:
                raise GridxError(
                    f"{error} An older store must be upgraded before it is read; a copy will do."
                ) from error
            return self.stored_manifest()
        return manifest

    def stored_manifest(self) -> Manifest:
        """As it lies on disk, in whichever format."""
        if not self.exists:
            raise GridxError(f"{self.path}: no gridx store is there. Check --store, or make one with `gridx index`.")
        file = self.path / _MANIFEST
        try:
            manifest = Manifest.model_validate_json(file.read_bytes())
        except ValueError as error:
            raise GridxError(f"{file}: damaged, or from a newer gridx. Restore it, or upgrade gridx.") from error
        if manifest.format > schema.FORMAT:
            raise GridxError(f"{self.path}: a newer gridx wrote this store (format {manifest.format}). Upgrade gridx.")
        return manifest

    def table(self, name: str) -> Any:
        """A handle that sees every commit."""
        if name not in self._tables:
            self._tables[name] = self._open(self._live, name)
        return self._tables[name]

    def frozen_table(self, name: str) -> Any:
        """A handle that keeps seeing the table as it is now."""
        version, frozen = self._frozen_tables.get(name, (None, None))
        if version is None or version != self.table(name).version:
            frozen = self._open(self._frozen, name)
            self._frozen_tables[name] = frozen.version, frozen
        return frozen

    def reports_in(self, frozen: Any) -> dict[str, Report]:
        """By id, in the order of their names. They are read once for each version, so must not be changed."""
        table, reports = self._listed
        if table is not frozen:
            listed = sorted(map(rows.report_from, _report_rows(frozen)), key=lambda r: (r.report, r.report_id))
            self._listed = frozen, (reports := {report.report_id: report for report in listed})
        return reports

    def create(self, encoder: EncoderIdentity, dimension: int, indexes: str | None) -> None:
        """Make the store unless it is there. The manifest comes last, and marks it as complete."""
        if self.exists:
            return
        self.path.mkdir(parents=True, exist_ok=True)
        with self.writing():
            if self.exists:
                return
            for name, columns in schema.tables(dimension).items():
                self._live.create_table(name, schema=columns, exist_ok=True)
            upkeep.create_text_index(self.table("paragraphs"))
            self._save(Manifest(format=schema.FORMAT, encoder=encoder, dimension=dimension, indexes=indexes))

    def require_encoder(self, encoder: EncoderIdentity) -> None:
        if self.exists and (held := self.manifest.encoder) != encoder:
            raise GridxError(
                f"{self.path} holds vectors of {held.name} ({held.revision[:8]}), which cannot mix with those of "
                f"{encoder.name} ({encoder.revision[:8]}). Use another --store, or indexes built for its encoder."
            )

    def set_indexes(self, indexes: str) -> None:
        with self.writing():
            self._save(self.manifest.model_copy(update={"indexes": indexes}))

    def update_rules(self, change: Callable[[Rules], Rules]) -> Rules:
        with self.writing():
            manifest = self.manifest
            rules = change(manifest.rules)
            changes = {"thresholds": dict(rules.thresholds), "calibrations": dict(rules.calibrations)}
            if (changed := manifest.model_copy(update=changes)) != manifest:
                self._save(changed)
            return rules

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
        """Store the claims of some passages (`Paragraph.passage`). An empty list records that there are none."""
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

    def _save(self, manifest: Manifest) -> None:
        with replacing(self.path / _MANIFEST) as temporary:
            temporary.write_text(manifest.model_dump_json(indent=2), encoding="utf-8")

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the write lock, which may be held already, so that what was just read stays true."""
        try:
            with self._lock:
                yield
        except (OSError, RuntimeError) as error:
            if _lacks_hard_links(self.path):
                raise GridxError(
                    f"{self.path}: this disk has no hard links, which LanceDB needs to write. exFAT and FAT drives and "
                    "some shared folders lack them. Keep the store on another disk; the PDFs can stay here."
                ) from error
            raise GridxError(
                f"{self.path}: could not write to the store ({_first_clause(error)}). What was stored before is "
                "safe. Check free space and permissions, then run the command again."
            ) from error

    def _open(self, connection: Any, name: str) -> Any:
        try:
            return connection.open_table(name)
        except (ValueError, RuntimeError, OSError) as error:
            raise GridxError(
                f"{self.path}: the {name} table is missing or damaged ({_first_clause(error)}). "
                "Restore it from a backup, or index into a new store."
            ) from error

    @cached_property
    def _lock(self) -> FileLock:
        return FileLock(self.path / _LOCK)

    @cached_property
    def _live(self) -> Any:
        options = schema.STORAGE_OPTIONS
        return connect(self.path.resolve(), read_consistency_interval=timedelta(0), storage_options=options)

    @cached_property
    def _frozen(self) -> Any:
        return connect(self.path.resolve())


def _report_rows(table: Any, condition: str = "true") -> list[Row]:
    columns = [name for name in schema.REPORTS.names if name != "content_index"]
    return table.search().where(condition).select(columns).to_list()


def _lacks_hard_links(folder: Path) -> bool:
    with suppress(OSError), tempfile.TemporaryDirectory(dir=folder) as name:
        Path(name, "file").touch()
        try:
            os.link(Path(name, "file"), Path(name, "link"))
        except OSError as error:
            return error.errno not in (errno.ENOSPC, errno.EDQUOT)
    return False


def _first_clause(error: Exception) -> str:
    """Lance ends its messages with the place in its own source."""
    return str(error).partition(", /")[0]
