"""CPU time of reading every figure of a store, beside that of loading its paragraphs.

python benchmarks/figures.py STORE
"""

import sys
from time import process_time

import gridx


def main(path: str) -> None:
    store = gridx.Store(path)
    reports = [report for report in store.reports() if report.status == "indexed"]
    store.figures(report=reports[0].unique_name)
    started = process_time()
    for report in reports:
        store.show(report.unique_name)
    loaded = process_time()
    store.figures()
    loading, reading = loaded - started, process_time() - loaded
    pages = sum(report.pages for report in reports)
    print(f"{len(reports)} reports, {pages:,} pages")
    print(f"figures: {reading / len(reports):.2f} s a report, {1000 * reading / pages:.1f} ms a page")
    print(f"{reading / loading:.1f} times the time of loading their paragraphs")


if __name__ == "__main__":
    main(sys.argv[1])
