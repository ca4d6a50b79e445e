"""The path that ARM machines take. PyTorch and FAISS each bring an OpenMP, and crash together on macOS."""

import pytest

import gridx

SMALL_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
LIST_IMPORTS = """
import os, sys
imports = open(os.path.join(os.environ["IMPORTS"], str(os.getpid())), "w", buffering=1)
sys.addaudithook(lambda event, given: event == "import" and print(given[0].partition(".")[0], file=imports))
"""


@pytest.fixture
def loaded(gridx_after, tmp_path_factory):
    """For each process that a command starts, which of the libraries in question it loads."""

    def command(*arguments):
        folder = tmp_path_factory.mktemp("imports")
        done = gridx_after(LIST_IMPORTS, *arguments, IMPORTS=str(folder), GRIDX_RUNTIME="onnx")
        assert done.returncode == 0, done.stderr
        return [
            set(file.read_text().split()) & {"faiss", "torch", "onnxruntime", "openvino"} for file in folder.iterdir()
        ]

    return command


def test_the_main_job_runs_on_onnx_runtime_alone(loaded, sample_pdf):
    gridx.Installation().setup()
    assert set().union(*loaded("index", sample_pdf, "--no-validate")) == {"faiss", "onnxruntime"}
    for arguments in (
        ["label", "We saved water.", "--no-validate"],
        ["label", "We saved water.", "--no-validate", "--method", "paper"],
        ["search", "water"],
        ["claims"],
        ["classify", "We saved water."],
    ):
        assert {"onnxruntime"} <= set().union(*loaded(*arguments)) <= {"faiss", "onnxruntime"}, arguments


def test_a_model_that_needs_torch_never_meets_faiss(loaded, store, tmp_path):
    # --policy labels the store's paragraphs anew, which takes FAISS.
    training = ["--kind", "fine-tuned", "--encoder", SMALL_ENCODER, "--epochs", 1, "--max-tokens", 16]
    processes = loaded("train", "sdg", "--store", store.path, "--policy", "permissive", *training, "--out", "model")
    assert {"faiss", "torch"} <= set().union(*processes)
    processes += loaded("classify", "We saved water.", "--model", "model")
    assert not any({"faiss", "torch"} <= libraries for libraries in processes)
