import subprocess
import sys

import pytest

import gridx
from gridx.classifiers.graph import word_graph

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
TEXTS = ["Pupils and teachers like the school.", "Safe water and sanitation.", "Solar and wind electricity."]
OPTIONS = {
    "embedding-svm": {},
    "embedding-mlp": {},
    "tfidf-svm": {},
    "tfidf-mlp": {},
    "graphsage": {"learning_rate": 0.01},
    "fine-tuned": {"encoder": MINILM, "epochs": 2, "learning_rate": 3e-4, "max_tokens": 32},
}


@pytest.fixture(scope="module", params=OPTIONS)
def trained(request, training_file, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    return gridx.SdgClassifier.train(training_file, out=folder, kind=request.param, **OPTIONS[request.param]), folder


def best(result):
    return max(result.scores, key=result.scores.get)


def test_it_learns_the_goals(trained):
    assert [best(result) for result in trained[0].classify(TEXTS)] == [4, 6, 7]


def test_a_loaded_model_gives_the_same_results(trained):
    classifier, folder = trained
    assert gridx.SdgClassifier.load(folder).classify(TEXTS) == classifier.classify(TEXTS)


def test_it_is_saved_as_data_only(trained):
    assert {path.suffix for path in trained[1].iterdir()} <= {".json", ".npz", ".safetensors", ".txt"}


def test_the_end_of_a_long_text_counts(trained):
    opening = "Water wells. " * 135
    short, long = trained[0].classify([opening, opening + "Solar panels supply electricity. " * 30])
    assert long.scores[7] > short.scores[7]


def test_blank_and_wordless_texts_keep_their_rows(trained):
    blank, _, water = trained[0].classify([" ", "42", TEXTS[1]])
    assert (blank.goals, max(blank.scores.values()), best(water)) == ([], 0, 6)


def test_words_are_joined_to_the_next_two():
    graph = word_graph("Wind, the solar 12 grid unknown power", {"wind": 5, "solar": 6, "grid": 7, "power": 8})
    assert sorted(graph.x[graph.edge_index].T.tolist()) == [[5, 6], [5, 7], [6, 7], [6, 8], [7, 8]]


def test_graphsage_names_the_missing_package(monkeypatch, training_file, tmp_path):
    monkeypatch.delitem(sys.modules, "gridx.classifiers.graph")
    monkeypatch.setitem(sys.modules, "torch_geometric.data", None)
    with pytest.raises(gridx.GridxError, match="pip install torch-geometric"):
        gridx.SdgClassifier.train(training_file, out=tmp_path, kind="graphsage")


@pytest.mark.parametrize("trained", ["embedding-svm", "fine-tuned"], indirect=True)
def test_pytorch_stays_out_of_the_process_that_classifies(trained):
    script = (
        "import sys, gridx; result, = gridx.SdgClassifier.load(sys.argv[1], device='cpu').classify('Solar power');"
        "print(result.goals[0], 'torch' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script, trained[1]], capture_output=True, text=True, check=True)
    assert done.stdout == "7 False\n"


def test_zero_shot_scores_goals_by_their_rank_in_the_reply(ollama, tmp_path):
    gridx.SdgClassifier.train(out=tmp_path, kind="zero-shot", llm=ollama.model, host=ollama.host)
    (result,) = gridx.SdgClassifier.load(tmp_path, host=ollama.host).classify(
        "Clean water and sanitation for villages."
    )
    assert [result.scores[goal] for goal in result.goals] in ([1.0], [1.0, 0.8], [1.0, 0.8, 0.6])
    assert ollama.host not in (tmp_path / "model.json").read_text()
