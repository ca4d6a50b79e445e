"""What the demo's small installation can do, and what it says of the rest."""

import pytest

HIDE_TORCH = """
import sys
sys.modules.update(dict.fromkeys(["torch", "transformers", "sentence_transformers", "onnx"]))
"""
REMEDY = "`python scripts/run.py install`"


@pytest.fixture
def small(gridx_after, tmp_path):
    """With no model on the machine, and none to be had."""
    empty = {"GRIDX_HOME": str(tmp_path / "home"), "HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "1"}
    return lambda *arguments: gridx_after(HIDE_TORCH, *arguments, **empty)


def test_the_default_needs_neither_torch_nor_a_download(small, sample_pdf):
    assert small("index", sample_pdf, "--no-validate").returncode == 0
    assert "Scope 1" in small("search", "scope 1 emissions", "--format", "json").stdout


def test_setup_says_what_it_had_to_leave(small):
    done = small("setup", "--no-pull")
    assert done.returncode == 0
    assert "--method paper" in done.stderr and REMEDY in done.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ["label", "We saved water.", "--no-validate", "--method", "paper"],
        ["setup", "--no-pull", "--indexes", "multilingual"],
        ["train", "claims", "--train", "statements.json", "--val", "statements.json", "--out", "model"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_what_needs_torch_names_the_remedy(small, tmp_path, arguments):
    (tmp_path / "statements.json").write_text('[{"text": "We cut waste.", "aspects": {"waste": ["implemented"]}}]')
    done = small(*arguments)
    assert done.returncode == 1
    assert REMEDY in done.stderr and "Traceback" not in done.stderr
