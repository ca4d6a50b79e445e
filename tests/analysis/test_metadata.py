import json

import pytest

import gridx
from gridx.analysis.metadata import metadata_for, read_metadata


@pytest.fixture
def table(tmp_path):
    def write(text):
        (tmp_path / "metadata.csv").write_text(text, encoding="utf-8-sig")
        return tmp_path / "metadata.csv"

    return write


def details(reports):
    return [(report.company, report.year, report.sector) for report in reports]


def test_options_set_metadata_that_filters_see(store, run):
    options = ["--company", "L'Oréal", "--year", "2024", "--store", store.path, "--format", "json"]
    [row] = json.loads(run("metadata", "sample.pdf", *options).stdout)
    assert (row["company"], row["year"]) == ("L'Oréal", 2024)
    assert {row["year"] for row in store.rows(company="l'oréal")} == {2024}
    assert list(store.rows(year=2023)) == []


def test_an_empty_cell_keeps_a_value_and_none_clears_it(store, table):
    store.set_metadata("sample.pdf", company="Old", sector="Tiles")
    path = table("Portfolio\n\nFile name;Organisation;Year;Industry\nC:\\reports\\SAMPLE;Brindlemoor;FY2024;\n")
    assert details(store.import_metadata(path)) == [("Brindlemoor", 2024, "Tiles")]
    assert details(store.set_metadata("sample.pdf", sector=None)) == [("Brindlemoor", 2024, None)]


def test_a_row_for_another_report_gets_a_notice(store, table, run):
    result = run("metadata", "--file", table("report,year\nsample.pdf,2024\nsmaple.pdf,2023"), "--store", store.path)
    assert result.exit_code == 0
    assert "has no report for smaple.pdf" in result.stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("report,year\nsample.pdf,2024\nb.pdf,2022/23", "row 3: '2022/23' is no year"),
        ("report,year\nsample.pdf,2024\nSample.PDF,2023", "row 3: Sample.PDF has other values in row 2"),
        ("report,year\nsample.pdf,2024\n,2023", "row 3: the report's file name is missing"),
        ("report,firm\nsample.pdf,Acme", 'no "company", "year" or "sector" column'),
        ("report,year\nb.pdf,2024", "names none of the reports"),
    ],
)
def test_a_bad_table_changes_nothing(store, table, text, message):
    before = store.reports()
    with pytest.raises(gridx.GridxError, match=message):
        store.import_metadata(table(text))
    assert store.reports() == before


def test_folders_tell_equal_file_names_apart(table):
    entries = read_metadata(table("report,company\nacme/report.pdf,Acme\nbeta/report.pdf,Beta"))
    assert metadata_for(entries, "/data/beta/report.pdf") == {"company": "Beta"}
    assert metadata_for(entries, "/data/beta/other.pdf") == {}
    with pytest.raises(gridx.GridxError, match="equally"):
        metadata_for(entries, "/data/gamma/report.pdf")


@pytest.mark.parametrize("arguments", [["--year", "2024"], ["sample.pdf", "--year", "24"]])
def test_wrong_options_are_usage_errors(store, run, arguments):
    assert run("metadata", *arguments, "--store", store.path).exit_code == 2
