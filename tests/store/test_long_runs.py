"""What others do to a store while a command is at work on it."""

import shutil
import subprocess
import sys
import time
from datetime import timedelta

import pytest

import gridx
from gridx.indexing import planning
from gridx.store import upkeep
from tests.reports import contents, write_report


@pytest.fixture(scope="module")
def indexed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("three")
    files = [write_report(folder / "pdfs" / f"{number}.pdf", number) for number in (1, 2, 3)]
    gridx.Store(folder / "store").index(files, company="Old", sector="Mining")
    return folder


@pytest.fixture
def store(indexed, tmp_path):
    return gridx.Store(shutil.copytree(indexed / "store", tmp_path / "store"))


@pytest.fixture
def no_grace(monkeypatch):
    monkeypatch.setattr(upkeep, "_READER_GRACE", timedelta(0))
    monkeypatch.setattr(upkeep, "_CLOCK_SLACK", timedelta(seconds=0.3))


def after_the_first_report(action):
    return lambda task, done, total: action() if (task, done) == ("Reports", 1) else None


def replace_and_compact(store):
    for policy in ("permissive", "conservative", "permissive"):
        store.relabel(policy=policy)
        time.sleep(0.35)
    upkeep.compact(store._db.table("paragraphs"), store.path)
    return [version["version"] for version in store._db.table("paragraphs").list_versions()]


@pytest.mark.parametrize("command", ["relabel", "index"])
def test_a_persons_edits_outlast_a_run(store, indexed, monkeypatch, command):
    def edit():
        other = gridx.Store(store.path)
        other.set_metadata("2.pdf", company="New", sector=None)
        other.remove("3.pdf")

    monkeypatch.setattr(planning, "READER_VERSION", -1)
    arguments = [indexed / "pdfs"] if command == "index" else []
    outcomes = getattr(store, command)(*arguments, policy="permissive", progress=after_the_first_report(edit))

    assert (outcomes[-1].status, outcomes[-1].failed) == ("removed", False)
    assert [(r.company, r.sector, r.settings.policy) for r in store.reports()] == [
        ("Old", "Mining", "permissive"),
        ("New", None, "permissive"),
    ]
    assert store._db.table("paragraphs").count_rows() == len(contents(store))


def test_relabelling_builds_on_another_runs_work(store):
    meanwhile = after_the_first_report(
        lambda: gridx.Store(store.path).relabel(ignore_content_index=True, report="3.pdf")
    )
    store.relabel(policy="permissive", progress=meanwhile)
    assert [(r.settings.ignore_content_index, r.settings.policy) for r in store.reports()][1:] == [
        (False, "permissive"),
        (True, "permissive"),
    ]


def test_claims_are_not_stored_for_a_removed_report(store):
    [removed] = store.remove("1.pdf")
    store._db.add_claims(removed.report_id, "late", {"any": []})
    assert store._db.table("claims").count_rows() == 0


def test_compaction_spares_a_living_reader(store, no_grace):
    snapshot, before = store._snapshot(), list(store._snapshot().paragraphs())
    assert snapshot.table.version in replace_and_compact(store)
    assert list(snapshot.paragraphs()) == before


def test_compaction_does_not_wait_for_a_dead_reader(store, no_grace):
    version = store._snapshot().table.version
    reader = "import os, pathlib, gridx.store.leases as it; it.take_lease(pathlib.Path({!r}), it); os._exit(0)"
    subprocess.run([sys.executable, "-c", reader.format(str(store.path))], check=True)
    assert len(list(store.path.glob("reader-*"))) == 1
    assert version not in replace_and_compact(store)
    assert not list(store.path.glob("reader-*"))
