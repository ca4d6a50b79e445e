"""A pytest plugin for which tests run: the quick ones alone, and those that must not skip."""

import os

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    skipped = report.skipped and not hasattr(report, "wasxfail")
    if skipped and "shared" in item.fixturenames and os.environ.get("GRIDX_TEST_SHARED"):
        report.outcome, report.longrepr = "failed", f"Skipped although ../shared is there. {report.longrepr[2]}"
    return report
