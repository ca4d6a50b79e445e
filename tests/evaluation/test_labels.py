import json

import pytest

import gridx
from gridx.evaluation.measures import calibration_error, mean_share, share

WATER = "Villages without piped drinking water or toilets need investment in water supply and sanitation."
EMISSIONS = "Our direct Scope 1 emissions were 5,210 tonnes of CO2e."
RECIPE = "Whisk the eggs, add flour and bake for half an hour."


def figures(*arguments, **options):
    return [(row.value, row.cases) for row in gridx.evaluate(*arguments, **options)]


def test_wilsons_interval():
    measure = share("", [True] * 8 + [False] * 2)
    assert (measure.value, measure.low, measure.high) == (80, 49.0, 94.3)


def test_a_mean_over_groups_weighs_them_equally():
    assert mean_share("", [[True] * 9, [False]]).value == 50


def test_calibration_errors_of_opposite_sign_do_not_cancel():
    assert calibration_error("", [(0.9, True), (0.9, False), (0.1, True), (0.1, False)]).value == 40


def test_goal_accuracy_is_a_mean_over_goals(tmp_path):
    path = tmp_path / "benchmark.csv"
    path.write_text(f'text,sdg,label\n"{WATER}",6,True\n"{RECIPE}",6,False\n"{RECIPE}",6,False\n"{RECIPE}",4,True\n')
    assert figures("goals", path) == [(50, 4), (50, 4)]


def test_texts_with_only_their_goals_give_recall(tmp_path):
    path = tmp_path / "goals.csv"
    path.write_text(f'textos,ODS\n"{WATER}",6\n"{RECIPE}",4\n')
    assert figures("goals", path)[0] == (50, 2)


def test_a_bad_answer_names_its_row(tmp_path):
    (tmp_path / "benchmark.csv").write_text("text,sdg,label\nWords,6,maybe\n")
    with pytest.raises(gridx.GridxError, match="row 2: label is 'maybe'"):
        gridx.evaluate("goals", tmp_path / "benchmark.csv")


def test_standards_skip_sections_without_a_topic_label(tmp_path):
    sections = [{"title": "Carbon", "text": EMISSIONS, "gri": [code]} for code in ("gri_305-1", "gri_401", "gri_2-1")]
    (tmp_path / "report.json").write_text(json.dumps(sections))
    assert figures("standards", tmp_path)[:2] == [(50, 2), (100, 2)]


def test_disclosures_are_scored_across_editions(tmp_path):
    path = tmp_path / "checked.csv"
    path.write_text(f'text,gri\n"{EMISSIONS}","102-5:2025, 2-1"\n"{EMISSIONS}",401\n"{RECIPE}",\n')
    assert figures("disclosures", path)[:3] == [(50, 2), (100, 1), (50, 2)]


def test_a_file_of_another_shape_is_refused(tmp_path):
    (tmp_path / "report.json").write_text('{"title": "Carbon"}')
    with pytest.raises(gridx.GridxError, match="not a JSON list of sections"):
        gridx.evaluate("standards", tmp_path)


@pytest.mark.parametrize(("method", "left"), [("default", 50), ("paper", 0)])
def test_off_topic_on_the_command_line(tmp_path, run, method, left):
    (tmp_path / "texts.txt").write_text(f"{RECIPE}\n{EMISSIONS}\n")
    [row] = json.loads(run("eval", "off-topic", tmp_path / "texts.txt", "--method", method, "--format", "json").stdout)
    assert (row["value"], row["cases"]) == (left, 2)


def test_the_samples_topic_disclosures_are_located(sample_store):
    value, cases = figures("locate", sample_store.path)[0]
    assert value > 80
    assert cases > 5


def test_locating_follows_a_truth_folder(sample_store, tmp_path):
    page = sample_store.search(near="305-1", limit=1)[0].pdf_page
    rows = [{"code": "305-1", "pdf_pages": [page]}, {"code": "302-1", "pdf_pages": [99]}]
    (tmp_path / "truth.json").write_text(json.dumps({"report": "sample.pdf", "rows": rows}))
    assert figures("locate", sample_store.path, truth=tmp_path) == [(50, 2)]


def test_an_unknown_task_lists_the_known_ones():
    with pytest.raises(gridx.GridxError, match="goals, standards"):
        gridx.evaluate("goal", "data")
