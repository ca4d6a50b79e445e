import csv
import io

import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from gridx.errors import UsageError
from gridx.spreadsheets import workbook
from gridx.spreadsheets.guards import guard, unguard
from gridx.spreadsheets.reader import read_table
from gridx.spreadsheets.writer import write_csv, write_rows

VALUES = ["305-1", "13.1", "2-7", "16.10", "=SUM(A1:A9)", "- one, two", "'=quoted", "CO₂"]
ROWS = [{"value": value} for value in VALUES]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".jsonl"])
def test_values_come_back_as_they_were_written(tmp_path, suffix):
    assert write_rows(iter(ROWS), tmp_path / f"a{suffix}") == len(ROWS)
    assert [row.code("value") for row in read_table(tmp_path / f"a{suffix}", {"value": []})] == VALUES


def test_a_csv_file_marks_only_what_a_spreadsheet_would_change(tmp_path):
    write_rows(ROWS[:5], tmp_path / "a.csv")
    assert (
        tmp_path / "a.csv"
    ).read_bytes() == b"\xef\xbb\xbfvalue\r\n305-1\r\n13.1\r\n'2-7\r\n'16.10\r\n'=SUM(A1:A9)\r\n"


def test_a_csv_stream_keeps_codes_exact_and_still_marks_formulas():
    write_csv(
        [{"gri": "2-7", "target": "16.10", "text": "=1+1", "score": -0.5, "goals": [7, 13]}], out := io.StringIO()
    )
    assert list(csv.reader(io.StringIO(out.getvalue())))[1] == ["2-7", "16.10", "'=1+1", "-0.5", "7; 13"]


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("'=+-@ \t.0127a", max_size=6))
def test_a_guard_is_reversible_and_leaves_no_formula(text):
    assert unguard(guard(text)) == text
    assert not guard(text).lstrip().startswith(("=", "+", "-", "@"))


def test_xlsx_cells_are_text_under_a_frozen_filtered_header(tmp_path):
    write_rows(ROWS, tmp_path / "a.xlsx")
    sheet = load_workbook(tmp_path / "a.xlsx").active
    assert {(cell.data_type, cell.number_format) for cell in sheet["A"][1:]} == {("s", "@")}
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:A9")


def test_xlsx_takes_control_characters_and_overlong_text(tmp_path):
    write_rows([{"a": "x\x02y", "b": "z" * 40_000}], tmp_path / "a.xlsx")
    first, second = load_workbook(tmp_path / "a.xlsx").active[2]
    assert (first.value, len(second.value), second.value[-1]) == ("x y", 32_767, "…")


def test_rows_beyond_the_limit_continue_on_another_sheet(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_ROWS", 3)
    workbook.write_workbook([workbook.Sheet("a/b", ({"n": n} for n in range(4)))], tmp_path / "a.xlsx")
    sheets = {sheet.title: [cell.value for cell in sheet["A"]] for sheet in load_workbook(tmp_path / "a.xlsx")}
    assert sheets == {"a b": ["n", 0, 1], "a b (2)": ["n", 2, 3]}


def test_parquet_keeps_the_type_of_an_empty_column(tmp_path):
    write_rows([{"sdg": None, "goals": []}], tmp_path / "a.parquet", {"sdg": int, "goals": list[int]})
    sdg, goals = pq.read_schema(tmp_path / "a.parquet").types
    assert (str(sdg), str(goals.value_type)) == ("int64", "int64")


def test_a_failed_write_leaves_the_old_file(tmp_path):
    def failing():
        yield ROWS[0]
        raise RuntimeError

    (tmp_path / "a.csv").write_text("old")
    with pytest.raises(RuntimeError):
        write_rows(failing(), tmp_path / "a.csv")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a.csv", "old")]


def test_an_unknown_suffix_is_a_usage_error(tmp_path):
    with pytest.raises(UsageError, match=r"\.csv, \.xlsx"):
        write_rows(ROWS, tmp_path / "a.doc")
