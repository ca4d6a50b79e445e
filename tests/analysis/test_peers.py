import json
from pathlib import Path

import pandas
import pymupdf
import pytest
from openpyxl import load_workbook

import gridx

YEARS = {
    2022: "In 2022 our Scope 1 emissions were 5,000 t CO2e (2021: 4,000 t CO2e). "
    "In 2022 we generated 1,200 tonnes of waste.",
    2023: "In 2023 our Scope 1 emissions were 4,680 t CO2e (2022: 5,200 t CO2e). "
    "In 2023 we generated 1,100 tonnes of waste (2022: 1,234 tonnes).",
}


@pytest.fixture(scope="module")
def two_years(tmp_path_factory):
    folder = tmp_path_factory.mktemp("two years")
    store = gridx.Store(folder / "store")
    for year, text in YEARS.items():
        with pymupdf.open() as pdf:
            pdf.new_page().insert_textbox((72, 200, 520, 500), text, fontsize=11)
            pdf.save(folder / f"{year}.pdf")
        store.index(folder / f"{year}.pdf", company="=Acme", year=year)
    return store


def test_the_sample_gives_every_figure_that_it_prints(run, sample_store):
    rows = json.loads(run("figures", "--store", sample_store.path, "--format", "json").stdout)
    assert {row["indicator"]: (row["value"], row["pdf_page"]) for row in rows} == {
        "scope1": (18_240, 4),
        "scope2": (5310, 4),
        "scope3": (None, None),
        "energy": (pytest.approx(412_000 / 3.6), 4),
        "water_withdrawal": (96_500, 5),
        "waste": (3850, 5),
        "employees": (1240, 3),
        "women_share": (38, 6),
        "training_hours": (26, 6),
        "fatalities": (0, 6),
    }
    assert "18,240 t CO2e" in run("figures", "--store", sample_store.path).stdout


def test_all_years_come_latest_first_into_a_data_frame(sample_store):
    table = pandas.DataFrame(sample_store.figures("scope1", all_years=True))
    assert table[["year", "value"]].to_numpy().tolist() == [[2024, 18_240], [2023, 19_400], [2022, 20_110]]


def test_an_unknown_indicator_lists_the_known(run, sample_store):
    result = run("figures", "--store", sample_store.path, "--indicator", "co2")
    assert result.exit_code == 2
    assert "scope1, scope2" in result.stderr


def test_a_later_report_restates_a_value_but_not_by_rounding(two_years):
    emissions, waste = two_years.figures("scope1,waste", year=2022)
    assert (emissions.value, emissions.restated, emissions.restated_in) == (5000, 5200, "2023.pdf")
    assert (waste.value, waste.restated) == (1200, None)


def test_the_peer_table_has_numbers_changes_links_and_flags(two_years, tmp_path):
    two_years.compare("305-1", out=tmp_path / "peers.xlsx")
    header, first, second = load_workbook(tmp_path / "peers.xlsx").worksheets[0].rows
    assert [it.value for it in header[:4]] == [
        "Company",
        "Year",
        "Scope 1 emissions (t CO2e)",
        "Scope 1 emissions: change",
    ]
    assert [it.value for it in second[:4]] == ["=Acme", 2023, 4680, pytest.approx(-0.1)]
    assert first[0].data_type == "s"
    assert second[2].hyperlink.target == Path(two_years.reports()[1].path).as_uri() + "#page=1"
    assert (first[2].fill.fill_type, second[2].fill.fill_type) == ("solid", None)
    assert "restated as 5,200 in 2023.pdf" in first[4].value


def test_compare_has_each_disclosures_figure_whatever_its_edition(peers):
    table = pandas.DataFrame(peers.compare(["305-2", "102-5:2025", "205-3"], report=["quarry.pdf", "mill.pdf"]))
    assert "statements" not in table
    values = table.set_index(["asked", "report"])["value"].dropna().to_dict()
    assert values == {("305-2", "quarry.pdf"): 8120, ("102-5", "mill.pdf"): 7450}


def test_a_cited_page_without_text_is_the_reason(peers):
    (figure,) = peers.figures("women_share", report="quarry.pdf")
    assert (figure.value, figure.reason, figure.pdf_page) == (None, "on an unreadable page", 5)
