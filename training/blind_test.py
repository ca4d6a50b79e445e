"""Scores the labels on reports that had no part in fitting or tuning: python -m training.blind_test FOLDER...

The folders hold the PDFs that data/blind_test.csv names. That file has their paragraphs' hashes and right answers.
Choose nothing by these figures: they are the headline only while they decide nothing.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from gridx.fingerprints import fingerprint
from gridx.labelling.candidates import candidates_for
from gridx.labelling.scorer import Scorer
from gridx.reading.document import read_document
from gridx.taxonomy.catalog import Catalog
from training.corpus import OWN, own_table
from training.measures import Tally, f1, measures, tally
from training.weighing import as_reports

_DRAWS = 400


def blind_rows(folders: Sequence[Path], catalog: Catalog) -> Iterator[dict[str, Any]]:
    """A paragraph that the reader no longer gives word for word is left out. Its heading may change."""
    files = {file.name: file for folder in folders for file in folder.glob("*.pdf")}
    for report, rows in groupby(own_table(OWN / "blind_test.csv"), key=lambda row: row["report"]):
        if report not in files:
            raise SystemExit(f"{report} is in none of the folders. Add the one that has it.")
        document = read_document(files[report])
        paragraphs, index, language = document.paragraphs, document.content_index, document.language
        cited = candidates_for(paragraphs, index, catalog, catalog.editions(index))
        found = {
            (str(it.pdf_page), fingerprint(it.text)): dict(it) | {"cited": list(ids), "language": language}
            for it, ids in zip(paragraphs, cited, strict=True)
        }
        yield from (row | it for row in rows if (it := found.get((row["pdf_page"], row["fingerprint"]))))


def main(folders: Sequence[Path], presets: Sequence[str]) -> None:
    scorers = [Scorer.load(preset) for preset in presets]
    rows, chance = list(blind_rows(folders, scorers[0].catalog)), random.Random(0)
    for preset, scorer in zip(presets, scorers, strict=True):
        groups: dict[str, list[Tally]] = defaultdict(list)
        for report in as_reports(rows, scorer):
            if report.edition == "2021":
                counts = tally(report, report.labels(scorer, scorer.learned.weights, "conservative"))
                language = report.rows[0]["language"]
                for group in (language,) if language == "en" else (language, "all but en"):
                    groups[group].append(counts)
        for group, tallies in groups.items():
            draws = [f1(chance.choices(tallies, k=len(tallies))) for _ in range(_DRAWS)]
            interval = "F1 from {:.0f} to {:.0f}".format(*np.percentile(draws, [2.5, 97.5]))
            print(preset, group, measures(tallies), interval if len(tallies) > 1 else "")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--indexes", nargs="+", default=["english"])
    arguments = parser.parse_args()
    main(arguments.folders, arguments.indexes)
