import sys

import numpy as np
import pytest

import gridx
from gridx.errors import UsageError
from gridx.store import search, upkeep
from tests.reports import ScriptedJudge, write_report

# Windows allows no double quote in a name.
ODD_NAME = "L'Oréal [bold] 2024.pdf" if sys.platform == "win32" else 'L\'Oréal "[bold]" 2024.pdf'


@pytest.fixture(scope="module")
def two_reports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("two")
    store = gridx.Store(folder / "store")
    more = ["The Zorblax site, known to staff as [red]the [/old] works, stands beside the motorway."]
    store.index(write_report(folder / ODD_NAME, 1, more), company="L'Oréal", year=2024)
    store.index(write_report(folder / "plain.pdf", 2), company="Plain", year=2023)
    return store


def test_a_query_finds_meaning_without_shared_words(two_reports):
    assert "injuries" in two_reports.search("accidents on the job")[0].text


def test_a_query_finds_a_rare_word(two_reports):
    assert "Zorblax" in two_reports.search("zorblax")[0].text


@pytest.mark.parametrize("query", ['"water withdrawn"', "water' OR 'x'='x", "[water] AND (NOT", "water\\"])
def test_a_query_is_only_text(two_reports, query):
    assert "water" in two_reports.search(query)[0].text


@pytest.mark.parametrize("only", [{"report": ODD_NAME}, {"company": "l'oréal"}, {"year": 2024}])
def test_filters_on_reports(two_reports, only):
    assert {hit.report for hit in two_reports.search("water", **only)} == {ODD_NAME}


@pytest.mark.parametrize("code", ["303", "GRI 303-3", "303–3"])
def test_a_gri_filter_applies_before_ranking(two_reports, code):
    assert "megalitres" in two_reports.search("greenhouse gas", gri=code, limit=1)[0].text


def test_an_sdg_filter_applies_before_ranking(two_reports):
    assert ["megalitres" in hit.text for hit in two_reports.search("injuries", sdg="sdg6")] == [True, True]


def test_each_report_gives_its_best_paragraph(two_reports):
    hits = two_reports.search(near="305-1", per_report=1)
    assert sorted((hit.report, "Scope 1" in hit.text) for hit in hits) == [(ODD_NAME, True), ("plain.pdf", True)]


def test_near_takes_an_sdg_target(two_reports):
    assert "water" in two_reports.search(near="6.4")[0].text


def test_brackets_and_quotes_reach_the_terminal(run, two_reports):
    printed = run("search", "Zorblax", "--limit", 1, "--store", two_reports.path).stdout
    assert "[red]the [/old]" in printed
    assert "[bold]" in printed


def test_an_unknown_code_or_report_suggests_near_ones(two_reports):
    with pytest.raises(UsageError, match="305-"):
        two_reports.search(near="305-11")
    with pytest.raises(gridx.GridxError, match=r"Did you mean plain\.pdf"):
        two_reports.search("water", report="plane.pdf")


def test_rejected_labels_are_hidden_unless_asked_for(store):
    store.validate(ScriptedJudge(lambda prompt: 0.0), judge_all=True)
    assert store.search("emissions", gri="305") == []
    assert [hit.annotations for hit in store.search("emissions", limit=1)] == [[]]
    assert store.search("emissions", gri="305", include_rejected=True)[0].annotations[0].verdict == "rejected"


def test_show_gives_a_page_by_either_number(sample_store):
    shown = sample_store.show("sample", page=4)
    assert any("18,240" in paragraph.text for paragraph in shown)
    assert sample_store.show("sample", page=2, printed=True) == [p for p in shown if p.pdf_page == 4]


def test_a_grown_store_builds_indexes_that_find_the_same_rows(store, tmp_path, monkeypatch):
    monkeypatch.setattr(upkeep, "VECTOR_INDEX_ROWS", 1)
    monkeypatch.setattr(search, "VECTOR_INDEX_ROWS", 1)
    monkeypatch.setattr(search, "_SCANNED_SHARE", 0)
    before = store.search("water from boreholes", gri="303", limit=1)
    store.relabel()
    assert ["vector"] in [index.columns for index in store._db.table("paragraphs").list_indices()]
    after = store.search("water from boreholes", gri="303", limit=1)
    assert [hit.text for hit in after] == [hit.text for hit in before]
    np.testing.assert_allclose(after[0].score, before[0].score, atol=1e-3)


def test_a_narrow_filter_compares_all_its_rows_though_there_is_an_index(store, monkeypatch):
    monkeypatch.setattr(search, "VECTOR_INDEX_ROWS", 0)
    monkeypatch.setattr(search.Search, "_near", None)
    assert store.search("greenhouse gas", gri="303-3")


def test_a_search_sees_what_another_writer_did_since_the_last_one(store, tmp_path):
    assert {hit.report for hit in store.search("water", gri="303")} == {"sample.pdf"}
    other = gridx.Store(store.path)
    other.index(write_report(tmp_path / "new.pdf"))
    assert {hit.report for hit in store.search("water", gri="303")} == {"sample.pdf", "new.pdf"}
    other.remove("sample.pdf")
    assert {hit.report for hit in store.search("water", gri="303")} == {"new.pdf"}
