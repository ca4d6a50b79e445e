import json

import pytest
from openpyxl import load_workbook

from gridx.errors import GridxError, UsageError


@pytest.fixture(scope="module")
def compared(peers):
    return {(row.asked, row.report): row for row in peers.compare(["305-1,303-3", "403-9"])}


def on(rows, code):
    return {row.group: row for row in rows if row.code == code}


def test_every_report_has_a_row_for_every_disclosure_in_the_order_asked(compared):
    reports = ("mill.pdf", "quarry.pdf", "sample.pdf")
    assert list(compared) == [(code, report) for code in ("305-1", "303-3", "403-9") for report in reports]


def test_each_report_shows_its_figure_and_its_audit_status(compared):
    sample, mill = compared["305-1", "sample.pdf"], compared["305-1", "mill.pdf"]
    assert (sample.status, sample.company, sample.pdf_page) == ("supported", "Brindlemoor", 4)
    assert "18,240" in sample.quote
    assert mill.status == "draft"
    assert "7,450" in mill.quote
    assert (compared["403-9", "mill.pdf"].status, compared["403-9", "mill.pdf"].quote) == ("absent", None)


def test_a_code_is_followed_into_the_reports_own_edition(compared):
    water = compared["303-3", "quarry.pdf"]
    assert (water.gri, water.gri_edition, water.asked_link) == ("303-1", "2016", "inferred")
    assert "52,300" in water.quote


def test_claims_are_none_rather_than_zero_until_they_are_extracted(peers):
    rows = {row.report: row for row in peers.compare("302-4")}
    assert (rows["sample.pdf"].implemented, rows["sample.pdf"].planning) == (1, 0)
    assert rows["mill.pdf"].implemented is None


def test_the_workbook_sets_reports_side_by_side_and_keeps_text_as_text(run, peers, tmp_path):
    run("compare", "--gri", "305-2,302-4", "--store", peers.path, "--out", tmp_path / "peers.xlsx")
    book = load_workbook(tmp_path / "peers.xlsx")
    assert book.sheetnames == ["Peers", "Side by side", "Findings", "Figures", "Claims", "Notes"]
    header, _, quarry, _ = book["Side by side"].rows
    assert header[1].value == "305-2 Energy indirect (Scope 2) GHG emissions (2016)"
    assert (quarry[0].value, quarry[0].data_type) == ("=Quarry <b> 2023\nquarry.pdf", "s")
    assert quarry[1].value.startswith("Supported\n8,120 t CO2e (PDF 2)\nScope 2 greenhouse gas emissions")


def test_the_table_marks_an_inferred_link(run, peers):
    result = run("compare", "--gri", "303-3", "--year", 2023, "--store", peers.path)
    assert "as 303-1:2016 (inferred link)" in result.stdout
    assert "sample.pdf" not in result.stdout


def test_coverage_is_the_share_of_a_reports_words(peers):
    mill = on(peers.coverage(by="report"), "305")["mill.pdf"]
    assert (mill.passages, mill.share) == (1, pytest.approx(18 / 35))


def test_a_group_averages_its_reports_whatever_their_length_or_spelling(peers):
    reports, sectors = on(peers.coverage(by="report"), "305"), on(peers.coverage(by="sector"), "305")
    assert {name: row.reports for name, row in sectors.items()} == {"Minerals": 2, "(not set)": 1}
    assert sectors["Minerals"].share == pytest.approx((reports["quarry.pdf"].share + reports["sample.pdf"].share) / 2)
    assert (sectors["Minerals"].planning, sectors["Minerals"].passages_unread) == (2, 1)


def test_a_report_without_a_company_stands_for_itself(peers):
    assert list(on(peers.coverage("sdg"), "13")) == ["=Quarry <b>", "Brindlemoor", "mill.pdf"]


def test_the_overview_prints_shares_and_claims(run, peers):
    result = run("compare", "--by", "year", "--store", peers.path)
    emissions = next(line for line in result.stdout.splitlines() if "GRI 305 Emissions" in line)
    assert "(0/2/0)" in emissions
    assert "51.4%" in emissions


def test_the_overview_lists_the_sentences_of_a_goal(run, peers):
    rows = json.loads(run("compare", "--sdg", 13, "--claims", "--store", peers.path, "--format", "json").stdout)
    assert ("Brindlemoor", "13", "electric one") in {(row["group"], row["code"], row["aspect"]) for row in rows}


def test_the_overview_workbook_has_a_row_for_each_group(peers, tmp_path):
    peers.coverage(by="year", out=tmp_path / "overview.xlsx")
    header, *rows = load_workbook(tmp_path / "overview.xlsx").worksheets[0].values
    assert [row[0] for row in rows] == ["2023", "2024", "(not set)"]
    assert rows[2][header.index("GRI 305 Emissions")] == 51.43


def test_wrong_arguments_are_named(peers):
    with pytest.raises(UsageError, match="305-99"):
        peers.compare("305-1,305-99")
    with pytest.raises(UsageError, match="Give a GRI code"):
        peers.compare(",")
    with pytest.raises(UsageError, match="country"):
        peers.coverage(by="country")
    with pytest.raises(GridxError, match="no indexed report that passes"):
        peers.coverage(year=1999)


def test_overview_options_are_refused_beside_codes(run, peers):
    assert run("compare", "--gri", "305-1", "--by", "year", "--store", peers.path).exit_code == 2
