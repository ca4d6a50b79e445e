"""A whole search of 200,000 paragraphs, against an exact scan: python benchmarks/search.py REAL_STORE LARGE_STORE

LARGE_STORE is made, unless it exists, from copies of REAL_STORE's reports with their vectors perturbed. Copies lie
close together, which flatters an index, so recall is also measured on REAL_STORE's own paragraphs.
Add --cpu to count CPU time, as on a busy machine.
"""

import math
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median
from typing import Any
from unittest import mock

import numpy as np

import gridx
from gridx.figures.indicators import load_indicators
from gridx.figures.questions import question_in
from gridx.fingerprints import fingerprint
from gridx.models.embedding import embed, pooled
from gridx.records import Labels
from gridx.store import search
from gridx.store.database import Database
from gridx.store.lance import IvfSq
from gridx.store.snapshot import Snapshot

PARAGRAPHS = 200_000
# A copy's cosine to its original is then about 0.9.
NOISE = 0.5
QUERIES = 30
TOP = 10
YEARS = (2020, 2021, 2022)
FILTERS = {
    "no filter": {},
    "--gri 305": {"gri": "305"},
    "--sdg 8": {"sdg": 8},
    "--sdg 8, 12 or 13": {"sdg": [8, 12, 13]},
    "--year": {"year": YEARS[1]},
}

Found = list[set[Any]]


def fill(real: Snapshot, large: Database) -> None:
    draw = np.random.default_rng(0)
    large.create(real.manifest.encoder, real.manifest.dimension, real.manifest.indexes)
    originals = [
        (r, real.parsed(r), real.paragraphs_of(r), pooled(real.embedded(r))) for r in real.reports() if r.words
    ]
    stored = 0
    for number, (report, paragraphs, labelled, vectors) in enumerate(cycle(originals)):
        noisy = vectors + draw.normal(0, NOISE / np.sqrt(vectors.shape[1]), vectors.shape).astype(np.float32)
        noisy /= np.linalg.norm(noisy, axis=1, keepdims=True)
        own = {"report_id": fingerprint(number), "generation": fingerprint(-number), "year": YEARS[number % 3]}
        labels = [Labels(**dict(paragraph)) for paragraph in labelled]
        large.put_report(report.model_copy(update=own), None, paragraphs, labels, list(noisy[:, None]))
        if (stored := stored + len(paragraphs)) >= PARAGRAPHS:
            break
    large.tidy()


@contextmanager
def exact_scan() -> Iterator[None]:
    """The baseline: the same search, but LanceDB compares the query with each vector that passes the filter."""
    near = search.Search._near
    with (
        mock.patch.multiple(search, VECTOR_INDEX_ROWS=0, _SCANNED_SHARE=0),
        mock.patch.object(search.Search, "_near", lambda *arguments: near(*arguments).bypass_vector_index()),
    ):
        yield


def searched(
    store: gridx.Store, queries: list[str], filters: dict[str, Any], clock: Callable[[], float] = time.perf_counter
) -> tuple[np.ndarray, Found]:
    """Each query's milliseconds and hits."""
    times, found = [], []
    for query in queries:
        start = clock()
        found.append({(hit.report_id, hit.position) for hit in store.search(query, **filters)})
        times.append((clock() - start) * 1000)
    return np.array(times), found


def recall(found: Found, right: Found) -> float:
    return mean(len(ours & theirs) / len(theirs) for ours, theirs in zip(found, right, strict=True))


def compare_speed(store: gridx.Store, queries: list[str], clock: Callable[[], float]) -> None:
    asks_for_figure = np.array([bool(question_in(query, load_indicators())) for query in queries])
    for name, filters in FILTERS.items():
        times, found = searched(store, queries, filters, clock)
        with exact_scan():
            exact, right = searched(store, queries, filters, clock)
        rows = search.Search(*store._reading(**filters)).size
        print(f"{name}: {rows} rows, recall {recall(found, right):.3f}, the first search {times[0]:.0f} ms")
        for kind, at in {"queries": slice(None), "for a figure": asks_for_figure, "others": ~asks_for_figure}.items():
            ours, theirs = median(times[at]), median(exact[at])
            print(f"  {len(times[at])} {kind}: {ours:.0f} ms, exact scan {theirs:.0f} ms, {theirs / ours:.1f} times")


def compare_distinct(store: gridx.Store, queries: list[str]) -> None:
    """It gives the store an index like the large one's, and years."""
    store._db.update_reports({it.report_id: {"year": year} for it, year in zip(store.reports(), cycle(YEARS))})
    index = IvfSq(distance_type="cosine", num_partitions=round(math.sqrt(PARAGRAPHS)))
    store._db.table("paragraphs").create_index("vector", config=index)
    vectors = pooled(embed(store._encoder, queries))

    def hits_and_nearest(filters: dict[str, Any]) -> tuple[Found, Found]:
        """Most hits are also found by their words, so the nearest vectors are the harder test."""
        rows = search.Search(*store._reading(**filters))
        rankings = (search.best_first(rows.by_vector(vector, search._MIN_DEPTH)) for vector in vectors)
        return searched(store, queries, filters)[1], [set(dict(islice(it, TOP))) for it in rankings]

    for name, filters in FILTERS.items():
        with mock.patch.object(search, "VECTOR_INDEX_ROWS", 0):
            found = hits_and_nearest(filters)
        with exact_scan():
            hits, nearest = map(recall, found, hits_and_nearest(filters))
        print(f"{name}, on distinct paragraphs: recall {hits:.3f} of hits, {nearest:.3f} of nearest vectors")


def main(real: Path, large: Path, clock: Callable[[], float]) -> None:
    if not large.exists():
        fill(Snapshot(Database(real)), Database(large))
    store = gridx.Store(large)
    titles = sorted({disclosure.title for disclosure in store._scorer.catalog.disclosures.values()})
    queries = titles[:: len(titles) // QUERIES][:QUERIES]
    # Other queries load the models and the indexes, as in a program that has been searching for a while.
    searched(store, [title for title in titles if title not in queries], {})
    compare_speed(store, queries, clock)
    with tempfile.TemporaryDirectory() as folder:
        compare_distinct(gridx.Store(shutil.copytree(real, Path(folder, "store"))), queries)


if __name__ == "__main__":
    if len(paths := [Path(it) for it in sys.argv[1:] if it != "--cpu"]) != 2:
        sys.exit(__doc__)
    main(*paths, time.process_time if "--cpu" in sys.argv else time.perf_counter)
