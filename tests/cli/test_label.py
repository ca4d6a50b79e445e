import json
import os
import subprocess
import sys

import pytest

from tests.reports import start

SCOPE_1 = "Our direct Scope 1 greenhouse gas emissions were 18,240 tonnes of CO2 equivalent."
WATER = "We withdrew 120 megalitres of water from rivers and boreholes."


def label(run, *arguments, **options):
    result = run("label", *arguments, "--no-validate", "--format", "jsonl", **options)
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_one_paragraph(run):
    [row] = label(run, SCOPE_1)
    assert (row["text"], row["disclosures"][0], len(row["disclosures"])) == (SCOPE_1, "305-1", 10)
    assert 13 in row["goals"]
    assert (
        row["annotations"][0].items()
        >= {"gri": "305-1", "sdg": 13, "origin": "alternative", "verdict": "unchecked"}.items()
    )


def test_one_row_out_for_each_row_in(run, tmp_path):
    texts = [WATER, "", SCOPE_1, WATER]
    (tmp_path / "in.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    rows = label(run, "--file", tmp_path / "in.jsonl")
    assert [(row["text"], row["disclosures"][:1]) for row in rows] == list(
        zip(texts, [["303-3"], [], ["305-1"], ["303-3"]], strict=True)
    )


def test_piped_lines_are_paragraphs(run):
    assert [row["text"] for row in label(run, input=f"{WATER}\n\n{SCOPE_1}\n")] == [WATER, SCOPE_1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_piped_text_is_decoded_as_a_file_is(encoding):
    text = "Orléans emitted 18 tonnes of “Scope 1” gases."
    pipes = {"stdin": subprocess.PIPE, "encoding": None, "env": os.environ | {"PYTHONIOENCODING": "cp1252"}}
    process = start("label", "--no-validate", "--format", "jsonl", **pipes)
    assert json.loads(process.communicate(f"{text}\r\n".encode(encoding))[0])["text"] == text


def test_a_candidate_brings_its_edition(run):
    annotation = label(run, SCOPE_1, "--gri", "GRI 102-5:2025")[0]["annotations"][0]
    assert (annotation["gri"], annotation["gri_edition"], annotation["origin"]) == ("102-5", "2025", "candidate")
    assert annotation["link"] == "inferred"


def test_the_table_names_codes_and_explains(run):
    printed = run("label", f"The weather was fine. {SCOPE_1}", "--no-validate", "--explain").stdout
    assert "305-1 Direct (Scope 1) GHG emissions" in printed
    assert f"carried by: {SCOPE_1}" in printed
    assert "Scope 1" in printed.partition("Deciding words:")[2].partition("\n")[0]


def test_a_confidence_floor_drops_annotations(run):
    assert label(run, SCOPE_1, "--min-confidence", 1)[0]["annotations"] == []


@pytest.mark.parametrize("arguments", [[" "], [SCOPE_1, "--gri", "305-99"], [SCOPE_1, "--file", __file__]])
def test_wrong_usage_exits_2(run, arguments):
    assert run("label", *arguments, "--no-validate").exit_code == 2


def test_at_a_terminal_it_answers_one_paragraph_after_another():
    pty = pytest.importorskip("pty", exc_type=ImportError)
    keyboard, terminal = pty.openpty()
    process = start("label", "--no-validate", "--format", "jsonl", stdin=terminal)
    for typed, code in ((WATER.replace(" from", "\nfrom"), "303-3"), (SCOPE_1, "305-1")):
        os.write(keyboard, f"{typed}\n".encode())
        row = json.loads(process.stdout.readline())
        assert (row["text"], row["disclosures"][0]) == (" ".join(typed.split()), code)
    os.write(keyboard, b"\x04")
    process.communicate()
    assert process.returncode == 0


def test_it_imports_neither_torch_nor_lancedb(labeller):
    labeller.label(WATER)
    command = [sys.executable, "-X", "importtime", "-m", "gridx", "label", WATER, "--no-validate"]
    imported = {
        line.split("|")[-1].strip()
        for line in subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr.splitlines()
    }
    assert "faiss" in imported
    assert not imported & {"torch", "lancedb", "pymupdf", "sklearn"}


def test_output_is_utf_8_whatever_the_locale(tmp_path):
    (tmp_path / "texts.txt").write_text("Orléans emitted 18 tCO₂e.", encoding="utf-8")
    narrow = os.environ | {"PYTHONIOENCODING": "ascii"}
    arguments = "label", "--file", tmp_path / "texts.txt", "--no-validate", "--format", "csv"
    process = start(*arguments, env=narrow, encoding="utf-8")
    assert "Orléans emitted 18 tCO₂e." in process.communicate()[0]


def test_messages_are_utf_8_too(tmp_path):
    process = start(
        "label", "--file", tmp_path / "Łódź.txt", env=os.environ | {"PYTHONIOENCODING": "cp1252"}, encoding=None
    )
    assert "Łódź.txt".encode() in process.communicate()[1]
