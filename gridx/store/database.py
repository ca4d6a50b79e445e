"""A store's folder, and every write to it.

Each write holds a file lock and ends in a single commit, so a killed process leaves it done or not done.
"""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

import lancedb
import pyarrow as pa
from filelock import FileLock

from gridx.errors import GridxError
from gridx.models.embedding import Vectors
from gridx.records import Answer, Claim, ContentIndex, EncoderIdentity, Labels, Paragraph
from gridx.spreadsheets.atomic import replacing
from gridx.store import migrations, rows, schema, upkeep
from gridx.store.records import INDEXED, METADATA, Manifest, Report, Review, StoredCorrection
from gridx.store.sql import is_in

_MANIFEST = "gridx.json"
_LOCK = "write.lock"


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._tables: dict[str, Any] = {}

    @property
    def exists(self) -> bool:
        return (self.path / _MANIFEST).is_file()

    @property
    def manifest(self) -> Manifest:
        """Reading it brings a store of an older format up to date."""
        manifest = self._read_manifest()
        if migrations.is_due(self.path, manifest):
            with self._writing():
                migrations.migrate(self.path, self._read_manifest(), self._save)
            return self._read_manifest()
        return manifest

    def _read_manifest(self) -> Manifest:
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
        return self._open(self._frozen, name)

    def create(self, encoder: EncoderIdentity, dimension: int, indexes: str | None) -> None:
        """Make the store unless it is there. The manifest comes last, and marks it as complete."""
        if self.exists:
            return
        self.path.mkdir(parents=True, exist_ok=True)
        with self._writing():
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
        with self._writing():
            self._save(self.manifest.model_copy(update={"indexes": indexes}))

    def set_threshold(self, judge: str, threshold: float) -> None:
        with self._writing():
            manifest = self.manifest
            manifest.thresholds[judge] = threshold
            self._save(manifest)

    def put_report(
        self,
        report: Report,
        content_index: ContentIndex | None,
        paragraphs: Sequence[Paragraph],
        labels: Sequence[Labels],
        embedded: Sequence[Vectors],
        readings: Sequence[bytes | None] = (),
    ) -> None:
        """Add a generation of paragraphs, then make it current with one commit to the reports table."""
        with self._writing():
            held = self._held(report.report_id)
            if held.get("generation") == report.generation:
                return
            table, leftovers = self.table("paragraphs"), is_in("generation", [report.generation or ""])
            if table.count_rows(leftovers):
                table.delete(leftovers)
            self._append("paragraphs", rows.paragraph_rows(report, paragraphs, labels, embedded, readings))
            self._upsert_report(report, content_index, held)

    def put_failure(self, report: Report) -> None:
        """List a file that could not be read. What an earlier run stored of it is kept."""
        with self._writing():
            held = self._held(report.report_id)
            if held.get("status") != INDEXED:
                self._upsert_report(report, None, held)

    def update_reports(self, changes: Mapping[str, Mapping[str, Any]]) -> None:
        """Set attributes (name, path, company, year, sector) by report id, all in one commit."""
        if not changes:
            return
        with self._writing():
            table = self.table("reports")
            held = table.search().where(is_in("report_id", changes)).to_list()
            changed = [row | dict(changes[row["report_id"]]) for row in held]
            for row in changed:
                row["given"] = sorted({*row["given"], *changes[row["report_id"]].keys() & METADATA})
            if changed != held:
                merge = table.merge_insert("report_id").when_matched_update_all()
                merge.execute(pa.Table.from_pylist(changed, table.schema))

    def remove_reports(self, report_ids: Sequence[str]) -> None:
        """Answers and reviews stay, and apply again if a report comes back."""
        with self._writing():
            for name in ("reports", "paragraphs", "claims"):
                self.table(name).delete(is_in("report_id", report_ids))

    def add_answers(self, answers: Sequence[Answer]) -> None:
        self._log("answers", [answer.model_dump() for answer in answers])

    def add_reviews(self, reviews: Sequence[Review]) -> None:
        self._log("reviews", [review.model_dump() for review in reviews])

    def add_corrections(self, corrections: Sequence[StoredCorrection]) -> None:
        self._log("corrections", [correction.model_dump() for correction in corrections])

    def add_claims(self, report_id: str, extractor: str, claims: Mapping[str, Sequence[Claim]]) -> None:
        """Store the claims of some passages (`Paragraph.passage`). An empty list records that there are none."""
        source = {"report_id": report_id, "extractor": extractor}
        self._log("claims", [source | {"passage": p, "claims": [c.model_dump() for c in claims[p]]} for p in claims])

    def tidy(self) -> None:
        """Collect old generations, and compact and index what has grown."""
        with self._writing():
            current = self.table("reports").search().select(["generation"]).to_arrow()["generation"]
            upkeep.tidy_paragraphs(self.table("paragraphs"), current.drop_null().to_pylist())
            upkeep.compact_if_fragmented(self.table("reports"))

    def _held(self, report_id: str) -> dict[str, Any]:
        query = self.table("reports").search().where(is_in("report_id", [report_id]))
        return next(iter(query.select(["generation", "status", "given", *METADATA]).to_list()), {})

    def _upsert_report(self, report: Report, content_index: ContentIndex | None, held: dict[str, Any]) -> None:
        table = self.table("reports")
        row = rows.report_row(report, content_index)
        row = rows.with_given(row, held) if held else row
        # A failed file is forgotten once other bytes take its path.
        replaced = f"{is_in('path', [report.path])} AND NOT {is_in('status', [INDEXED])}"
        merge = table.merge_insert("report_id").when_matched_update_all().when_not_matched_insert_all()
        merge.when_not_matched_by_source_delete(replaced).execute(pa.Table.from_pylist([row], table.schema))
        upkeep.compact_if_fragmented(table)

    def _log(self, name: str, entries: list[dict[str, Any]]) -> None:
        if not entries:
            return
        with self._writing():
            start = time.time_ns()
            self._append(name, [entry | {"sequence": start + number} for number, entry in enumerate(entries)])
            upkeep.compact_if_fragmented(self.table(name))

    def _append(self, name: str, entries: list[dict[str, Any]]) -> None:
        if entries:
            self.table(name).add(pa.Table.from_pylist(entries, self.table(name).schema))

    def _save(self, manifest: Manifest) -> None:
        with replacing(self.path / _MANIFEST) as temporary:
            temporary.write_text(manifest.model_dump_json(indent=2), encoding="utf-8")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except (OSError, RuntimeError) as error:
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
        return lancedb.connect(self.path.resolve(), read_consistency_interval=timedelta(0), storage_options=options)

    @cached_property
    def _frozen(self) -> Any:
        return lancedb.connect(self.path.resolve())


def _first_clause(error: Exception) -> str:
    """Lance ends its messages with the place in its own source."""
    return str(error).partition(", /")[0]
