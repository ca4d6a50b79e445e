import json
import subprocess
import sys

import pytest

import gridx
from examples.make_sample import make_sample
from tests.reading.drafts import ENERGY


def test_the_sample_is_read_whole(sample_pdf):
    document = gridx.inspect(sample_pdf)
    assert (document.pages, document.language, document.index_status) == (8, "en", "found")
    assert [paragraph.pdf_page for paragraph in document.paragraphs] == [3] * 5 + [4] * 6 + [5] * 4 + [6] * 4 + [7] * 3
    assert all(paragraph.printed_page == paragraph.pdf_page - 2 for paragraph in document.paragraphs)
    tables = [paragraph.text for paragraph in document.paragraphs if paragraph.kind == "table"]
    assert tables[0].startswith("Greenhouse gas emissions (tCO2e)\nSource | 2022 | 2023 | 2024\nDirect emissions")


def test_the_sample_is_the_same_every_time(sample_pdf, tmp_path):
    make_sample(tmp_path / "again.pdf")
    assert (tmp_path / "again.pdf").read_bytes() == sample_pdf.read_bytes()


def test_the_language_is_detected(draft):
    draft.paragraph(
        50, 300, "Nuestras dos fábricas consumieron menos gas natural este año porque recuperamos el calor."
    )
    assert draft.read().language == "es"


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(gridx.GridxError, match=r"absent\.pdf is not a file"):
        gridx.inspect(tmp_path / "absent.pdf")


def test_json_is_one_object_and_a_page_can_be_chosen(run, sample_pdf):
    document = json.loads(run("inspect", sample_pdf, "--page", 5, "--format", "json").stdout)
    assert {paragraph["printed_page"] for paragraph in document["paragraphs"]} == {3}
    assert [(entry["code"], entry["pdf_pages"]) for entry in document["content_index"]["entries"]] == [
        ("303-3", [5]),
        ("306-3", [5]),
    ]


def test_a_page_beyond_the_end_is_wrong_usage(run, sample_pdf):
    result = run("inspect", sample_pdf, "--page", 9)
    assert (result.exit_code, "has 8 pages" in result.stderr) == (2, True)


def test_the_table_keeps_square_brackets_and_says_that_there_is_no_index(run, draft):
    draft.paragraph(50, 300, f"[bold]{ENERGY}")
    printed = run("inspect", draft.save()).stdout
    assert "[bold]Our two factories" in printed
    assert "No GRI content index found" in printed


def test_a_separate_content_index_is_used(run, draft, tmp_path):
    draft.paragraph(50, 300, ENERGY)
    (tmp_path / "index.csv").write_text("code,pages\n302-1,1\n")
    result = run("inspect", draft.save(), "--content-index", tmp_path / "index.csv", "--format", "json")
    (entry,) = json.loads(result.stdout)["content_index"]["entries"]
    assert (entry["code"], entry["pdf_pages"]) == ("302-1", [1])


def test_a_bad_file_exits_1_with_its_cause(run, tmp_path):
    (tmp_path / "page.pdf").write_text("<html>Not found</html>")
    result = run("inspect", tmp_path / "page.pdf")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "page.pdf is a web page" in result.stderr


def test_inspecting_loads_no_model(sample_pdf):
    heavy = "{'torch', 'openvino', 'faiss', 'lancedb', 'tokenizers'}"
    script = f"import sys, gridx; gridx.inspect(sys.argv[1]); print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script, sample_pdf], text=True) == "set()\n"
