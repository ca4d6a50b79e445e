"""Search at 200,000 paragraphs, against an exact scan: python benchmarks/search.py REAL_STORE LARGE_STORE

LARGE_STORE is made, unless it exists, from copies of REAL_STORE's reports with their vectors perturbed.
"""

import sys
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from statistics import mean, median
from typing import Any
from unittest import mock

import numpy as np

import gridx
from gridx.fingerprints import fingerprint
from gridx.models.embedding import embed, pooled
from gridx.records import Labels
from gridx.store import search
from gridx.store.database import Database
from gridx.store.snapshot import Snapshot

PARAGRAPHS = 200_000
# A copy's cosine to its original is then about 0.9.
NOISE = 0.5
QUERIES = 30
TOP = 10
FILTERS = {"none": {}, "--sdg 8": {"sdg": 8}, "--gri 305": {"gri": "305"}, "--year (a third)": {"year": 2021}}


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
        own = {"report_id": fingerprint(number), "generation": fingerprint(-number), "year": 2020 + number % 3}
        labels = [Labels(**dict(paragraph)) for paragraph in labelled]
        large.put_report(report.model_copy(update=own), None, paragraphs, labels, list(noisy[:, None]))
        if (stored := stored + len(paragraphs)) >= PARAGRAPHS:
            break
    large.tidy()


def measure(find: Callable[[Any], set[Any]], queries: list[Any]) -> tuple[float, list[set[Any]]]:
    find(queries[0])
    seconds, found = [], []
    for query in queries:
        start = time.perf_counter()
        found.append(find(query))
        seconds.append(time.perf_counter() - start)
    return median(seconds) * 1000, found


def compare(name: str, find: Callable[[Any], set[Any]], queries: list[Any]) -> None:
    indexed, found = measure(find, queries)
    with mock.patch.object(search, "VECTOR_INDEX_ROWS", sys.maxsize):
        exact, right = measure(find, queries)
    recall = mean(len(ours & theirs) / len(theirs) for ours, theirs in zip(found, right, strict=True))
    print(f"{name:34} {indexed:6.0f} ms, exact {exact:6.0f} ms, {exact / indexed:5.1f} times, recall {recall:.3f}")


def compare_under(store: gridx.Store, name: str, filters: dict[str, Any], queries: list[str]) -> None:
    rows = search.Search(store._snapshot(), store._filter(**filters))
    vectors = list(pooled(embed(store._encoder, queries)))
    compare(f"{name}, {rows.size} rows: vectors", lambda vector: set(rows.by_vector(vector, TOP)), vectors)
    compare("  whole search", lambda q: {(h.report_id, h.position) for h in store.search(q, **filters)}, queries)


def main(real: Path, large: Path) -> None:
    if not large.exists():
        fill(Snapshot(Database(real)), Database(large))
    store = gridx.Store(large)
    titles = sorted({disclosure.title for disclosure in store._scorer.catalog.disclosures.values()})
    for name, filters in FILTERS.items():
        compare_under(store, name, filters, titles[:: len(titles) // QUERIES][:QUERIES])


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:])) if len(sys.argv) == 3 else sys.exit(__doc__)
