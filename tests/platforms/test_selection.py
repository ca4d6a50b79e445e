import os
import subprocess
import sys

import pytest

from tests.selection import QUICK, TESTS

NEEDS_SHARED = """
import pytest

@pytest.fixture
def shared():
    pytest.skip("not found")

def test_it(shared): ...
"""


@pytest.mark.parametrize(("is_there", "outcome"), [("", "1 skipped"), ("1", "1 error")])
def test_a_test_may_not_skip_for_data_that_is_there(tmp_path, is_there, outcome):
    (tmp_path / "test_it.py").write_text(NEEDS_SHARED)
    variables = {"GRIDX_TEST_SHARED": is_there, "PYTHONPATH": str(TESTS.parent), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "-p", "tests.selection"]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | variables, capture_output=True, text=True)
    assert outcome in done.stdout


def test_the_quick_tests_are_where_the_list_says():
    assert [name for name in QUICK if not (TESTS / name).exists()] == []
