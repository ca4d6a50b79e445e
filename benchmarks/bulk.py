"""Words a second of `gridx index`, against a plain script: python benchmarks/bulk.py PLAIN_SCRIPT PDF...

PLAIN_SCRIPT takes PDFs, embeds their text blocks with sentence-transformers' defaults and prints the word count.
"""

import sys
import tempfile

from processes import GRIDX, timed

import gridx
from gridx.models.openvino_runtime import cpu_precision


def embedded_words(store: gridx.Store) -> int:
    """Repeated passages are embedded once and count once. Headings and a table's bars do not count."""
    passages = {p.passage: p.text for report in store.reports() for p in store.show(report.report_id)}
    return sum(word != "|" for text in passages.values() for word in text.split())


def main(plain_script: str, *pdfs: str) -> None:
    gridx.Installation().setup()
    seconds, printed = timed(sys.executable, plain_script, *pdfs)
    baseline = int(printed) / seconds
    print(f"plain script: {int(printed)} words in {seconds:.1f} s")
    for precision in dict.fromkeys([cpu_precision(), "f32"]):
        with tempfile.TemporaryDirectory() as store:
            seconds, _ = timed(*GRIDX, "index", *pdfs, "--store", store, "--no-validate", GRIDX_PRECISION=precision)
            words = embedded_words(gridx.Store(store))
        print(f"gridx, {precision}: {words} words in {seconds:.1f} s, {words / seconds / baseline:.2f} times the rate")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 2 else sys.exit(__doc__)
