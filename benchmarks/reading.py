"""The cost of reading reports, against PyMuPDF's plain extraction: python benchmarks/reading.py DATA/reports"""

import logging
import sys
import time
from collections.abc import Callable
from pathlib import Path

import pymupdf

from gridx.reading.document import read_document


def extract(path: Path) -> None:
    with pymupdf.open(path) as pdf:
        for page in pdf:
            page.get_text("dict", flags=pymupdf.TEXTFLAGS_DICT & ~pymupdf.TEXT_PRESERVE_IMAGES)


def cpu_seconds(work: Callable[[Path], object], path: Path) -> float:
    pymupdf.TOOLS.store_shrink(100)  # Neither side may reuse the other's fonts.
    start = time.process_time()
    work(path)
    return time.process_time() - start


def main(folder: Path) -> None:
    logging.disable(logging.WARNING)
    paths = sorted(folder.glob("*.pdf")) or sys.exit(f"{folder} holds no PDFs.")
    read_document(min(paths, key=lambda path: path.stat().st_size))  # Pays for the imports.
    print(f"{'report':32}{'extraction s':>14}{'reading s':>11}{'ratio':>7}")
    timings = []
    for path in paths:
        baseline, reading = cpu_seconds(extract, path), cpu_seconds(read_document, path)
        timings.append((baseline, reading))
        print(f"{path.name:32}{baseline:14.2f}{reading:11.2f}{reading / baseline:7.1f}")
    baseline, reading = map(sum, zip(*timings, strict=True))
    print(f"{'all':32}{baseline:14.2f}{reading:11.2f}{reading / baseline:7.1f}")
    print(f"mean ratio: {sum(reading / baseline for baseline, reading in timings) / len(timings):.1f}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
