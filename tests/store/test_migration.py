import json
import re
import shutil
import tarfile
from pathlib import Path

import pytest

import gridx
from gridx.store import migrations
from gridx.store.database import Database
from tests.store.release_f3244e8 import script

RELEASE = Path(script.__file__).parent
READ_BY_RELEASE = json.loads((RELEASE / "read.json").read_text())


class Killed(BaseException):
    pass


@pytest.fixture
def old(tmp_path):
    with tarfile.open(RELEASE / "store.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / "store"


def cut_to(now, then):
    """What is read now, without the fields that the release did not have."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {field: cut_to(now[field], value) for field, value in then.items()}
    if isinstance(then, list) and len(now) == len(then):
        return list(map(cut_to, now, then))
    return now


def assert_whole(path):
    assert cut_to(script.read(gridx.Store(path)), READ_BY_RELEASE) == READ_BY_RELEASE


def files_of(folder):
    return {path: path.read_bytes() for path in folder.glob("*.*/**/*") if path.is_file()}


def test_a_format_1_store_opens_whole_and_says_so_once(old, run):
    assert "from format 1 to 2 (roles, table cells" in run("stats", "--store", old).stderr
    assert_whole(old)
    assert "format" not in run("stats", "--store", old).stderr
    store = gridx.Store(old)
    assert all(review["reviewed_at"] and not review["reviewer"] for review in store.reviews())
    assert [report.inferred for report in store.reports()] == [[]]


def test_a_program_for_the_release_still_runs(tmp_path, sample_pdf):
    shutil.copy(sample_pdf, tmp_path)
    store = gridx.Store(tmp_path / "store")
    script.write(store, tmp_path)
    now = script.read(store)
    for table in ("reports", "paragraphs", "reviews"):
        assert now[table][-1].keys() >= READ_BY_RELEASE[table][-1].keys()


def test_a_kill_before_the_commit_leaves_the_old_store_untouched(old, monkeypatch):
    before, manifest = files_of(old), (old / "gridx.json").read_text()

    def kill(*_):
        raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(Database, "_save", kill)
        gridx.Store(old).reports()
    assert (files_of(old), (old / "gridx.json").read_text()) == (before, manifest)
    assert_whole(old)


@pytest.mark.parametrize("tables_moved", [0, 3])
def test_after_the_commit_the_next_command_finishes_it(old, monkeypatch, tables_moved):
    rename, moved = Path.rename, []

    def rename_some(path, target):
        if len(moved) == tables_moved:
            raise Killed
        moved.append(rename(path, target))

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(Path, "rename", rename_some)
        gridx.Store(old).reports()
    assert_whole(old)
    assert not migrations.is_due(old, Database(old).manifest)


def test_what_needs_the_pdf_is_stale_until_it_is_indexed_again(old, run):
    assert re.search("no cells.*gridx relabel.*gridx index .*sample.pdf", run("reports", "--store", old).stderr)
    store = gridx.Store(old)
    store.index(old.parent / "sample.pdf")
    report = store.reports()[-1]
    assert (report.stale, report.company, report.sector) == (None, "Brindlemoor Ceramics", "Materials")
    assert any(paragraph.table for paragraph in store.show("sample.pdf"))
    assert [review["placed"] for review in store.reviews()] == [True] * 3
