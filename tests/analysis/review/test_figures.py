import csv

import pytest

import gridx
from gridx.analysis.review import ReviewSummary
from gridx.spreadsheets.writer import write_rows
from tests.reports import write_report

INDICATOR = "scope1"


@pytest.fixture
def sheet(tmp_path):
    def write(*changes):
        row = {"verdict": "accept", "report": "sample.pdf", "indicator": INDICATOR, "value": "", "unit": ""}
        write_rows([row | change for change in changes], tmp_path / "figures.csv")
        return tmp_path / "figures.csv"

    return write


def figure_in(store):
    [figure] = store.figures(indicator=INDICATOR)
    return figure.value, figure.origin


def test_an_exported_sheet_confirms_the_figures(store, run, tmp_path):
    run("review", "export", "--figures", "--out", tmp_path / "out.csv", "--store", store.path)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row | {"verdict": "accept"} for row in csv.DictReader(file) if row["value"]]
    write_rows(rows, tmp_path / "back.xlsx")
    assert store.import_review(tmp_path / "back.xlsx") == ReviewSummary(accepted=len(rows))
    assert store.import_review(tmp_path / "back.xlsx") == ReviewSummary(unchanged=len(rows))
    assert figure_in(store) == (18_240, "person")


@pytest.mark.parametrize("typed", ["18250.5", "18250,5", "18,250.5", "18.250,5", "18 250,5", "18'250.5"])
def test_a_correction_is_read_in_any_spelling_and_can_be_withdrawn(store, sheet, typed):
    store.import_review(sheet({"value": typed}))
    assert figure_in(store) == (18_250.5, "person")
    assert store.import_review(sheet({"verdict": "withdraw"})) == ReviewSummary(withdrawn=1)
    assert figure_in(store) == (18_240, "gridx")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"value": "18.250"}, "either thousands or decimals. Write 18250 or 18.2500"),
        ({"value": "18 kt"}, "no number"),
        ({"value": "18", "unit": "ktCO2e"}, "Convert the value"),
        ({"indicator": "carbon"}, "no indicator"),
        ({"pdf_page": 99}, "has PDF pages 1 to"),
        ({}, "accepts nothing"),
    ],
)
def test_a_bad_figure_row_is_named(sample_store, sheet, change, message):
    with pytest.raises(gridx.GridxError, match=f"row 2: .*{message}"):
        sample_store.import_review(sheet(change))


def test_a_corrected_file_outdates_a_confirmation_of_its_old_figure(tmp_path, sheet):
    store = gridx.Store(tmp_path / "store")
    store.index(write_report(tmp_path / "sample.pdf", 1))
    store.import_review(sheet({"value": 1400, "pdf_page": 1, "quote": "1,400 tonnes"}))
    store.index(write_report(tmp_path / "sample.pdf", 1, ["We also planted four hundred trees beside the river."]))
    assert figure_in(store) == (1400, "person")
    store.index(write_report(tmp_path / "sample.pdf", 2))
    assert figure_in(store) == (2400, "gridx")
    assert [review["value"] for review in store.reviews(unplaced=True)] == [1400]
