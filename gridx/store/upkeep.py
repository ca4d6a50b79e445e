"""The store's own housekeeping: indexes, compaction and old generations. Callers hold the write lock."""

import math
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from lancedb.index import FTS, BTree, IvfSq, LabelList

from gridx.store.sql import is_in

# Below this an exact scan is as quick as an index.
VECTOR_INDEX_ROWS = 20_000
_MAX_FRAGMENTS = 64
# Compaction rewrites the table, so it waits until the work is in proportion to what was added.
_UNINDEXED_SHARE = 0.05
# Readers take no lock; the version that one is reading stays on disk this long.
_READER_GRACE = timedelta(hours=1)


def create_text_index(paragraphs: Any) -> None:
    paragraphs.create_index("words", config=FTS())


def compact_if_fragmented(table: Any) -> None:
    if _fragments(table) > _MAX_FRAGMENTS:
        table.optimize(cleanup_older_than=_READER_GRACE)


def tidy_paragraphs(table: Any, current_generations: Sequence[str]) -> None:
    stale = f"NOT {is_in('generation', current_generations)}"
    if table.count_rows(stale):
        table.delete(stale)
    indexes = {index.columns[0]: table.index_stats(index.name) for index in table.list_indices()}
    rows = table.count_rows()
    if indexes["words"].num_unindexed_rows > _UNINDEXED_SHARE * rows or _fragments(table) > _MAX_FRAGMENTS:
        table.optimize(cleanup_older_than=_READER_GRACE)
    create_search_indexes(table)


def create_search_indexes(table: Any) -> None:
    if (rows := table.count_rows()) >= VECTOR_INDEX_ROWS:
        wanted = {
            "generation": BTree(),
            "passage": BTree(),
            "gri_ids": LabelList(),
            "sdg_codes": LabelList(),
            "vector": IvfSq(distance_type="cosine", num_partitions=round(math.sqrt(rows))),
        }
        for column in wanted.keys() - {index.columns[0] for index in table.list_indices()}:
            table.create_index(column, config=wanted[column])


def _fragments(table: Any) -> int:
    return int(table.stats()["fragment_stats"]["num_fragments"])
