"""Speed and memory of `gridx index`, against a plain script: python benchmarks/bulk.py PLAIN_SCRIPT PDF...

PLAIN_SCRIPT takes PDFs, embeds their text blocks with sentence-transformers' defaults and prints the word count.
Each precision that this CPU has is timed, and its vectors and labels are held against those of f32.
Memory is the peak of all gridx's processes together; a library that two of them share counts twice.
"""

import sys
import tempfile
import time

import numpy as np
from processes import GRIDX, memory_of, timed

import gridx
from gridx.models.conversion import MIN_COSINE
from gridx.models.embedding import Vectors, pooled
from gridx.models.graph import precisions
from gridx.store.database import Database
from gridx.store.snapshot import Snapshot


def embedded_words(store: gridx.Store) -> int:
    """Repeated paragraphs are embedded once and count once. Headings and a table's bars do not count."""
    texts = {p.passage: p.text for report in store.reports() for p in store.show(report.report_id)}
    return sum(word != "|" for text in texts.values() for word in text.split())


def vectors(store: gridx.Store) -> Vectors:
    snapshot = Snapshot(Database(store.path))
    return pooled([windows for report in snapshot.reports() for windows in snapshot.embedded(report)])


def labels(store: gridx.Store) -> set[object]:
    return {
        (p.report_id, p.position, a.pair) for p in Snapshot(Database(store.path)).paragraphs() for a in p.annotations
    }


def likeness(store: gridx.Store, exact: gridx.Store) -> str:
    cosines, ours, theirs = (vectors(store) * vectors(exact)).sum(axis=1), labels(store), labels(exact)
    return (
        f"cosine to f32: mean {cosines.mean():.5f}, least {cosines.min():.5f}, "
        f"{np.sum(cosines < MIN_COSINE)} of {len(cosines)} under {MIN_COSINE}; "
        f"of f32's {len(theirs)} labels {len(theirs - ours)} are lost, and {len(ours - theirs)} are new"
    )


def main(plain_script: str, *pdfs: str) -> None:
    gridx.Installation("mpnet").setup()
    seconds, printed = timed(sys.executable, plain_script, *pdfs)
    baseline = int(printed) / seconds
    print(f"plain script: {int(printed)} words in {seconds:.1f} s")
    with tempfile.TemporaryDirectory() as folder:
        for precision in reversed(precisions()):
            store = gridx.Store(f"{folder}/{precision}")
            command = [*GRIDX, "index", *pdfs, "--store", store.path, "--no-validate"]
            start = time.perf_counter()
            peak = max(memory_of(*command, GRIDX_PRECISION=precision))
            seconds, words = time.perf_counter() - start, embedded_words(store)
            ratio = words / seconds / baseline
            print(f"gridx, {precision}: {words} words in {seconds:.1f} s, {ratio:.2f} times, peak {peak:.2f} GB")
            if precision != "f32":
                print(f"  {likeness(store, gridx.Store(f'{folder}/f32'))}")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 2 else sys.exit(__doc__)
