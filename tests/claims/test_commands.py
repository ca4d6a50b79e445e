import json
import shutil
import socket

import pytest

from gridx.claims.card import set_default_model

PLAN = "We will cut water use by 2030."


def rows(result):
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def silent_host():
    """A port of our own on which nothing listens."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{reserved.getsockname()[1]}"


def test_a_file_gives_a_row_for_each_text_by_the_default_model(run, tiny, tmp_path, silent_host):
    set_default_model(tiny.model)
    (tmp_path / "texts.txt").write_text(f"Sales rose.\n{PLAN}\n")
    assert rows(run("claims", "--file", tmp_path / "texts.txt", "--host", silent_host, "--format", "jsonl")) == [
        {"text": "Sales rose.", "claims": []},
        {
            "text": PLAN,
            "claims": [{"aspect": "water use", "action": "planning", "start": 12, "end": 21, "sentence": PLAN}],
        },
    ]


def test_the_shipped_model_stands_in_for_a_deleted_default(run, tmp_path):
    set_default_model(tmp_path / "deleted")
    result = run("claims", PLAN, "--format", "jsonl")
    assert "no longer at" in result.stderr
    assert [(it["aspect"], it["action"]) for it in rows(result)[0]["claims"]] == [("water use", "planning")]


def test_the_shipped_model_can_be_named_over_a_default(run, tiny, store):
    set_default_model(tiny.model)
    found = rows(run("claims", "--model", "shipped", "--store", store.path, "--format", "jsonl"))
    assert {row["claims_by"].partition(":")[0] for row in found} == {"shipped"}


def test_a_prompt_without_ollama_says_how_to_get_it(run, silent_host):
    result = run("claims", PLAN, "--prompt", "few-shot", "--host", silent_host)
    assert (result.exit_code, "ollama pull" in result.stderr) == (1, True)


def test_ollama_says_that_it_is_weak_and_when_it_is_unreadable(run, replies):
    replies.script["water"] = None
    result = run("claims", PLAN, "--prompt", "few-shot")
    assert result.exit_code == 0
    assert "weak evidence" in result.stderr
    assert "unreadable for 1 of 1" in result.stderr


def test_a_stored_reports_claims_come_with_their_pages(run, store, sample_pdf):
    found = rows(run("claims", "--report", sample_pdf.name, "--store", store.path, "--format", "jsonl"))
    assert {row["report"] for row in found} == {sample_pdf.name}
    assert all(row["pdf_page"] >= 1 for row in found)


@pytest.mark.parametrize("extra", [("--report", "a.pdf"), ("--model", "m", "--prompt", "few-shot")])
def test_options_that_contradict_are_wrong_usage(run, extra):
    assert run("claims", PLAN, *extra).exit_code == 2


def test_eval_warns_of_a_test_set_that_the_model_has_seen(run, tiny):
    result = run("eval", "claims", tiny.data, "--model", tiny.model, "--format", "jsonl")
    scores = {"aspect_action": 100, "aspect_term": 100, "action": 100}
    assert rows(result) == [{"test_set": "statements", "statements": 16} | scores]
    assert "trained on 16 of these 16" in result.stderr


@pytest.fixture
def dataset(tiny, tmp_path):
    parts = ("seen_train", "seen_val", "seen_test", "unseen_test")
    for split, own in {"full": ("train", "val", "test"), "fold_1": parts, "fold_2": parts, "fold_3": parts}.items():
        (tmp_path / "a3cg" / split).mkdir(parents=True)
        for part in own:
            shutil.copy(tiny.data, tmp_path / "a3cg" / split / f"{split}_{part}.json")
    return tmp_path / "a3cg"


def test_eval_averages_the_folds(run, replies, dataset):
    (dataset / "fold_3/fold_3_unseen_test.json").write_text('[{"text": "Hello.", "aspects": {}}]')
    found = rows(run("eval", "claims", dataset, "--prompt", "zero-shot", "--format", "jsonl"))
    scores = {row["test_set"]: row["aspect_action"] for row in found}
    assert (len(scores), scores["full_test"], scores["seen_mean"], scores["unseen_mean"]) == (9, 25, 25, 50)


def test_eval_keeps_a_splits_model_for_the_same_settings_only(run, tiny, dataset, tmp_path):
    command = ("eval", "claims", dataset, "--split", "fold_2", "--encoder", tiny.encoder, "--keep", tmp_path / "kept")
    command += ("--no-hard-sentences",)
    first, again = (run(*command, "--epochs", "1", "--format", "jsonl") for _ in range(2))
    assert [row["test_set"] for row in rows(first)] == ["fold_2_seen_test", "fold_2_unseen_test"]
    assert rows(again) == rows(first)
    assert ["Saved" in result.stderr for result in (first, again)] == [True, False]
    assert "other settings" in run(*command, "--epochs", "2").stderr


def test_the_table_gives_a_sentence_once_with_all_its_claims(run):
    table = run("claims", "We installed solar panels and plan to halve water use.").stdout
    assert [table.count(it) for it in ("We installed", "solar panels: implemented", "water use: planning")] == [1, 1, 1]
