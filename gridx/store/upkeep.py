"""The store's own housekeeping: indexes, compaction and old generations. Callers hold the write lock."""

import math
import time
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from typing import Any

from gridx.store.lance import FTS, Bitmap, BTree, IvfSq, LabelList
from gridx.store.leases import oldest_lease
from gridx.store.sql import is_in

# Up to this many rows, comparing every vector is as quick as an index.
VECTOR_INDEX_ROWS = 20_000
_MAX_FRAGMENTS = 64
# Compaction rewrites the table, so it waits until the work is in proportion to what was added.
_UNINDEXED_SHARE = 0.05
# A replaced version stays on disk this long, for readers that could take no lease.
_READER_GRACE = timedelta(hours=1)
_CLOCK_SLACK = timedelta(seconds=30)
_FOR_EVER = timedelta(days=10_000)


def create_text_index(paragraphs: Any) -> None:
    paragraphs.create_index("words", config=FTS())


def compact(table: Any, store: Path) -> None:
    """Merge the table's files, and delete the versions that no reader can be holding."""
    # In two calls, since LanceDB reads the clock only when the merging is done.
    table.optimize(cleanup_older_than=_FOR_EVER)
    needed_from = oldest_lease(store, time.time() - _READER_GRACE.total_seconds())
    # LanceDB ages a version from when it was written, but it is in use until the next one is.
    written = [version["timestamp"].timestamp() for version in table.list_versions()]
    oldest_needed = max((moment for moment in written if moment <= needed_from), default=min(written))
    if oldest_needed > min(written):
        table.optimize(cleanup_older_than=timedelta(seconds=time.time() - oldest_needed) + _CLOCK_SLACK)


def compact_if_fragmented(table: Any, store: Path) -> None:
    if _fragments(table) > _MAX_FRAGMENTS:
        compact(table, store)


def tidy_paragraphs(table: Any, store: Path, current_generations: Sequence[str]) -> None:
    stale = f"NOT {is_in('generation', current_generations)}"
    if table.count_rows(stale):
        table.delete(stale)
    indexes = {index.columns[0]: table.index_stats(index.name) for index in table.list_indices()}
    rows = table.count_rows()
    if indexes["words"].num_unindexed_rows > _UNINDEXED_SHARE * rows or _fragments(table) > _MAX_FRAGMENTS:
        compact(table, store)
    create_search_indexes(table)


def create_search_indexes(table: Any) -> None:
    if (rows := table.count_rows()) >= VECTOR_INDEX_ROWS:
        wanted = {
            "generation": Bitmap(),
            "passage": BTree(),
            "gri_ids": LabelList(),
            "sdg_codes": LabelList(),
            "vector": IvfSq(distance_type="cosine", num_partitions=round(math.sqrt(rows))),
        }
        for column in wanted.keys() - {index.columns[0] for index in table.list_indices()}:
            table.create_index(column, config=wanted[column])


def _fragments(table: Any) -> int:
    return int(table.stats()["fragment_stats"]["num_fragments"])
