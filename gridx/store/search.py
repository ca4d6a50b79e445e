"""Finds a snapshot's paragraphs by vector and by words, and turns a ranking into hits."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Any

import pyarrow as pa
from lancedb.query import MatchQuery

from gridx.models.embedding import Vectors
from gridx.records import Paragraph
from gridx.store import rows
from gridx.store.records import Filter, Hit
from gridx.store.schema import PARAGRAPH_FIELDS
from gridx.store.snapshot import Snapshot
from gridx.store.upkeep import VECTOR_INDEX_ROWS

Ranking = dict[int, float]
"""Scores by row id."""

_PROBES = 48
# With fewer rows passing a filter, scanning them is quicker than probing the index, and exact.
_SCAN_ROWS = 2_000
_MIN_DEPTH = 30
_DEPTH_GROWTH = 4


class Search:
    """Queries over the rows that one filter lets through."""

    def __init__(self, snapshot: Snapshot, wanted: Filter) -> None:
        self._snapshot, self._wanted = snapshot, wanted
        self._table = snapshot.table
        self._condition, self.size = snapshot.condition(wanted)

    def by_vector(self, vector: Vectors, depth: int) -> Ranking:
        """The nearest rows, with their cosines."""
        return _cosines(self._best(self._near(vector), ["_distance", "vector"], depth), vector)

    def by_both(self, words: str, vector: Vectors, depth: int) -> tuple[Ranking, Ranking]:
        """The best rows by BM25, and the cosines of both those and the nearest rows."""
        with ThreadPoolExecutor(1) as thread:
            nearest = thread.submit(self.by_vector, vector, depth)
            matches = self._best(self._matching(words), ["_score", "vector"], depth)
        return _scores(matches), nearest.result() | _cosines(matches, vector)

    def by_words(self, words: str, depth: int) -> Ranking:
        return _scores(self._best(self._matching(words), ["_score"], depth))

    def passages(self, row_ids: list[int] | None) -> tuple[list[int], list[str], list[Vectors]]:
        """The ids, words and window vectors of these rows, or of all."""
        columns = ["words", *rows.VECTOR_COLUMNS]
        if row_ids is None:
            table = self._filtered(self._table.search()).select(columns).with_row_id(True).to_arrow()
        else:
            table = self._take(row_ids, columns)
        return table["_rowid"].to_pylist(), table["words"].to_pylist(), rows.windows_from(table)

    def paragraphs(self, row_ids: list[int]) -> list[Paragraph]:
        """These rows as the reader gave them."""
        found = self._take(row_ids, list(Paragraph.model_fields)).to_pylist() if row_ids else []
        return [Paragraph.model_validate(row) for row in found]

    def readings(self, row_ids: list[int], network: str) -> list[bytes | None]:
        """What the labeller kept of these rows; None where another network made it, or none did."""
        usable = {r.report_id for r in self._snapshot.reports() if r.settings and r.settings.network == network}
        found = self._take(row_ids, ["report_id", "readings"]).to_pylist() if row_ids else []
        return [row["readings"] if row["report_id"] in usable else None for row in found]

    def hits(self, rank: Callable[[int], Ranking], limit: int) -> list[Hit]:
        """The best rows by `rank(depth)`, looking deeper while verdicts and reviews leave too few."""
        depth = max(_MIN_DEPTH, 2 * limit)
        while self.size:
            ranking = rank(depth)
            found = list(islice(self._surviving(ranking, limit), limit))
            if len(found) == limit or len(ranking) >= self.size or depth >= self.size:
                return found
            depth *= _DEPTH_GROWTH
        return []

    def _surviving(self, ranking: Ranking, batch: int) -> Iterator[Hit]:
        order = sorted(ranking, key=lambda row: (-ranking[row], row))
        while order:
            row_ids, order = order[:batch], order[batch:]
            paragraphs = self._snapshot.complete(self._take(row_ids, PARAGRAPH_FIELDS.names), self._wanted)
            for row, paragraph in zip(row_ids, paragraphs, strict=True):
                if paragraph:
                    yield Hit(**dict(paragraph), score=round(ranking[row], 4))
            batch *= _DEPTH_GROWTH

    def _near(self, vector: Vectors) -> Any:
        query = self._table.search(vector, vector_column_name="vector").distance_type("cosine")
        if self.size <= _SCAN_ROWS or self._snapshot.rows < VECTOR_INDEX_ROWS:
            return query.bypass_vector_index()
        # A filter thins out each partition, so the nearest rows lie further afield.
        return query.nprobes(round(_PROBES * math.sqrt(self._snapshot.rows / self.size)))

    def _matching(self, words: str) -> Any:
        """BM25. A MatchQuery has no syntax, so quotes and operators are only words."""
        return self._table.search(MatchQuery(words, "words"), query_type="fts")

    def _best(self, query: Any, columns: list[str], depth: int) -> pa.Table:
        return self._filtered(query).select(columns).with_row_id(True).limit(depth).to_arrow()

    def _filtered(self, query: Any) -> Any:
        return query.where(self._condition, prefilter=True) if self._condition else query

    def _take(self, row_ids: list[int], columns: list[str]) -> pa.Table:
        table = self._table.take_row_ids(row_ids).select(columns).with_row_id().to_arrow()
        place = {row: index for index, row in enumerate(table["_rowid"].to_pylist())}
        return table.take([place[row] for row in row_ids])


def _scores(matches: pa.Table) -> Ranking:
    return dict(zip(matches["_rowid"].to_pylist(), matches["_score"].to_pylist(), strict=True))


def _cosines(found: pa.Table, vector: Vectors) -> Ranking:
    """From the stored vectors, since the index rounds its own."""
    return dict(zip(found["_rowid"].to_pylist(), (rows.vectors_from(found) @ vector).tolist(), strict=True))
