import csv
import json

import pytest

import gridx
from tests.reports import write_report


def review(store, path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["verdict", "report", "pdf_page", "text", "gri", "sdg"], *rows])
    store.import_review(path)


def water_labels(store, report):
    [paragraph] = [it for it in store.show(report) if "megalitres" in it.text]
    return {label.gri for label in paragraph.annotations if label.role == "discloses"}


def test_reviews_of_some_reports_mend_the_labels_of_another(tmp_path, run):
    store = gridx.Store(tmp_path / "store")
    store.index([write_report(tmp_path / f"{number}.pdf", number) for number in (1, 2, 3)])
    rows = [
        [verdict, it.report, 1, it.text, code, ""]
        for name in ("1.pdf", "2.pdf")
        for it in store.show(name)
        if "megalitres" in it.text
        for verdict, code in (("reject", "303-3"), ("add", "303-5"))
    ]
    review(store, tmp_path / "review.csv", rows)
    emissions = store.show("3.pdf")[0].annotations
    assert water_labels(store, "3.pdf") == {"303-3"}

    result = run("train", "labels", "--store", store.path, "--out", tmp_path / "taught", "--format", "json")

    overall = json.loads(result.stdout)[-1]
    assert overall == {"reviews": "all", "cases": 4, "held_back_by": "report", "before": 0, "after": 100}
    taught = gridx.Store(store.path, indexes=tmp_path / "taught")
    taught.relabel()
    assert water_labels(taught, "3.pdf") == {"303-5"}
    assert [label.pair for label in taught.show("3.pdf")[0].annotations] == [label.pair for label in emissions]
    assert gridx.Taxonomy.learn(store.path, tmp_path / "taught")[-1].before == 0


def test_a_store_without_reviews_has_nothing_to_teach(sample_store, tmp_path):
    with pytest.raises(gridx.GridxError, match="no reviewed labels"):
        gridx.Taxonomy.learn(sample_store.path, tmp_path / "out")
    assert not (tmp_path / "out").exists()
