from datetime import datetime

import openpyxl
import pymupdf
import pytest

from gridx.errors import GridxError
from gridx.records import Place
from tests.reading.content_index.typesetting import add_index, cited_pages, new_report, read

ROWS = [("302-1", "Energy consumption", "12"), ("305-1", "Direct emissions", "15-16")]


def typed(tmp_path, text):
    path = tmp_path / "index.csv"
    path.write_text(text, encoding="utf-8")
    return path


def workbook(tmp_path, *rows):
    book = openpyxl.Workbook()
    for row in [("GRI code", "Pages"), *rows]:
        book.active.append(row)
    book.save(tmp_path / "index.xlsx")
    return tmp_path / "index.xlsx"


def test_a_csv_is_read_as_a_person_types_it(tmp_path):
    text = 'Disclosure,Page\nEnvironment,\nGRI 305-1,"12, 14-15"\nen3,p. 7\n303,9 to 10\n"401-1, 401-2",20\n2-21,n/a\n'
    assert cited_pages(new_report(), source=typed(tmp_path, text)) == {
        "305-1": [12, 14, 15],
        "G4-EN3": [7],
        "303": [9, 10],
        "401-1": [20],
        "401-2": [20],
        "2-21": [],
    }


def test_a_typed_edition_is_kept(tmp_path):
    index, _ = read(new_report(), source=typed(tmp_path, "code,pages\n303-1:2016,9\n"))
    assert index.entries[0].edition == "2016"


@pytest.mark.parametrize("year", ["2016", '"2,016"', "2.016", "2 016"])
def test_an_edition_may_be_shown_as_a_number(tmp_path, year):
    index, _ = read(new_report(), source=typed(tmp_path, f"code,pages,edition\n303-1,9,{year}\n"))
    assert index.entries[0].edition == "2016"


def test_a_workbook_may_hold_pages_as_numbers(tmp_path):
    assert cited_pages(new_report(), source=workbook(tmp_path, ("305-1", 12))) == {"305-1": [12]}


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ((datetime(2025, 2, 7), "12"), "row 2: code is the date 2025-02-07"),
        (("305-1", datetime(2025, 12, 14)), "row 2: pages is the date 2025-12-14"),
        (("305-1", 12.14), "row 2: pages is the number 12.14"),
        (("305-99", "12"), "row 2: '305-99' is not a GRI code"),
        ((None, "12"), "row 2: it has pages but no code"),
    ],
)
def test_a_spoilt_row_is_refused_by_its_number(tmp_path, row, message):
    with pytest.raises(GridxError, match=message):
        read(new_report(), source=workbook(tmp_path, row))


def test_a_table_without_codes_is_refused(tmp_path):
    with pytest.raises(GridxError, match="lists no GRI code"):
        read(new_report(), source=typed(tmp_path, "code,pages\n"))


@pytest.mark.parametrize("pages", ["120", "1-999999999", "twelve"])
def test_typed_pages_that_lead_nowhere_are_pointed_out(tmp_path, caplog, pages):
    read(new_report(), source=typed(tmp_path, f"code,pages\n302-1,12\n305-1,{pages}\n"))
    assert "for 305-1." in caplog.text


def test_a_separate_pdf_cites_the_reports_pages(tmp_path):
    separate = pymupdf.open()
    add_index(separate, ROWS)
    separate.save(tmp_path / "index.pdf")
    assert cited_pages(new_report(), source=tmp_path / "index.pdf") == {"302-1": [12], "305-1": [15, 16]}


def test_a_separate_pdf_without_an_index_is_refused(tmp_path):
    new_report().save(tmp_path / "other.pdf")
    with pytest.raises(GridxError, match=r"other\.pdf: no GRI content index"):
        read(new_report(), source=tmp_path / "other.pdf")


def test_a_given_index_replaces_the_reports_own_which_still_fills_its_page(tmp_path):
    pdf = new_report()
    add_index(pdf, ROWS)
    index, filled = read(pdf, source=typed(tmp_path, "code,pages\n401-1,20\n"))
    assert ([entry.code for entry in index.entries], index.pdf_pages, filled) == (["401-1"], [], [Place(pdf_page=41)])
