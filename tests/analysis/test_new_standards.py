"""GRI 101, 102 and 103 beside the standards that they replace, and beside the old uses of their numbers."""

import csv
import shutil

import pymupdf
import pytest

import gridx
from gridx.records import Claim
from gridx.spreadsheets.writer import write_rows
from tests.analysis.conftest import write_pdf
from tests.analysis.editions import AIR_EMISSIONS, ENERGY, HABITATS, INDEXES, OWNERSHIP, PAGES, SCOPE_1

REPORTS = list(INDEXES)
SUCCESSIONS = [("305-1", "102-5:2025", SCOPE_1), ("302-1", "103-2:2025", ENERGY), ("304-3", "101-2:2024", HABITATS)]
FILTERS = {
    **{code: [text] for *codes, text in SUCCESSIONS for code in codes},
    **{"305": [SCOPE_1, AIR_EMISSIONS], "102:2025": [SCOPE_1]},
    **{"302": [ENERGY], "103:2025": [ENERGY], "304": [HABITATS], "101": [HABITATS]},
    **{"102:2016": [OWNERSHIP], "102-5:2016": [OWNERSHIP]},
}


def found(rows):
    return sorted({(row["report"], row["text"]) for row in map(dict, rows)})


def in_each_report(texts):
    return sorted((report, text) for report in REPORTS for text in texts)


def review_rows(store, path, **filters):
    store.export_review(path, **filters)
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_report_gets_the_codes_that_it_cites_and_no_label_more(editions):
    def codes(report):
        return [[label.gri_id for label in paragraph.annotations] for paragraph in editions.show(report)][1:]

    assert codes("2021.pdf") == [["305-1:2016"], ["302-1:2016"], ["304-3:2016"], ["305-7:2016"]]
    assert codes("2025.pdf") == [["102-5:2025"], ["103-2:2025"], ["101-2:2024"], ["305-7:2016"]]


@pytest.mark.parametrize("code", FILTERS)
def test_every_filter_finds_the_same_paragraphs_in_each_edition(editions, tmp_path, code):
    expected = in_each_report(FILTERS[code])
    assert found(editions.search(gri=code)) == expected
    assert found(editions.search("the mill", gri=code)) == expected
    assert found(editions.rows(gri=code)) == found(editions.rows("training", gri=code)) == expected
    assert found(review_rows(editions, tmp_path / "review.csv", gri=code)) == expected
    assert editions.stats(gri=code)[0].triples == len(list(editions.rows(gri=code)))
    for report in REPORTS:
        editions.highlight(report, tmp_path / report, gri=code, role=["discloses", "discusses"])
        with pymupdf.open(tmp_path / report) as pdf:
            marked = [text for text, page in zip(PAGES.values(), pdf, strict=False) if page.first_annot]
        assert marked == FILTERS[code]


@pytest.mark.parametrize(("old", "new", "text"), SUCCESSIONS)
def test_either_code_is_near_the_same_paragraph_and_compares_all_reports(editions, old, new, text):
    for code in (old, new):
        assert found(editions.search(near=code, per_report=1)) == in_each_report([text])
        rows = editions.compare(code)
        assert [f"{row.gri}:{row.gri_edition}" for row in rows] == [f"{old}:2016", f"{old}:2016", new]
        assert {(row.status, row.quote) for row in rows} == {("supported", text)}


def test_figures_belong_to_either_code(editions):
    for codes in ("305-1,302-1", "102-5:2025,103-2:2025"):
        assert [row.value for row in editions.compare(codes)] == [7450] * 3 + [52000] * 3
    assert [row.value for row in editions.figures("scope1")] == [7450] * 3
    assert [row.value for row in editions.compare("102-5:2016")] == [None] * 3


def test_a_figure_on_a_scanned_page_is_missed_under_its_new_code_too(tmp_path):
    (tmp_path / "index.csv").write_text("code,pages\n102-5:2025,2\n")
    store = gridx.Store(tmp_path / "store")
    store.index(write_pdf(tmp_path / "scan.pdf", [HABITATS, None]), content_index=tmp_path / "index.csv")
    assert [(row.reason, row.pdf_page) for row in store.figures("scope1")] == [("on an unreadable page", 2)]


def test_the_audit_holds_the_new_codes_against_the_text(editions):
    audit = editions.audit("2025.pdf")
    assert {"102-5", "103-2", "101-2", "305-7"} <= {row.gri for row in audit.findings if row.status == "supported"}
    assert audit.leads == []


def test_coverage_counts_what_the_filter_finds(editions):
    rows = editions.coverage(by="report")
    for code in FILTERS.keys() & {row.code for row in rows}:
        assert [row.passages for row in rows if row.code == code] == [len(FILTERS[code])] * 3, code
    assert {row.code for row in rows} == {"2", "101", "102:2016", "102:2025", "103:2025", "302", "304", "305"}
    assert [row.code for row in editions.coverage(report="2021.pdf")] == ["2", "302", "304", "305"]


def test_claims_are_counted_over_the_same_paragraphs(editions, tmp_path):
    store = gridx.Store(shutil.copytree(editions.path, tmp_path / "store"))
    claim = Claim(aspect="it", action="planning", start=0, end=2, sentence="")
    for report in store.reports():
        store._db.add_claims(report.report_id, "fixed", {it.passage: [claim] for it in store.show(report.report)})
    assert [row.planning for row in store.compare("305-1")] == [2] * 3
    assert [row.planning for row in store.compare("102-5:2025")] == [1] * 3


def test_a_training_set_keeps_the_two_uses_of_a_number_apart(editions):
    standards = {(row["report"], row["text"]): row["gri_standards"] for row in editions.rows("training")}
    assert (standards["2016.pdf", OWNERSHIP], standards["2025.pdf", SCOPE_1]) == (["102"], ["102:2025"])


@pytest.mark.parametrize("code", ["102", "102-5"])
def test_a_bare_number_means_what_the_reports_mean_by_it(editions, code, caplog):
    assert {hit.text for hit in editions.search(gri=code, report=["2021.pdf", "2025.pdf"])} == {SCOPE_1}
    assert {hit.text for hit in editions.search(gri=code)} == {OWNERSHIP}
    assert f"write {code}:2025" in caplog.text


def test_a_review_sheet_comes_back_to_each_reports_own_code(editions, tmp_path):
    store = gridx.Store(shutil.copytree(editions.path, tmp_path / "store"))
    rows = review_rows(store, tmp_path / "review.csv", gri="305-1")
    assert [row["gri"] for row in rows] == ["305-1", "305-1", "102-5"]
    write_rows([row | {"verdict": "reject"} for row in rows], tmp_path / "filled.csv")
    store.import_review(tmp_path / "filled.csv")
    assert store.search(gri="102-5:2025") == []
    assert len(store.search(gri="102-5:2016")) == 3
