import json
import shutil

import numpy as np
import pytest

import gridx
from gridx.fingerprints import file_sha256

train = gridx.SdgClassifier.train


def test_the_card_records_the_data_and_the_goals_never_seen(tfidf_model, training_file):
    classifier = gridx.SdgClassifier.load(tfidf_model)
    card = classifier.card
    assert [(data.name, data.texts, data.fingerprint) for data in card.data] == [
        ("train.csv", 60, file_sha256(training_file))
    ]
    assert card.texts_per_goal == {4: 20, 6: 20, 7: 20}
    assert card.unseen_goals == [1, 2, 3, 5, *range(8, 18)]
    assert classifier.classify("End poverty")[0].scores[1] == 0


def test_test_texts_are_dropped_whatever_their_case_and_spacing(run, training_file, write_table, tmp_path):
    rows = [["SOLAR  panels supply clean energy", 7], ["Wind turbines save energy.", 7], ["New water taps", 6]]
    test = write_table(tmp_path / "test.csv", ["text", "sdg"], rows)
    result = run("train", "sdg", training_file, "--test", test, "--kind", "tfidf-svm", "--out", tmp_path / "model")
    card = gridx.SdgClassifier.load(tmp_path / "model").card
    assert "Dropped 2 training texts" in result.stderr
    assert (card.texts, card.dropped_as_test, card.metrics[-1].data, card.metrics[-1].texts) == (58, 2, "test.csv", 3)


def test_a_text_in_two_files_gets_the_goals_of_both(training_file, write_table, tmp_path):
    more = write_table(tmp_path / "more.csv", ["text", "sdg"], [["Wind turbines save energy.", 13]])
    card = train([training_file, more], out=tmp_path / "model", kind="tfidf-svm").card
    assert (card.texts, card.texts_per_goal[7], card.texts_per_goal[13]) == (60, 20, 1)


@pytest.mark.parametrize("split", ["random", "adversarial"])
def test_evaluating_on_the_split_file_measures_its_test_fifth(split, training_file, tmp_path):
    card = train(training_file, out=tmp_path, kind="tfidf-svm", split=split).card
    (row,) = gridx.evaluate("sdg", training_file, model=tmp_path)
    assert (card.texts, row["texts"]) == (48, 12)
    assert row == card.metrics[-1].model_dump() | {"data": "train.csv"}


def test_a_masked_model_is_not_swayed_by_a_giveaway(labelled, write_table, tmp_path):
    titles = {4: "Quality education", 6: "Clean water and sanitation", 7: "Affordable and clean energy"}
    data = write_table(tmp_path / "t.csv", ["text", "sdg"], [[f"{titles[g]}. {text}", g] for text, g in labelled])
    train(data, out=tmp_path / "model", kind="tfidf-svm", mask=True)
    plain, titled = gridx.SdgClassifier.load(tmp_path / "model").classify(["Solar", "Quality education. Solar"])
    assert plain.scores == titled.scores
    assert "affordable" not in (tmp_path / "model" / "tfidf.json").read_text()


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["Wells", 6], ["Taps", 6]], "only goal 6"),
        ([["Wells", "6, 7"], ["Taps", 6]], "Every training text has goal 6"),
        ([["Wells", 6], ["Solar", 7]], "too few"),
    ],
)
def test_data_that_teaches_nothing_is_refused(rows, message, write_table, tmp_path):
    with pytest.raises(gridx.GridxError, match=message):
        train(write_table(tmp_path / "t.csv", ["text", "sdg"], rows), out=tmp_path / "model")
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--epochs", "3"], "no epochs setting"),
        (["--validated-only"], "Add --store"),
        (["--kind", "zero-shot"], "learns from nothing"),
    ],
)
def test_an_option_that_would_do_nothing_is_wrong_usage(options, message, run, training_file, tmp_path):
    result = run("train", "sdg", training_file, "--out", tmp_path, *options)
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_a_model_is_replaced_but_other_files_never_are(tfidf_model, training_file, tmp_path):
    folder = shutil.copytree(tfidf_model, tmp_path / "model")
    train(training_file, out=folder, kind="tfidf-svm", seed=5)
    (folder / "notes.txt").write_text("mine")
    with pytest.raises(gridx.GridxError, match=r"notes\.txt"):
        train(training_file, out=folder, kind="tfidf-svm", seed=6)
    assert json.loads((folder / "model.json").read_text())["seed"] == 5


def test_pickled_weights_are_refused(tfidf_model, tmp_path):
    folder = shutil.copytree(tfidf_model, tmp_path / "model")
    np.savez(folder / "weights.npz", np.array([{"any": "object"}]), np.zeros(3))
    with pytest.raises(gridx.GridxError, match="damaged"):
        gridx.SdgClassifier.load(folder)
