import csv
import io
import json

import pyarrow.parquet as pq
import pytest

import gridx
from gridx.analysis.export import described
from gridx.records import Annotation, Claim
from gridx.spreadsheets.reader import read_table
from gridx.taxonomy.catalog import load_catalog

ADDED = {"verdict": "add", "gri": "418-1", "sdg": "16.10"}


def test_stdout_has_one_row_for_each_annotation(sample_store, run):
    result = run("export", "--store", sample_store.path, "--format", "jsonl")
    exported = [(row["text"], row["gri"]) for row in map(json.loads, result.stdout.splitlines())]
    assert exported == [(p.text, a.gri) for p in sample_store._snapshot().paragraphs() for a in p.annotations]
    assert len(exported) > 10


def test_a_row_names_its_place_and_its_codes(store, sheet, run):
    store.import_review(sheet(ADDED))
    [row] = csv.DictReader(io.StringIO(run("export", "--store", store.path, "--gri", "418", "--format", "csv").stdout))
    place = [row[field] for field in ("report", "pdf_page", "printed_page", "heading")]
    assert place == ["sample.pdf", "4", "2", "Greenhouse gas emissions"]
    assert [row[field] for field in ("gri_standard", "gri", "sdg", "sdg_target")] == ["418", "418-1", "16", "16.10"]
    assert "privacy" in row["gri_title"]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".jsonl"])
def test_files_hold_the_same_rows(store, sheet, run, tmp_path, suffix):
    store.import_review(sheet(ADDED))
    assert run("export", "--store", store.path, "--out", tmp_path / f"a{suffix}").exit_code == 0
    read = read_table(tmp_path / f"a{suffix}", {"text": [], "gri": [], "sdg_target": []})
    expected = [(row["text"], row["gri"], row["sdg_target"] or "") for row in store.rows()]
    assert [(row["text"], row["gri"], row["sdg_target"]) for row in read] == expected


def test_parquet_arrow_and_pandas_agree(sample_store, tmp_path):
    sample_store.export(tmp_path / "a.parquet")
    rows = list(sample_store.rows())
    assert pq.read_table(tmp_path / "a.parquet").to_pylist() == sample_store.to_arrow().to_pylist() == rows
    frame = sample_store.to_pandas()
    assert (len(frame), str(frame["sdg"].dtype)) == (len(rows), "Int64")


def test_an_empty_export_keeps_its_header(sample_store, tmp_path):
    assert sample_store.export(tmp_path / "a.csv", year=1999) == 0
    assert (tmp_path / "a.csv").read_text("utf-8-sig").startswith("report,pdf_page,printed_page,heading,text,")


def test_rejected_labels_show_only_on_request(store, sheet, emissions):
    store.import_review(sheet({"verdict": "reject"}))
    assert len(list(store.rows(include_rejected=True))) == len(list(store.rows())) + 1
    assert [row["text"] for row in store.rows(verdict="rejected")] == [emissions["text"]]


def test_a_training_row_keeps_its_other_labels_but_no_rejected_one(store, sheet, emissions):
    rejected = {"verdict": "reject", "sdg": ""}
    store.import_review(sheet(ADDED, {"verdict": "add", "gri": "2-7", "sdg": ""}, rejected))
    [row] = store.rows("training", gri="418-1", include_rejected=True)
    assert {"2-7:2021", "418-1:2016"} <= set(row["gri_disclosures"])
    assert f"{emissions['gri']}:2016" not in row["gri_disclosures"]


@pytest.mark.parametrize(("loader", "name"), [("parquet", "train.parquet"), ("json", "train.jsonl")])
def test_hugging_face_datasets_loads_the_training_set(sample_store, tmp_path, loader, name):
    from datasets import Dataset

    sample_store.export(tmp_path / name, "training")
    dataset = getattr(Dataset, f"from_{loader}")(str(tmp_path / name), cache_dir=str(tmp_path))
    assert len(dataset) == sample_store._snapshot().report("sample.pdf").paragraphs
    assert "303" in next(row for row in dataset if row["text"].startswith("We withdrew 96,500"))["gri_standards"]


def test_claims_come_with_their_paragraphs_labels(store):
    paragraph = next(p for p in store._snapshot().paragraphs() if p.text.startswith("We withdrew"))
    claim = Claim(aspect="water", action="implemented", start=25, end=30, sentence="We withdrew 96,500 m³ of water.")
    store._db.add_claims(paragraph.report_id, "test", {paragraph.passage: [claim]})
    [row] = store.rows("claims")
    assert (row["aspect"], row["action"], row["gri_standards"], row["sdgs"]) == ("water", "implemented", ["303"], [6])
    assert [{"aspect": "water", "action": "implemented"}] in store.to_arrow(gri="303")["claims"].to_pylist()


def test_an_inferred_successor_shows_as_inferred():
    label = {"gri_standard": "305", "gri": "305-1", "gri_edition": "2016", "sdg": None, "sdg_target": None}
    annotation = Annotation(**label, score=1, link="none", origin="candidate", cited_as="G4-EN15")
    assert described(annotation, load_catalog())["cited_as_link"] == "inferred"


def test_a_wrong_report_is_refused_before_any_output(sample_store, run):
    result = run("export", "--store", sample_store.path, "--report", "other.pdf", "--format", "json")
    assert (result.exit_code, result.stdout) == (1, "")


def test_an_unknown_table_is_refused(sample_store):
    with pytest.raises(gridx.GridxError, match="annotations, training, claims"):
        sample_store.rows("labels")
