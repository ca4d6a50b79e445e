"""A user's program, written against the API of release f3244e8. It must keep working as it stands.

That release made store.tar.gz and read.json here: python script.py FOLDER, where FOLDER holds its sample.pdf.
"""

import csv
import json
import sys
from pathlib import Path

import gridx


class EnergyDoubter:
    name = identity = "energy-doubter"
    threshold, concurrency = 0.5, 1

    def p_yes(self, prompt):
        return 0.2 if "gigajoules" in prompt else 0.8


def write(store, folder):
    outcomes = store.index(folder / "sample.pdf", company="Brindlemoor Ceramics", year=2024, policy="permissive")
    assert [(outcome.status, outcome.failed) for outcome in outcomes] == [("indexed", False)]
    assert store.index(folder / "missing.pdf")[0].failed
    store.set_metadata("sample.pdf", sector="Materials")
    assert store.validate(EnergyDoubter(), judge_all=True).asked
    store.export_review(folder / "review.csv", gri="305")
    with (folder / "review.csv").open(encoding="utf-8-sig", newline="") as file:
        first, *_, last = csv.DictReader(file)
    with (folder / "review.csv").open("w", encoding="utf-8", newline="") as file:
        sheet = csv.DictWriter(file, first)
        sheet.writeheader()
        sheet.writerow(first | {"verdict": "accept", "note": "checked"})
        sheet.writerow(first | {"verdict": "add", "gri": "201-2", "sdg": "13.1"})
        sheet.writerow(last | {"verdict": "reject"})
    summary = store.import_review(folder / "review.csv")
    assert (summary.accepted, summary.added, summary.rejected) == (1, 1, 1)


def read(store):
    return {
        "reports": [report.model_dump(mode="json") for report in store.reports()],
        "paragraphs": [p.model_dump(mode="json") for p in store.show("sample.pdf", include_rejected=True)],
        "reviews": store.reviews(),
        "claims": list(store.rows("claims")),
        "best": [hit.text for hit in store.search(gri="305", limit=2)],
    }


def _release_only(store):
    """Its extractors need a trained model or an LLM, so one claim is stored directly."""
    from gridx.records import Claim

    paragraph = next(p for p in store.show("sample.pdf") if "heat recovery" in p.text)
    start = paragraph.text.index("heat recovery")
    claim = Claim(aspect="heat recovery", action="implemented", start=start, end=start + 13, sentence=paragraph.text)
    store._db.add_claims(paragraph.report_id, "fixed", {paragraph.passage: [claim]})


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    store = gridx.Store(folder / "store")
    write(store, folder)
    _release_only(store)
    (folder / "read.json").write_text(json.dumps(read(store)) + "\n")
