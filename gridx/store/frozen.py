"""One version of a table, with what has been worked out from it."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridx.models.embedding import Vectors
from gridx.store.rows import vectors_from

_KEPT_SCANS = 4


class Frozen:
    """No later commit changes it, so the rows that pass a condition are counted, and their vectors read, only once."""

    def __init__(self, table: Any, commits: list[str]) -> None:
        self.table, self.commits = table, commits
        self.count: Callable[..., int] = lru_cache(table.count_rows)
        self.vectors = lru_cache(_KEPT_SCANS)(partial(_ids_and_vectors, table))


def _ids_and_vectors(table: Any, condition: str | None) -> tuple[NDArray[np.uint64], Vectors]:
    found = table.search().where(condition or "true").select(["vector"]).with_row_id(True).to_arrow()
    return found["_rowid"].to_numpy(), vectors_from(found)
