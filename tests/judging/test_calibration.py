import pytest

import gridx
from gridx.judging.thresholds import saved_threshold
from tests.reports import ScriptedJudge

WATER = "Village {} now has safe drinking water and toilets."
SCHOOL = "Primary school {} hired more qualified teachers."


def write_votes(path, each=6):
    rows = [(WATER.format(n), 6, 0, 3) for n in range(each)] + [(SCHOOL.format(n), 6, 3, 0) for n in range(each)]
    lines = ["text\tsdg\tlabels_negative\tlabels_positive", *("\t".join(map(str, row)) for row in rows)]
    path.write_text("\n".join(lines))
    return path


def test_a_timid_judge_gets_a_lower_threshold(tmp_path):
    timid = ScriptedJudge(lambda prompt: 0.2 if "Village" in prompt else 0.01, name="timid")
    found = {row.measure: row.value for row in gridx.evaluate("judge", write_votes(tmp_path / "v.tsv"), judge=timid)}
    assert (found["AUC"], found["Accuracy of the plain Yes or No"], found["Accuracy at the threshold"]) == (1, 50, 100)
    assert found["Retained: people rejected, agreement (0.7, 1.0]"] == 0
    assert saved_threshold("timid") == 0.2


def test_a_real_model_keeps_the_threshold_found_for_it(tmp_path, ollama, monkeypatch, home):
    (tmp_path / "encoders").symlink_to(home / "encoders")
    monkeypatch.setenv("GRIDX_HOME", str(tmp_path))
    judge = gridx.OllamaJudge(ollama.model, ollama.host)
    found = {row.measure: row.value for row in gridx.evaluate("judge", write_votes(tmp_path / "v.tsv"), judge=judge)}
    assert judge.threshold == pytest.approx(found["Threshold"], abs=1e-4)
    assert judge.threshold != 0.5


def test_too_few_rows_are_refused_before_any_call(tmp_path):
    judge = ScriptedJudge()
    with pytest.raises(gridx.GridxError, match="too few"):
        gridx.evaluate("judge", write_votes(tmp_path / "v.tsv", each=2), judge=judge)
    assert not judge.prompts
