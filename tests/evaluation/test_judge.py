import json
import random

import pytest

import gridx
from gridx.evaluation.judge import SHIPPED_SET, sampled
from gridx.evaluation.proposals import proposed, read_labelled
from gridx.judging.calibration import saved_calibration
from gridx.judging.prompts import label_prompt
from gridx.judging.rules import is_doubtful
from gridx.labelling.text_labeller import TextLabeller
from gridx.progress import silent
from gridx.spreadsheets.writer import write_rows
from gridx.taxonomy.catalog import load_catalog
from tests.reports import ScriptedJudge, annotations

WATER = "Village {} now has safe drinking water and toilets."
SCHOOL = "Primary school {} hired more qualified teachers."


@pytest.fixture(scope="module")
def proposals():
    return proposed(read_labelled(SHIPPED_SET, load_catalog()), TextLabeller(policy="permissive"), silent)


def measured(data, judge, **options):
    return {row.measure: row for row in gridx.evaluate("judge", data, judge=judge, **options)}


def write_votes(path, each=6):
    rows = [(WATER.format(n), 6, 0, 3) for n in range(each)] + [(SCHOOL.format(n), 6, 3, 0) for n in range(each)]
    lines = ["text\tsdg\tlabels_negative\tlabels_positive", *("\t".join(map(str, row)) for row in rows)]
    path.write_text("\n".join(lines))
    return path


def test_the_shipped_set_holds_enough_doubt_to_calibrate_on(proposals):
    right = [proposal.right for proposal in proposals if is_doubtful(proposal.label)]
    assert min(sum(right), len(right) - sum(right)) >= 10


def test_a_timid_judge_that_knows_is_found_to_help(proposals):
    truth = {label_prompt(p.paragraph, p.label, load_catalog()): p.right for p in proposals}
    timid = ScriptedJudge(lambda prompt: 0.2 if truth[prompt] else 0.01, name="timid")
    found = measured(None, timid)
    assert len(timid.prompts) == sum(is_doubtful(proposal.label) for proposal in proposals)
    assert (found["AUC"].value, found["Beats no judge"].value) == (1, 1)
    assert found["F1 with the judge"].value > found["F1 without the judge"].value
    assert 0.01 < saved_calibration("timid").threshold < 0.2


@pytest.mark.parametrize("answer", [lambda prompt: 0.01, lambda prompt: random.Random(prompt).random()])
def test_a_judge_that_knows_nothing_is_told_so_and_then_rejects_nothing(store, caplog, answer):
    judge = ScriptedJudge(answer, name="ignorant")
    assert measured(None, judge)["Beats no judge"].value == 0
    assert "ignorant did not beat no judge" in caplog.text
    store.validate(judge, judge_all=True)
    assert {(a.verdict, a.verdict_by) for a in annotations(store)} == {("accepted", "confidence")}


def test_a_real_model_is_calibrated_with_no_data(run, tmp_path, ollama, monkeypatch):
    monkeypatch.setenv("GRIDX_HOME", str(tmp_path))
    result = run("eval", "judge", "--llm", ollama.model, "--host", ollama.host, "--sample", 30, "--format", "json")
    found = {row["measure"]: row for row in json.loads(result.stdout)}
    assert found["AUC"]["cases"] == 30
    assert found["F1, gain"]["low"] <= found["F1, gain"]["value"] <= found["F1, gain"]["high"]
    judge = gridx.OllamaJudge(ollama.model, ollama.host)
    assert saved_calibration(judge.identity).helps == found["Beats no judge"]["value"]


def test_a_stores_reviews_are_the_truth(store, tmp_path, monkeypatch):
    monkeypatch.setattr("gridx.judging.rules.LIKELY", 1.01)
    rows = [row for row in store.rows() if row["role"] == "discloses"]
    wrong = {row["text"] for row in rows[: len(rows) // 2]}
    reviews = [
        {name: row[name] for name in ("report", "pdf_page", "text", "gri")}
        | {"sdg": row["sdg_target"], "verdict": "reject" if row["text"] in wrong else "accept"}
        for row in rows
    ]
    write_rows(reviews, tmp_path / "review.csv")
    store.import_review(tmp_path / "review.csv")
    found = measured(store.path, ScriptedJudge(name="reviewed"), save=False)
    right = sum(row["text"] not in wrong for row in rows)
    assert found["Precision without the judge"].value == pytest.approx(100 * right / len(rows), abs=0.1)
    assert saved_calibration("reviewed") is None


def test_a_sample_takes_no_more_calls_than_asked(proposals):
    assert sum(is_doubtful(proposal.label) for proposal in sampled(proposals, 10)) == 10


def test_codes_are_read_as_people_type_them(tmp_path):
    (tmp_path / "a.csv").write_text("Text,Discloses\nA text.,GRI 305-1; 102-8\n")
    [row] = read_labelled(tmp_path / "a.csv", load_catalog())
    assert row.discloses >= {"305-1:2016", "2-7:2021"}
    (tmp_path / "a.csv").write_text("text,discloses\nA text.,305-99\n")
    with pytest.raises(gridx.GridxError, match=r"a\.csv, row 2: under discloses"):
        read_labelled(tmp_path / "a.csv", load_catalog())


def test_votes_on_goals_give_a_threshold_but_no_say(tmp_path):
    timid = ScriptedJudge(lambda prompt: 0.2 if "Village" in prompt else 0.01, name="voted on")
    found = {name: row.value for name, row in measured(write_votes(tmp_path / "v.tsv"), timid).items()}
    assert (found["AUC"], found["Accuracy of the plain Yes or No"], found["Accuracy at the threshold"]) == (1, 50, 100)
    assert found["Retained: people rejected, agreement (0.7, 1.0]"] == 0
    assert (saved_calibration("voted on").threshold, saved_calibration("voted on").helps) == (0.2, None)


def test_too_few_rows_are_refused_before_any_call(tmp_path, sample_store):
    judge = ScriptedJudge()
    for data in (write_votes(tmp_path / "v.tsv", each=2), sample_store.path):
        with pytest.raises(gridx.GridxError, match="too few"):
            gridx.evaluate("judge", data, judge=judge)
    with pytest.raises(gridx.GridxError, match=r"too few.*raise --sample, or give data of your own\.$"):
        gridx.evaluate("judge", judge=judge, sample=4)
    assert not judge.prompts
