"""A pytest plugin for which tests run: the quick ones alone, and those that must not skip."""

import os
from fnmatch import fnmatch
from pathlib import Path

import pytest

TESTS = Path(__file__).parent
# Patterns below tests/. With the default network they take a report from its PDF to a search and its figures.
QUICK = (
    "reading/*",
    "taxonomy/*",
    "spreadsheets/*",
    "figures/*",
    "labelling/test_candidates.py",
    "labelling/test_policies.py",
    "labelling/test_scorer.py",
    "judging/test_rules.py",
    "store/test_codes.py",
    "store/test_search.py",
    "analysis/test_compare.py",
)
SLOW_FIXTURES = {"shared", "ollama"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Only tests that need no PyTorch, server or real report.")


def pytest_ignore_collect(collection_path, config):
    if config.getoption("quick") and collection_path.match("test_*.py"):
        return not any(fnmatch(collection_path.relative_to(TESTS).as_posix(), pattern) for pattern in QUICK) or None
    return None


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        items[:] = [item for item in items if SLOW_FIXTURES.isdisjoint(item.fixturenames)]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    skipped = report.skipped and not hasattr(report, "wasxfail")
    if skipped and "shared" in item.fixturenames and os.environ.get("GRIDX_TEST_SHARED"):
        report.outcome, report.longrepr = "failed", f"Skipped although ../shared is there. {report.longrepr[2]}"
    return report
