"""The page spans GRI's editions as the library does."""

import shutil

import pytest
from playwright.sync_api import expect

import gridx
from gridx.spreadsheets.guards import unguard
from tests.analysis.conftest import write_pdf
from tests.analysis.editions import INDEXES, OWNERSHIP


@pytest.fixture(scope="module")
def editions(editions, tmp_path_factory):
    """With a report whose index cites the whole of 102 and 103 in their old sense."""
    folder = tmp_path_factory.mktemp("page")
    store = gridx.Store(shutil.copytree(editions.path, folder / "store"))
    (folder / "index.csv").write_text("code,pages\n102:2016,1\n103:2016,1\n")
    store.index(write_pdf(folder / "whole.pdf", [OWNERSHIP]), content_index=folder / "index.csv")
    assert [finding.gri for finding in store.audit("whole.pdf").findings] == ["102", "103"]
    return store


@pytest.fixture(scope="module")
def written(editions):
    path = editions.path.with_name("editions.html")
    editions.html(path)
    return path


def saved(reader, card):
    return reader.saved_rows(reader.page.locator(f"#{card} .heading").get_by_role("button", name="Save CSV"))


@pytest.mark.parametrize("code", ["305-1:2016", "102-5:2025", "102-5:2016", "305", "102:2025", "102:2016", "101"])
def test_a_filter_keeps_the_labels_that_an_export_does(reader, editions, code):
    reader.open(f"view=paragraphs&gri={code}")
    shown = [unguard(row["gri"]) for row in saved(reader, "paragraphs")]
    assert sorted(shown) == sorted(row["gri"] for row in editions.rows(gri=code))


def test_coverage_agrees_with_the_library(reader, editions):
    reader.open("view=coverage&rows=name")
    shown = {(row["group"], row["topic"].split()[1]): float(row["share_percent"]) for row in saved(reader, "heatmap")}
    shares = {(row.group, row.code): 100 * row.share for row in editions.coverage(by="report")}
    assert shown == pytest.approx(shares, abs=0.01)


@pytest.mark.parametrize(("code", "codes"), [("302", "302-1|103-2 Energy"), ("102:2025", "305-1|102-5 Scope 1")])
def test_the_audit_leaves_out_the_old_use_of_a_number(reader, code, codes):
    page = reader.open(f"view=audit&gri={code}")
    headers = page.locator(".list > tbody > tr > th")
    expect(headers).to_have_count(len(INDEXES))
    assert all(any(text.startswith(it) for it in codes.split("|")) for text in headers.all_inner_texts())


def test_figures_are_found_by_the_new_code(reader):
    page = reader.open("view=figures&gri=102-5:2025")
    expect(page.locator("#view")).to_contain_text("7,450")
    expect(page.locator("#view")).not_to_contain_text("52,000")
