import os
import subprocess
import sys

import pytest

from tests.selection import QUICK, TESTS, TORCH_FILES

NEEDS_SHARED = """
import pytest

@pytest.fixture
def shared():
    pytest.skip("not found")

def test_it(shared): ...
"""


@pytest.fixture
def outcome_of(tmp_path):
    def run(source, *arguments, **variables):
        (tmp_path / "test_it.py").write_text(source)
        variables |= {"PYTHONPATH": str(TESTS.parent), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        command = [sys.executable, "-m", "pytest", "-p", "tests.selection", *arguments]
        return subprocess.run(command, cwd=tmp_path, env=os.environ | variables, capture_output=True, text=True).stdout

    return run


@pytest.mark.parametrize(("is_there", "outcome"), [("", "1 skipped"), ("1", "1 error")])
def test_a_test_may_not_skip_for_data_that_is_there(outcome_of, is_there, outcome):
    assert outcome in outcome_of(NEEDS_SHARED, GRIDX_TEST_SHARED=is_there)


def test_a_run_fails_if_it_loads_torch_beside_faiss(outcome_of):
    source = "import sys\ndef test_it(): sys.modules.update(torch=sys, faiss=sys)"
    assert "PyTorch beside FAISS" in outcome_of(source, "--torch=without")


def test_the_listed_tests_are_there():
    assert [name for name in (*QUICK, *TORCH_FILES) if not (TESTS / name).exists()] == []
