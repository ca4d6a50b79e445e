"""Finds a snapshot's paragraphs by vector and by words, and turns a ranking into hits."""

import math
import os
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa

from gridx.labelling.encoded import Encoded
from gridx.models.embedding import Vectors
from gridx.records import Paragraph
from gridx.store import rows
from gridx.store.lance import MatchQuery
from gridx.store.records import Filter, Hit
from gridx.store.snapshot import Snapshot
from gridx.store.upkeep import VECTOR_INDEX_ROWS

Ranking = dict[int, float]
"""Scores by row id."""
Ranked = Iterator[tuple[int, float]]
"""Row ids with their scores, best first."""

_PROBES = 64
# Up to this share of the store, a filter's rows are all compared. Those of one label gather in a few of the index's
# partitions, which may lie far from the query.
_SCANNED_SHARE = 1 / 6
_MIN_DEPTH = 30
_DEPTH_GROWTH = 4


class Search:
    """Queries over the rows that one filter lets through."""

    def __init__(self, snapshot: Snapshot, wanted: Filter) -> None:
        self._snapshot, self._wanted = snapshot, wanted
        self._table = snapshot.table
        self._condition, self.size = snapshot.condition(wanted)
        self._is_scanned = self.size <= max(VECTOR_INDEX_ROWS, _SCANNED_SHARE * snapshot.rows)
        self._fetched: dict[int, str] = {}

    def by_vector(self, vector: Vectors, depth: int) -> Ranking:
        """The nearest rows, with their cosines."""
        if not self._is_scanned:
            return self._cosines(self._best(self._near(vector), ["_distance", "vector"], depth), vector)
        row_ids, vectors = self._snapshot.frozen.vectors(self._condition)
        # Not `@`: BLAS's threads spin after it, and slow the rest of the search.
        cosines = np.einsum("ij,j", vectors, vector)
        near = cosines >= np.sort(cosines)[-depth:][0]
        return dict(islice(best_first(dict(zip(row_ids[near].tolist(), cosines[near].tolist(), strict=True))), depth))

    def by_both(self, words: str, embed: Callable[[], Vectors], depth: int) -> tuple[Ranking, Ranking]:
        """The best rows by BM25, found while `embed` runs, and the cosines of both those and the nearest rows."""
        # Most hits are among these, so taking their records now usually spares a read.
        columns = ["_score", "record", *([] if self._is_scanned else ["vector"])]
        matching = _threads(os.getpid()).submit(self._best, self._matching(words), columns, depth)
        vector = embed()
        nearest, matches = self.by_vector(vector, depth), matching.result()
        self._fetched.update(zip(matches["_rowid"].to_pylist(), matches["record"].to_pylist(), strict=True))
        return _scores(matches), nearest | self._cosines(matches, vector)

    def by_words(self, words: str, depth: int) -> Ranking:
        return _scores(self._best(self._matching(words), ["_score"], depth))

    def encoded(self, row_ids: list[int] | None, network: str) -> tuple[list[int], Encoded]:
        """The ids of these rows, or of all, and the models' work on them. Another network's readings are left out."""
        columns = ["words", "report_id", "readings", *rows.VECTOR_COLUMNS]
        query = self._filtered(self._table.search()) if row_ids is None else self._table.take_row_ids(row_ids)
        table = query.select([*columns, "_rowid"]).to_arrow()
        readings = self._snapshot.readings_in(table, network)
        return table["_rowid"].to_pylist(), Encoded(table["words"].to_pylist(), rows.windows_from(table), readings)

    def paragraphs(self, row_ids: Sequence[int]) -> list[Paragraph]:
        """These rows as the reader gave them."""
        return [Paragraph.model_validate_json(record) for record in self._records(row_ids)]

    def hits(self, rank: Callable[[int], Ranked], limit: int) -> list[Hit]:
        """The best rows by `rank(depth)`, looking deeper while verdicts and reviews leave too few."""
        depth = max(_MIN_DEPTH, 2 * limit)
        while self.size:
            ranked, seen, found = rank(depth), 0, list[Hit]()
            while len(found) < limit and (scores := dict(islice(ranked, limit + seen))):
                seen += len(scores)
                paragraphs = self._snapshot.complete(self._records(scores), self._wanted)
                found += [
                    Hit(**dict(paragraph), score=round(score, 4))
                    for paragraph, score in zip(paragraphs, scores.values(), strict=True)
                    if paragraph
                ]
            if len(found) >= limit or max(seen, depth) >= self.size:
                return found[:limit]
            depth *= _DEPTH_GROWTH
        return []

    def _cosines(self, found: pa.Table, vector: Vectors) -> Ranking:
        """From the stored vectors, since the index rounds its own. Those of a scan are at hand."""
        row_ids = found["_rowid"].to_numpy()
        if self._is_scanned:
            scanned, kept = self._snapshot.frozen.vectors(self._condition)
            is_found = np.isin(scanned, row_ids)
            row_ids, vectors = scanned[is_found], kept[is_found]
        else:
            vectors = rows.vectors_from(found)
        return dict(zip(row_ids.tolist(), (vectors @ vector).tolist(), strict=True))

    def _records(self, row_ids: Collection[int]) -> list[str]:
        if new := [row for row in row_ids if row not in self._fetched]:
            records = self._table.take_row_ids(new).select(["record"]).to_arrow()["record"]
            self._fetched.update(zip(new, records.to_pylist(), strict=True))
        return [self._fetched[row] for row in row_ids]

    def _near(self, vector: Vectors) -> Any:
        query = self._table.search(vector, vector_column_name="vector").distance_type("cosine")
        # A filter thins out each partition, so the nearest rows lie further afield.
        return query.nprobes(round(_PROBES * math.sqrt(self._snapshot.rows / self.size)))

    def _matching(self, words: str) -> Any:
        """BM25. A MatchQuery has no syntax, so quotes and operators are only words."""
        return self._table.search(MatchQuery(words, "words"), query_type="fts")

    def _best(self, query: Any, columns: list[str], depth: int) -> pa.Table:
        return self._filtered(query).select(columns).with_row_id(True).limit(depth).to_arrow()

    def _filtered(self, query: Any) -> Any:
        return query.where(self._condition, prefilter=True) if self._condition else query


def best_first(ranking: Ranking) -> Ranked:
    return iter(sorted(ranking.items(), key=lambda it: (-it[1], it[0])))


@cache
def _threads(_process: int) -> ThreadPoolExecutor:
    """Kept, since a new thread costs a search a millisecond. A forked process needs its own."""
    return ThreadPoolExecutor()


def _scores(matches: pa.Table) -> Ranking:
    return dict(zip(matches["_rowid"].to_pylist(), matches["_score"].to_pylist(), strict=True))
