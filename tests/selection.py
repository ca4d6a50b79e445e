"""A pytest plugin for which tests run: the quick ones, those with PyTorch, and those that must not skip."""

import os
import re
import sys
from pathlib import Path

import pytest

TESTS = Path(__file__).parent
# Folders and files in tests/. With the default network they take a report from its PDF to a search and its figures.
QUICK = (
    "api",
    "reading",
    "taxonomy",
    "spreadsheets",
    "figures",
    "labelling/test_candidates.py",
    "labelling/test_policies.py",
    "labelling/test_scorer.py",
    "judging/test_rules.py",
    "store/test_codes.py",
    "store/test_search.py",
    "analysis/test_compare.py",
    "test_sentences.py",
)
SLOW_FIXTURES = {"shared", "ollama"}
# What loads PyTorch into pytest's own process, where on macOS it would crash beside FAISS.
TORCH_FILES = ("claims/test_mathematics.py", "classifiers/test_kinds.py")
TORCH_FIXTURES = {"tiny", "torch"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Only tests that need no PyTorch, server or real report.")
    parser.addoption("--torch", choices=("with", "without"), help="Only tests that load PyTorch, or only the others.")


def pytest_ignore_collect(collection_path, config):
    """Unread, the other tests and their folders' fixtures import nothing."""
    if config.getoption("torch") == "without" and _imports_torch(collection_path):
        return True
    if not config.getoption("quick"):
        return None
    paths = [TESTS / name for name in QUICK]
    is_wanted = any(path.is_relative_to(collection_path) or collection_path.is_relative_to(path) for path in paths)
    return None if is_wanted else True


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        items[:] = [item for item in items if SLOW_FIXTURES.isdisjoint(item.fixturenames) and not _is_of_paper(item)]
    if part := config.getoption("torch"):
        items[:] = [item for item in items if _needs_torch(item) == (part == "with")]


def _is_of_paper(item):
    """`--method paper` has an encoder of its own, which has to be downloaded and converted."""
    return "paper" in re.split(r"[\W_]", item.name)


def _imports_torch(path):
    return any(path == TESTS / name for name in TORCH_FILES)


def _needs_torch(item):
    return _imports_torch(item.path) or not TORCH_FIXTURES.isdisjoint(item.fixturenames)


@pytest.fixture(scope="session", autouse=True)
def torch_and_faiss_stay_apart(pytestconfig):
    yield
    if pytestconfig.getoption("torch") and {"torch", "faiss"} <= sys.modules.keys():
        pytest.fail("Tests loaded PyTorch beside FAISS. List what loads PyTorch in tests/selection.py.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    skipped = report.skipped and not hasattr(report, "wasxfail")
    if skipped and "shared" in item.fixturenames and os.environ.get("GRIDX_TEST_SHARED"):
        report.outcome, report.longrepr = "failed", f"Skipped although ../shared is there. {report.longrepr[2]}"
    return report
