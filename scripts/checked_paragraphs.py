"""Join checked_paragraphs.csv to the reports that it points into, giving tables for --calibrate and `gridx eval`.

    python scripts/checked_paragraphs.py DATA/reports OUT

writes OUT/tuning.csv and OUT/held-out.csv. The paragraphs are their publishers' copyright, so the repository holds
only each one's page, first words and model-labelled codes.
"""

import argparse
import csv
import sys
from collections import defaultdict
from itertools import groupby
from pathlib import Path

from gridx.labelling.candidates import candidates_for
from gridx.reading.document import read_document
from gridx.records import Paragraph
from gridx.spreadsheets.writer import write_rows
from gridx.taxonomy.catalog import load_catalog

LABELS = Path(__file__).with_suffix(".csv")


def write_checked(reports: Path, out: Path) -> None:
    catalog, tables = load_catalog(), defaultdict(list)
    with LABELS.open(encoding="utf-8", newline="") as file:
        labels = list(csv.DictReader(file))
    for report, of_report in groupby(labels, key=lambda label: label["report"]):
        document = read_document(reports / report)
        editions = catalog.editions(document.content_index)
        for label in of_report:
            found = [paragraph for paragraph in document.paragraphs if _is_meant(paragraph, label)][:1]
            for paragraph, cited in zip(
                found, candidates_for(found, document.content_index, catalog, editions), strict=True
            ):
                row = {"text": paragraph.text, "heading": paragraph.heading, "gri": label["gri"]}
                tables[label["use"]].append(row | {"candidates": ", ".join(cited)})
    for use, rows in tables.items():
        write_rows(rows, out / f"{use}.csv")
    print(f"Found {sum(map(len, tables.values()))} of {len(labels)} paragraphs.", file=sys.stderr)


def _is_meant(paragraph: Paragraph, label: dict[str, str]) -> bool:
    opens_so = " ".join(paragraph.text.split()).startswith(label["opening"])
    return paragraph.pdf_page == int(label["pdf_page"]) and opens_so


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("reports", type=Path)
    parser.add_argument("out", type=Path)
    write_checked(**vars(parser.parse_args()))
