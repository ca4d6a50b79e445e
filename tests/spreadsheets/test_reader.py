from datetime import datetime

import pytest
from openpyxl import Workbook

from gridx.errors import GridxError
from gridx.spreadsheets.grids import read_text
from gridx.spreadsheets.reader import read_table

CLEAN = 'report,company,year\na.pdf,L\'Oréal,2023\nb.pdf,"Acme, Inc.",2021\n'
EXPECTED = [("a.pdf", "L'Oréal", "2023"), ("b.pdf", "Acme, Inc.", "2021")]


def read(path):
    return read_table(path, {"report": ["file name"]}, {"company": [], "year": []})


def values(path):
    return [(row["report"], row["company"], row["year"]) for row in read(path)]


def saved(tmp_path, text, name="table.csv", encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return tmp_path / name


def workbook(tmp_path, **sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "table.xlsx")
    return tmp_path / "table.xlsx"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_short_files_are_decoded(tmp_path, encoding):
    assert values(saved(tmp_path, CLEAN, encoding=encoding)) == EXPECTED


@pytest.mark.parametrize("text", ["Orléans emitted 18 tCO₂e.", "", "CO₂ ≤ 5 m³", "charset=cp1252 é"])
def test_utf_8_is_never_taken_for_another_encoding(tmp_path, text):
    assert read_text(saved(tmp_path, text)) == text


def test_a_file_that_is_not_unicode_gets_a_notice(tmp_path, caplog):
    assert read_text(saved(tmp_path, "a.pdf,Řeznictví", encoding="cp1250")) == "a.pdf,Øeznictví"
    assert 'not UTF-8, so its encoding is taken to be Windows-1252. If "Øeznictví"' in caplog.text


@pytest.mark.parametrize("encoding", ["utf-16-le", "shift_jis"])
def test_an_unknown_encoding_is_refused(tmp_path, encoding):
    with pytest.raises(GridxError, match="Save it as UTF-8"):
        read_text(saved(tmp_path, "a.pdf,水、大気。", encoding=encoding))


@pytest.mark.parametrize(
    "text",
    [
        "report;company;year\na.pdf;L'Oréal;2023\nb.pdf;Acme, Inc.;2021",
        "report\tcompany\tyear\na.pdf\tL'Oréal\t2023\nb.pdf\tAcme, Inc.\t2021",
        "sep=;\nreport;company;year\na.pdf;L'Oréal;2023\nb.pdf;Acme, Inc.;2021",
        CLEAN.replace("report,company,year", " File_Name , COMPANY,Year"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n,,\n"),
        f"```csv\n{CLEAN}```\n",
        "| report | company | year |\n|---|---|--:|\n| a.pdf | L'Oréal | 2023 |\n| b.pdf | Acme, Inc. | 2021 |",
        CLEAN.replace("2023", "2023.0"),
        CLEAN.replace("b.pdf", "report,company,year\nb.pdf"),
        "Report\nOur portfolio, as of May\n\n" + CLEAN,
    ],
)
def test_other_layouts_read_like_the_clean_file(tmp_path, text):
    assert values(saved(tmp_path, text)) == EXPECTED


def test_a_table_is_found_under_a_title_on_a_later_sheet(tmp_path):
    table = [["Portfolio"], [], [None, "Report", "Company", "Year"], [None, "a.pdf", "L'Oréal", 2023.0]]
    path = workbook(tmp_path, Notes=[["Read me"]], Data=table)
    assert values(path) == EXPECTED[:1]
    assert str(read(path)[0].error("wrong")) == f"{path}, sheet Data, row 4: wrong"


def test_json_lines_keep_the_digits_of_a_number(tmp_path):
    path = saved(tmp_path, '{"Report": "a.pdf", "year": 16.10}\n\n{"report": "b.pdf", "year": [1, 2]}', "t.jsonl")
    assert values(path) == [("a.pdf", "", "16.10"), ("b.pdf", "", "1, 2")]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("t.csv", "", "is empty"),
        ("t.csv", "firm,year\nAcme,2023", 'header row with "report". Row 1 has: firm, year'),
        ("t.csv", "report,company\na.pdf,Acme, Inc.", "row 2: it has more cells than the header"),
        ("t.csv", 'report,company\na.pdf,"Acme\nb.pdf,Beta', "row 2: a quotation mark is not closed"),
        ("t.csv", "report,year,Year\na.pdf,1,2", "two columns named year"),
        ("t.xls", "anything", "old Excel workbook"),
        ("t.xlsx", CLEAN, "not a readable XLSX workbook"),
        ("t.jsonl", '{"report": "a"}\n{"report"', "row 2: it is not valid JSON"),
        ("t.jsonl", '{"name": "a"}', 'row 1: it needs "report", and has: name'),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, text, message):
    with pytest.raises(GridxError, match=message):
        read(saved(tmp_path, text, name))


@pytest.mark.parametrize("date", ["07-Feb", "Feb-30", "2/7/2025", "07.02.2025", "2025-02-07", "07. Feb", "7-févr."])
def test_a_code_saved_as_a_date_is_noticed_in_csv(tmp_path, date):
    [row] = read_table(saved(tmp_path, f"code\n{date}"), {"code": []})
    with pytest.raises(GridxError, match="row 2: code is the date"):
        row.code("code")


def test_a_code_saved_as_a_date_is_noticed_in_xlsx(tmp_path):
    [row] = read_table(workbook(tmp_path, Data=[["code"], [datetime(2025, 2, 7)]]), {"code": []})
    with pytest.raises(GridxError, match="code is the date 2025-02-07,"):
        row.code("code")


@pytest.mark.parametrize("code", ["2-7", "305-1", "16.10", "12-15, 20", "G4-EN15", "Mars 12 report", "2.1.10"])
def test_sound_codes_and_pages_pass(tmp_path, code):
    assert read_table(saved(tmp_path, f"code\n{code}"), {"code": []})[0].code("code") == code


def test_a_number_is_told_from_the_same_text(tmp_path):
    rows = read_table(workbook(tmp_path, Data=[["code"], [16.10], ["16.1"]]), {"code": []})
    assert [(row["code"], row.is_number("code")) for row in rows] == [("16.1", True), ("16.1", False)]
