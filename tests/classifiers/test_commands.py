import json
from typing import get_args

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from gridx.classifiers.records import Kind
from gridx.cli.classify import KINDS

WATER, ENERGY = "Safe water and sanitation.", "Solar and wind electricity."


@pytest.fixture
def rows(run, tfidf_model):
    return lambda *args: json.loads(run(*args, "--model", tfidf_model, "--format", "json").stdout)


def summary(measures):
    return [(row["subset"], row["texts"], row["top1_accuracy"]) for row in measures]


def test_the_command_offers_every_kind():
    assert tuple(KINDS) == get_args(Kind)


def test_a_file_gives_one_row_a_text_with_17_scores(rows, tmp_path):
    (tmp_path / "texts.txt").write_text(f"{WATER}\n{ENERGY}\n")
    water, energy = rows("classify", "--file", tmp_path / "texts.txt")
    assert (water["text"], water["goals"], energy["goals"]) == (WATER, [6], [7])
    assert list(water["scores"]) == [str(goal) for goal in range(1, 18)]


def test_the_table_names_the_goal(run, tfidf_model):
    assert "6 Clean water and sanitation" in run("classify", WATER, "--model", tfidf_model).stdout


def test_csv_has_a_column_for_each_score(run, tfidf_model):
    header = run("classify", WATER, "--model", tfidf_model, "--format", "csv").stdout.splitlines()[0]
    assert header.split(",") == ["text", "goals", *(f"score_{goal}" for goal in range(1, 18))]


def test_a_document_has_the_goal_of_its_last_tenth(rows, tmp_path):
    (tmp_path / "plan.txt").write_text("\n\n".join([WATER] * 18 + [ENERGY] * 2))
    (row,) = rows("classify", "--document", tmp_path / "plan.txt")
    assert (row["document"], row["paragraphs"], sorted(row["goals"])) == ("plan.txt", 20, [6, 7])


def test_a_pdf_is_classified_as_a_document(rows, sample_pdf):
    (row,) = rows("classify", "--document", sample_pdf)
    assert 7 in row["goals"]


def test_a_pdf_may_be_given_as_the_text(run, rows, sample_pdf):
    assert rows("classify", sample_pdf) == rows("classify", "--document", sample_pdf)
    result = run("classify", "absent.pdf")
    assert (result.exit_code, "does not exist" in result.stderr) == (2, True)


def test_a_text_file_given_as_the_text_is_wrong_usage(run, tmp_path):
    (tmp_path / "texts.txt").write_text(WATER)
    result = run("classify", tmp_path / "texts.txt")
    assert (result.exit_code, "--document" in result.stderr) == (2, True)


def test_without_a_model_the_goals_are_the_labellers(run, labeller, tmp_path):
    texts = [WATER, ENERGY, "Goodwill was tested for impairment.", "2030"]
    (tmp_path / "texts.txt").write_text("\n".join(texts))
    found = json.loads(run("classify", "--file", tmp_path / "texts.txt", "--format", "json").stdout)
    assert [row["goals"][:1] for row in found] == [[6], [7], [], []]
    assert [sorted(row["goals"]) for row in found] == [result.goals for result in labeller.label(texts)]


def test_without_a_model_a_whole_pdf_is_scored(run, sample_pdf):
    (row,) = json.loads(run("classify", sample_pdf, "--format", "json").stdout)
    assert ({6, 13} <= set(row["goals"]), 14 in row["goals"], len(row["scores"])) == (True, False, 17)


def test_a_folder_without_a_model_says_how_to_make_one(run, tmp_path):
    result = run("classify", WATER, "--model", tmp_path)
    assert (result.exit_code, "gridx train sdg" in result.stderr) == (1, True)


def test_osdg_is_measured_on_its_simple_and_complex_sets(rows, write_table, tmp_path):
    votes = [[WATER, 6, 0, 3], [ENERGY, 4, 1, 8], ["Pupils", 4, 3, 6], ["Teachers", 7, 3, 0]]
    path = write_table(tmp_path / "osdg.csv", ["text", "sdg", "labels_negative", "labels_positive"], votes, "\t")
    assert summary(rows("eval", "sdg", path)) == [("simple", 1, 1.0), ("complex", 2, 0.5)]


def test_sdgi_is_measured_by_language_and_size(rows, tmp_path):
    cases = [(WATER, 6, "en", "s"), (ENERGY, 7, "en", "l"), (ENERGY, 4, "fr", "s")]
    records = [{"text": t, "labels": [g], "metadata": {"language": lang, "size": size}} for t, g, lang, size in cases]
    pq.write_table(pa.Table.from_pylist(records), tmp_path / "test.parquet")
    assert {row["subset"]: row["macro_f1"] for row in rows("eval", "sdg", tmp_path / "test.parquet")} == {
        "all": 0.5556,
        "size s": 0.3333,
        "size l": 1.0,
        "en": 1.0,
        "en, size s": 1.0,
        "en, size l": 1.0,
        "fr": 0.0,
        "fr, size s": 0.0,
    }


def test_masking_takes_the_giveaway_from_a_test_text(rows, write_table, tmp_path):
    path = write_table(tmp_path / "t.csv", ["text", "sdg"], [["SDG 6: Clean water and sanitation, by wind", 6]])
    assert summary(rows("eval", "sdg", path) + rows("eval", "sdg", path, "--mask")) == [
        ("all", 1, 1.0),
        ("all", 1, 0.0),
    ]


def test_a_model_is_not_measured_on_its_training_texts(run, tfidf_model, training_file):
    result = run("eval", "sdg", training_file, "--model", tfidf_model)
    assert (result.exit_code, "trained on all of these" in result.stderr) == (1, True)
