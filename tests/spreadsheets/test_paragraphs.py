import pytest

from gridx.errors import GridxError
from gridx.spreadsheets.paragraphs import read_texts

TEXTS = ["We cut water use, waste and energy; costs fell.", "Staff were trained."]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("lines.txt", f"{TEXTS[0]}\n{TEXTS[1]}\n"),
        ("gaps.txt", f"\n{TEXTS[0]}\r\n \r\n{TEXTS[1]}"),
        ("wrapped.txt", "We cut water use, waste and energy;\ncosts fell.\n\nStaff were trained.\n"),
        ("unquoted.csv", f"text\n{TEXTS[0]}\n{TEXTS[1]}"),
        ("quoted.csv", f'Paragraph\n"{TEXTS[0]}"\n\n{TEXTS[1]}'),
        ("columns.csv", f'id;Text\n1;"{TEXTS[0]}"\n2;{TEXTS[1]}'),
    ],
)
def test_each_layout_gives_the_same_texts(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    assert read_texts(tmp_path / name) == TEXTS


def test_a_list_of_phrases_is_not_taken_for_one_wrapped_paragraph(tmp_path):
    (tmp_path / "a.txt").write_text("water use\nstaff training\n\nboard pay.\n")
    assert read_texts(tmp_path / "a.txt") == ["water use", "staff training", "board pay."]


def test_json_lines_give_one_text_for_each_row(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "a\u2028b"}\n{"text": ""}\n{"text": null}\n', encoding="utf-8")
    assert read_texts(tmp_path / "a.jsonl") == ["a\u2028b", "", ""]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b" \n", "holds no text"),
        ("a.txt", b"\x00\x01\x02", "not text"),
        ("a.pdf", b"%PDF", "is a PDF"),
        ("a.csv", b"We cut waste.\nWe train staff.", 'header row with "text"'),
    ],
)
def test_a_file_without_texts_is_refused(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(GridxError, match=message):
        read_texts(tmp_path / name)
