import json
import math

import httpx
import pytest

import gridx
from gridx.judging import rules
from gridx.judging.calibration import Calibration, save_calibration
from gridx.judging.judge import describe
from gridx.models import ollama as client
from tests.reports import ScriptedJudge, annotations, write_report
from tests.servers import chat_reply, faulty_ollama, free_port

SCOPE_1 = "Our direct Scope 1 emissions were 1,400 tonnes of CO2 equivalent."
MOSTLY_NO = chat_reply(No=math.log(0.7), Yes=math.log(0.3))


def verdicts(store):
    return {(a.verdict, a.verdict_by) for a in annotations(store)}


def test_a_real_judge_validates_a_report_as_it_is_indexed(tmp_path, ollama):
    store, judge = gridx.Store(tmp_path / "store"), gridx.OllamaJudge(ollama.model, ollama.host, threshold=0.5)
    store.index(write_report(tmp_path / "a.pdf"), judge=judge, judge_all=True)
    assert len(annotations(store)) >= 3
    for annotation in annotations(store):
        assert annotation.verdict_by == f"judge:{ollama.model}"
        assert annotation.verdict == ("accepted" if annotation.p_yes >= 0.5 else "rejected")


def test_a_real_judge_validates_one_paragraph(run, ollama):
    result = run("label", SCOPE_1, "--llm", ollama.model, "--host", ollama.host, "--judge-all", "--format", "jsonl")
    assert 0 < json.loads(result.stdout)["annotations"][0]["p_yes"] < 1


def test_a_real_judges_reason_is_stored_and_not_asked_for_twice(store, ollama):
    judge = gridx.OllamaJudge(ollama.model, ollama.host)
    written = store.validate(judge, reasons=True, gri="204-1").reasons
    assert written == sum(bool(row["rationale"]) for row in store.rows(include_rejected=True)) > 0
    assert store.validate(judge, reasons=True, gri="204-1").reasons == 0


def test_a_reason_is_one_sentence(store):
    judge = ScriptedJudge()
    with pytest.raises(gridx.GridxError, match="cannot give reasons"):
        store.validate(judge, reasons=True)
    judge.reply = lambda prompt: " It gives 1.5 t for the U.S. Plant in 2023. It also says more."
    store.validate(judge, reasons=True)
    assert {a.rationale for a in annotations(store)} == {"It gives 1.5 t for the U.S. Plant in 2023."}


def test_without_ollama_indexing_finishes_with_one_notice(run, tmp_path):
    pdfs = [write_report(tmp_path / f"{n}.pdf", n) for n in (1, 2)]
    result = run("index", *pdfs, "--store", tmp_path / "store", "--host", f"127.0.0.1:{free_port()}")
    assert result.exit_code == 0
    assert result.stderr.count("`ollama pull llama3.1:8b`") == 1
    assert verdicts(gridx.Store(tmp_path / "store")) == {("unchecked", None)}


def test_without_ollama_validate_fails(run, store):
    result = run("validate", "--store", store.path, "--host", f"127.0.0.1:{free_port()}")
    assert (result.exit_code, "ollama serve" in result.stderr) == (1, True)


def test_after_validate_every_label_has_a_verdict_and_only_the_doubtful_took_a_call(store):
    store.relabel(policy="permissive")
    summary = store.validate(ScriptedJudge())
    doubtful = [a for a in annotations(store) if rules.is_doubtful(a)]
    assert (summary.asked, summary.decided_by_confidence) == (len(doubtful), len(annotations(store)) - len(doubtful))
    assert {a.verdict_by for a in doubtful} == {"judge:scripted"}
    assert verdicts(store) - {("rejected", "confidence")} == {
        ("accepted", "confidence"),
        ("accepted", "judge:scripted"),
    }
    surest = max(a.confidence for a in annotations(store))
    assert surest in [row["confidence"] for row in store.rows(verdict="accepted")]


def test_an_unmeasured_model_takes_no_call_until_it_is_found_to_help(store, run, tmp_path, monkeypatch):
    store.relabel(policy="permissive")
    monkeypatch.setenv("GRIDX_HOME", str(tmp_path))
    with faulty_ollama(lambda n: MOSTLY_NO) as server:
        judge = gridx.OllamaJudge(server.model, server.host)
        result = run("validate", "--store", store.path, "--llm", server.model, "--host", server.host)
        assert "`gridx eval judge --llm faulty`" in result.stderr
        assert ({by for _, by in verdicts(store)}, server.chats) == ({"confidence"}, [])
        save_calibration(judge.identity, Calibration(threshold=0.01, helps=True))
        assert store.validate(judge).asked > 0
        calibrated = annotations(store)
        assert {a.verdict for a in calibrated if a.p_yes} == {"accepted"}
        monkeypatch.setenv("GRIDX_HOME", str(tmp_path / "a machine that has not measured it"))
        store.validate(judge)
        assert annotations(store) == calibrated


def test_a_chosen_threshold_stays_until_it_is_changed(store, run):
    with faulty_ollama(lambda n: MOSTLY_NO) as server:

        def validated(*options):
            run("validate", "--store", store.path, "--llm", server.model, "--host", server.host, *options)
            return {verdict for verdict, _ in verdicts(store)}

        assert validated("--judge-all", "--threshold", 0.9) == validated() == {"rejected"}
        assert validated("--threshold", 0.2) == validated() == {"accepted"}
        assert validated("--threshold", 0.9) == {"rejected"}
        assert "accepted" in validated("--threshold", "calibrated")
        assert len(server.chats) <= len(annotations(store))


def test_after_an_unreadable_reply_confidence_decides_and_the_next_run_asks_again(store):
    first = store.validate(ScriptedJudge(lambda prompt: None), judge_all=True)
    assert {(a.verdict_by, a.reason) for a in annotations(store)} == {
        ("confidence", "the judge's reply could not be read")
    }
    assert store.validate(ScriptedJudge(), judge_all=True).asked == first.unreadable


def test_a_new_threshold_needs_no_call(store):
    store.validate(ScriptedJudge(lambda prompt: 0.3), judge_all=True)
    assert {a.verdict for a in annotations(store)} == {"rejected"}
    assert store.validate(ScriptedJudge(threshold=0.2), judge_all=True).asked == 0
    assert {a.verdict for a in annotations(store)} == {"accepted"}


def test_the_paper_method_takes_the_plain_answer_on_every_label(store):
    store.relabel(method="paper")
    store.validate(ScriptedJudge(lambda prompt: 0.3, threshold=0.2))
    assert verdicts(store) == {("rejected", "judge:scripted")}


def test_relabelling_repeats_no_call(store):
    judge = ScriptedJudge()
    for policy in ("conservative", "permissive", "conservative"):
        store.relabel(policy=policy)
        store.validate(judge, judge_all=True)
    assert len(judge.prompts) == len(set(judge.prompts))
    assert verdicts(store) == {("accepted", "judge:scripted")}


def test_going_back_to_an_earlier_judge_reuses_its_answers(store):
    store.validate(ScriptedJudge(name="first"), judge_all=True)
    assert store.validate(ScriptedJudge(name="second"), judge_all=True).asked == 0
    store.validate(ScriptedJudge(lambda prompt: 0.1, name="second"), rejudge=True)
    assert verdicts(store) == {("rejected", "judge:second")}
    assert store.validate(ScriptedJudge(name="first"), rejudge=True).asked == 0
    assert verdicts(store) == {("accepted", "judge:first")}


def test_new_weights_under_an_old_name_are_asked_again(store):
    store.validate(ScriptedJudge(), judge_all=True)
    updated = ScriptedJudge(lambda prompt: 0.1)
    updated.identity = "new weights"
    store.validate(updated)
    assert verdicts(store) == {("rejected", "judge:scripted")}


def test_when_ollama_dies_no_answer_is_lost_or_asked_again(store, monkeypatch):
    monkeypatch.setattr(client, "_RETRY_PAUSES", ())
    with faulty_ollama(lambda n: None if n == 4 else chat_reply(Yes=0)) as server:
        judge = gridx.OllamaJudge(server.model, server.host)
        with pytest.raises(gridx.GridxError, match="ollama serve"):
            store.validate(judge, judge_all=True)
        assert sum(a.p_yes is not None for a in annotations(store)) == 3
        assert store.validate(judge, judge_all=True).asked == len(annotations(store)) - 3


@pytest.mark.parametrize(
    ("fault", "remedy"),
    [
        ({"trial": chat_reply(**{"<think>": 0})}, "thinking model"),
        ({"trial": (200, {"message": {"content": "Yes"}}), "version": "0.9.6"}, "Upgrade it"),
    ],
)
def test_a_judge_that_cannot_be_read_is_refused_before_the_first_report(run, tmp_path, fault, remedy):
    with faulty_ollama(lambda n: chat_reply(Yes=0), **fault) as server:
        options = "--store", tmp_path / "store", "--llm", server.model, "--host", server.host, "--judge-all"
        assert remedy in run("index", write_report(tmp_path / "a.pdf"), *options).stderr.splitlines()[0]
        assert run("validate", *options).exit_code == 1
        assert (verdicts(gridx.Store(tmp_path / "store")), server.chats) == ({("unchecked", None)}, [])


def test_a_real_model_that_begins_with_something_else_is_refused(ollama):
    template = "{{ range .Messages }}{{ .Content }}{{ end }}\n<think>\nFirst I need to work out what"
    httpx.post(f"{ollama.host}/api/create", json={"model": "musing", "from": ollama.model, "template": template})
    try:
        with pytest.raises(gridx.GridxError, match="thinking model"):
            describe(gridx.OllamaJudge("musing", ollama.host))
    finally:
        httpx.request("DELETE", f"{ollama.host}/api/delete", json={"model": "musing"})
    assert "has not been measured" in describe(gridx.OllamaJudge(ollama.model, ollama.host))


def test_stats_count_labels_before_and_after_the_judge(store):
    store.validate(ScriptedJudge(lambda prompt: 0.1 if "GRI 305" in prompt else 0.9), judge_all=True)
    rejected = [a.score for a in annotations(store) if a.gri_standard == "305"]
    total, *parts = store.stats()
    assert (total.triples, total.rejected, total.by_judge) == (len(annotations(store)), len(rejected), total.triples)
    assert total.mean_rejected == pytest.approx(sum(rejected) / len(rejected))
    assert sum(row.triples for row in parts if row.origin == "all") == total.triples
