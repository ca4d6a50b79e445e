"""CPU time to label 30,000 embedded paragraphs, against one plain matrix product with the label vectors.

    python benchmarks/labelling.py STORE

The store's paragraphs are repeated to make up the number.
"""

import sys
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from gridx.labelling.index import LabelIndex
from gridx.labelling.manifest import indexes_folder
from gridx.labelling.scorer import Scorer
from gridx.store.database import Database
from gridx.store.snapshot import Snapshot

PARAGRAPHS = 30_000


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def main(store: Path) -> None:
    snapshot = Snapshot(Database(store))
    rows = [
        (paragraph.text, windows)
        for report in snapshot.reports()
        for paragraph, windows in zip(snapshot.parsed(report), snapshot.embedded(report), strict=True)
    ]
    texts, embedded = zip(*islice(cycle(rows), PARAGRAPHS), strict=True)
    scorer = Scorer.load(snapshot.manifest.indexes)
    labels = LabelIndex.read(indexes_folder(snapshot.manifest.indexes)).vectors
    editions = scorer.catalog.editions()
    baseline = cpu_seconds(lambda: np.concatenate(embedded) @ labels.T)
    labelling = cpu_seconds(lambda: scorer.label(texts, embedded, candidates=[{}] * PARAGRAPHS, editions=editions))
    print(f"matrix product {baseline:.1f} s, labelling {labelling:.1f} s, ratio {labelling / baseline:.1f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
