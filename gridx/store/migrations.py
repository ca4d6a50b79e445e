"""Brings a store of format 1 up to date, from its own rows.

The new tables are built in a folder of their own. One write of the manifest then commits them, and they are moved into
place. A process that is killed before that write leaves the old store untouched; after it, the next one moves the rest.
"""

import logging
import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import pyarrow as pa

from gridx.judging.calibration import PLAIN_THRESHOLD
from gridx.store import schema, upkeep
from gridx.store.lance import connect
from gridx.store.records import METADATA, Manifest
from gridx.store.rows import Row, record_of

_STAGING = "migration"
_BATCH_ROWS = 2_000

log = logging.getLogger(__name__)


def _annotation(old: Row) -> Row:
    return {"lines": [], "role": "discloses" if old["origin"] == "person" else None} | old


def _record(old: Row) -> str:
    return record_of(old | {"annotations": [_annotation(label) for label in old["annotations"]]})


# By table and column, the new value of a row of format 1. Other columns are copied, and are null if they are new.
_MADE: dict[str, dict[str, Callable[[Row], object]]] = {
    "reports": {"given": lambda row: [field for field in METADATA if row[field] is not None]},
    "paragraphs": {"record": _record},
    "reviews": {
        "label": lambda row: _annotation(row["label"]),
        "reviewed_at": lambda row: datetime.fromtimestamp(row["sequence"] // 10**9, UTC).isoformat(),
        "outdated": lambda row: False,
    },
}


def is_due(store: Path, manifest: Manifest) -> bool:
    return manifest.format < schema.FORMAT or (store / _STAGING).exists()


def migrate(store: Path, manifest: Manifest, save: Callable[[Manifest], None]) -> None:
    """The caller holds the write lock, and read the manifest under it."""
    staging = store / _STAGING
    if manifest.format < schema.FORMAT:
        log.info(
            "Upgrading %s from format 1 to 2 (roles, table cells and signed reviews). "
            "Earlier versions of gridx will not open it.",
            store,
        )
        shutil.rmtree(staging, ignore_errors=True)
        _build(store, staging, manifest.dimension)
        # Format 1 wrote the plain threshold on every run, though nobody had chosen it.
        chosen = {judge: value for judge, value in manifest.thresholds.items() if value != PLAIN_THRESHOLD}
        save(manifest.model_copy(update={"format": schema.FORMAT, "thresholds": chosen}))
    if staging.exists():
        for table in list(staging.glob("*.lance")):
            if (store / table.name).exists():
                shutil.rmtree(store / table.name)
            table.rename(store / table.name)
        shutil.rmtree(staging)


def _build(store: Path, staging: Path, dimension: int) -> None:
    old = connect(store.resolve())
    new = connect(staging.resolve(), storage_options=schema.STORAGE_OPTIONS)
    for name, columns in schema.tables(dimension).items():
        table = new.create_table(name, schema=columns)
        if name != "corrections":
            batches = _converted(old.open_table(name), columns, _MADE.get(name, {}))
            table.add(pa.RecordBatchReader.from_batches(columns, batches))
    paragraphs = new.open_table("paragraphs")
    upkeep.create_text_index(paragraphs)
    upkeep.create_search_indexes(paragraphs)
    # The old tables are deleted next, so the new ones must outlast a power cut.
    for path in filter(Path.is_file, staging.rglob("*")):
        with path.open("rb+") as file:
            os.fsync(file.fileno())


def _converted(table: Any, columns: pa.Schema, made: Mapping[str, Callable[[Row], object]]) -> Iterator[pa.RecordBatch]:
    for batch in table.search().to_batches(_BATCH_ROWS):
        values = dict(zip(batch.schema.names, batch.columns, strict=True))
        if made:
            rows = batch.select([name for name in values if name not in ("vector", "windows")]).to_pylist()
            values |= {name: [make(row) for row in rows] for name, make in made.items()}
        yield pa.RecordBatch.from_pydict(
            {name: values.get(name, [None] * len(batch)) for name in columns.names}, columns
        )
