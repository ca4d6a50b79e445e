"""Time a report and peak memory at 300 reports, against 30: python benchmarks/growth.py [PARAGRAPHS_EACH]"""

import random
import sys
import tempfile
import textwrap
import time
from pathlib import Path

import pymupdf
from processes import GRIDX, memory_of

from gridx.taxonomy.catalog import load_catalog

SIZES = (30, 300)
PARAGRAPHS_A_PAGE = 5


def write_reports(folder: Path, count: int, paragraphs: int) -> None:
    """Each paragraph is a disclosure's description with figures of its own, so no vector is reused."""
    draw = random.Random(0)
    descriptions = [disclosure.description for disclosure in load_catalog().disclosures.values()]
    for number in range(count):
        with pymupdf.open() as pdf:
            for row, description in enumerate(draw.sample(descriptions, paragraphs)):
                if row % PARAGRAPHS_A_PAGE == 0:
                    page = pdf.new_page()
                text = f"{description} Site {number} reported {draw.randrange(10**6):,} in all."
                page.insert_text((72, 130 + 120 * (row % PARAGRAPHS_A_PAGE)), textwrap.fill(text, 85), fontsize=10)
            pdf.save(folder / f"{number:03}.pdf")


def index(pdfs: list[Path], store: Path) -> tuple[float, float]:
    """Seconds a report, from the first stored one to the end, and the peak GB of gridx with its children."""
    peak, first = 0.0, None
    for held in memory_of(*GRIDX, "index", *pdfs, "--store", store, "--no-validate"):
        peak = max(peak, held)
        # Start-up is left out, or it would hide growth by weighing ten times more on the small run.
        if first is None and any(store.glob("reports.lance/data/*")):
            first = time.perf_counter()
    return (time.perf_counter() - first) / (len(pdfs) - 1), peak


def main(paragraphs: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_reports(folder, SIZES[-1], paragraphs)
        results = [index(sorted(folder.glob("*.pdf"))[:size], folder / f"store-{size}") for size in SIZES]
    for size, (seconds, peak) in zip(SIZES, results, strict=True):
        print(f"{size} reports: {seconds:.2f} s each, peak {peak:.2f} GB")
    print(f"ratios: time {results[1][0] / results[0][0]:.2f}, memory {results[1][1] / results[0][1]:.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10)
