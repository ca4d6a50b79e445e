import json
import shutil

import psutil
import pymupdf
import pytest

import gridx
from gridx.indexing import planning
from gridx.indexing.reader_process import ReaderProcess
from tests.reports import CountingEncoder, annotations, contents, write_report


def statuses(outcomes):
    return [(outcome.report, outcome.status) for outcome in outcomes]


def test_the_sample_is_labelled_from_its_content_index(sample_store):
    table = next(p for p in sample_store.show("sample.pdf") if "18,240" in p.text and p.kind == "table")
    assert (table.pdf_page, table.printed_page) == (4, 2)
    assert ("305", 13, "candidate") in [(a.gri_standard, a.sdg, a.origin) for a in table.annotations]


def test_indexing_an_unchanged_report_writes_nothing(store, sample_pdf):
    files = sorted(store.path.rglob("*"))
    assert statuses(store.index(sample_pdf)) == [("sample.pdf", "unchanged")]
    assert sorted(store.path.rglob("*")) == files


def test_a_new_policy_is_neither_parsed_nor_embedded(store, sample_pdf, monkeypatch):
    monkeypatch.delattr(ReaderProcess, "read")
    encoder, before = CountingEncoder(), len(annotations(store))
    outcomes = gridx.Store(store.path, encoder=encoder).index(sample_pdf, policy="permissive")
    assert (statuses(outcomes), encoder.texts) == ([("sample.pdf", "relabelled")], [])
    assert len(annotations(store)) > before


def test_a_new_reader_reads_again_but_reuses_vectors(store, sample_pdf, monkeypatch):
    monkeypatch.setattr(planning, "READER_VERSION", -1)
    encoder, before = CountingEncoder(), contents(store)
    assert statuses(gridx.Store(store.path, encoder=encoder).index(sample_pdf)) == [("sample.pdf", "indexed")]
    assert (encoder.texts, contents(store)) == ([], before)


def test_ignoring_the_content_index_only_withholds_candidates(store, sample_pdf):
    texts = [row[2] for row in contents(store)]
    store.index(sample_pdf, ignore_content_index=True)
    assert {annotation.origin for annotation in annotations(store)} == {"alternative"}
    assert [row[2] for row in contents(store)] == texts


def test_a_separate_content_index_outlives_a_new_parse(tmp_path, monkeypatch):
    store, pdf = gridx.Store(tmp_path / "store"), write_report(tmp_path / "a.pdf")
    (tmp_path / "index.csv").write_text("code,pages\n303-3,1\n")
    store.index(pdf, content_index=tmp_path / "index.csv")
    monkeypatch.setattr(planning, "READER_VERSION", -1)
    store.index(pdf)
    assert {a.gri for a in annotations(store) if a.origin == "candidate"} == {"303-3"}


def test_each_bad_file_gets_its_status_and_the_others_finish(run, tmp_path):
    folder = write_report(tmp_path / "in" / "good.PDF").parent
    (folder / "empty.pdf").touch()
    (folder / "page.pdf").write_text("<!doctype html><html><body>Not found</body></html>")
    (folder / "cut.pdf").write_bytes((folder / "good.PDF").read_bytes()[:200])
    pymupdf.open(folder / "good.PDF").save(folder / "locked.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="x")
    result = run(
        "index", folder, tmp_path / "gone.pdf", "--store", tmp_path / "store", "--no-validate", "--format", "json"
    )
    assert result.exit_code == 1
    assert {row["report"]: row["status"] for row in json.loads(result.stdout)} == {
        "cut.pdf": "damaged",
        "empty.pdf": "empty",
        "gone.pdf": "missing",
        "good.PDF": "indexed",
        "locked.pdf": "encrypted",
        "page.pdf": "not-pdf",
    }
    assert all(r.report in r.cause for r in gridx.Store(tmp_path / "store").reports() if r.status != "indexed")


def test_a_mended_file_replaces_its_failure(tmp_path):
    store, pdf = gridx.Store(tmp_path / "store"), tmp_path / "a.pdf"
    pdf.write_text("oops")
    store.index(pdf)
    store.index(write_report(pdf))
    assert statuses(store.reports()) == [("a.pdf", "indexed")]


@pytest.mark.parametrize(("fault", "status"), [(psutil.Process.suspend, "timed-out"), (psutil.Process.kill, "crashed")])
def test_a_parser_that_hangs_or_crashes_costs_one_file(tmp_path, monkeypatch, fault, status):
    send = ReaderProcess._send

    def send_and_break(reader, request):
        child = send(reader, request)
        if "bad.pdf" in request:
            fault(psutil.Process(child.pid))
        return child

    monkeypatch.setattr(ReaderProcess, "_send", send_and_break)
    exchange = ReaderProcess._exchange
    monkeypatch.setattr(
        ReaderProcess, "_exchange", lambda r, text, wait: exchange(r, text, 1 if "bad.pdf" in text else wait)
    )
    outcomes = gridx.Store(tmp_path / "store").index(
        [write_report(tmp_path / "bad.pdf", 1), write_report(tmp_path / "good.pdf", 2)]
    )
    assert statuses(outcomes) == [("bad.pdf", status), ("good.pdf", "indexed")]


def test_two_files_with_one_name_are_told_apart(run, tmp_path):
    store = gridx.Store(tmp_path / "store")
    store.index([write_report(tmp_path / str(n) / "report.pdf", n) for n in (1, 2)])
    first, second = store.reports()
    assert first.unique_name in run("reports", "--store", store.path).stdout
    with pytest.raises(gridx.GridxError, match=second.unique_name):
        store.remove("report.pdf")
    store.remove(first.path)
    assert {hit.report_id for hit in store.search("water")} == {second.report_id}


def test_a_copy_is_skipped_and_a_moved_file_is_followed(tmp_path):
    store, pdf = gridx.Store(tmp_path / "store"), write_report(tmp_path / "a.pdf")
    copy = shutil.copy(pdf, tmp_path / "b.pdf")
    assert statuses(store.index([pdf, copy])) == [("a.pdf", "indexed"), ("b.pdf", "duplicate")]
    pdf.unlink()
    store.index(copy)
    assert [(report.report, report.path) for report in store.reports()] == [("b.pdf", str(copy))]


def test_metadata_is_set_without_indexing_again(store, sample_pdf, tmp_path):
    (tmp_path / "about.csv").write_text("File;Company;Year\nSAMPLE;Acme;2024\n")
    assert statuses(store.index(sample_pdf, metadata=tmp_path / "about.csv")) == [("sample.pdf", "unchanged")]
    store.relabel(policy="permissive")
    assert [(report.company, report.year) for report in store.reports()] == [("Acme", 2024)]


def test_a_report_in_another_language_names_the_preset(run, tmp_path):
    with pymupdf.open() as pdf:
        text = "Le groupe a réduit ses émissions de gaz à effet de serre et sa consommation d'eau cette année. " * 4
        pdf.new_page().insert_textbox((72, 150, 500, 400), text)
        pdf.save(tmp_path / "fr.pdf")
    assert (
        "--indexes multilingual" in run("index", tmp_path / "fr.pdf", "--store", tmp_path / "s", "--no-validate").stderr
    )
