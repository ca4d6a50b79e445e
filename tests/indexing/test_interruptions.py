"""Real processes, killed or starved of disk."""

import os
import shutil
import signal
import subprocess
import sys
from collections import Counter

import pytest

import gridx
from tests.reports import ScriptedJudge, annotations, contents, start, wait_until, write_report
from tests.servers import chat_reply, faulty_ollama

REPORTS = 3


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    for number in range(1, REPORTS + 1):
        write_report(folder / f"{number}.pdf", number)
    return folder


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory, folder):
    store = gridx.Store(tmp_path_factory.mktemp("undisturbed") / "store")
    store.index(folder)
    return store


def kill_at(process, store, pattern, count, signal_number=None):
    """Signal the process as soon as `count` files match, which is in the middle of a write or just after it."""
    wait_until(lambda: len(list(store.path.glob(pattern))) >= count or process.poll() is not None)
    process.send_signal(signal_number) if signal_number else process.kill()
    _, errors = process.communicate()
    assert process.returncode != 0, "it finished before the signal"
    return errors


def assert_whole_or_absent(store, complete):
    if (store.path / "gridx.json").exists():
        held = contents(store)
        assert held == [row for row in complete if row[0] in {row[0] for row in held}]
        assert len(store.search("water", limit=100)) == len(held)


@pytest.mark.parametrize(
    ("pattern", "count"),
    [
        ("*.lance", 1),
        ("*.lance", 5),
        ("paragraphs.lance/data/*", 1),
        ("paragraphs.lance/_versions/*.manifest", 3),
        ("reports.lance/data/*", 1),
        ("paragraphs.lance/_versions/*.manifest", 4),
        ("reports.lance/_versions/*.manifest", 3),
        ("paragraphs.lance/data/*", REPORTS + 1),
    ],
)
def test_index_survives_kill_9(tmp_path, folder, undisturbed, pattern, count):
    store = gridx.Store(tmp_path / "store")
    kill_at(start("index", folder, "--store", store.path, "--no-validate"), store, pattern, count)
    assert_whole_or_absent(gridx.Store(store.path), contents(undisturbed))
    store.index(folder)
    assert contents(store) == contents(undisturbed)
    assert store._db.table("paragraphs").count_rows() == len(contents(undisturbed))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_ends_index_quietly(tmp_path, folder, undisturbed):
    store = gridx.Store(tmp_path / "store")
    # A shell may start the tests with SIGINT ignored.
    listening = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    process = start("index", folder, "--store", store.path, "--no-validate", **listening)
    assert "Traceback" not in kill_at(process, store, "paragraphs.lance/data/*", 1, signal.SIGINT)
    assert_whole_or_absent(gridx.Store(store.path), contents(undisturbed))
    store.index(folder)
    assert contents(store) == contents(undisturbed)


@pytest.mark.parametrize("pattern", ["paragraphs.lance/_versions/*.manifest", "reports.lance/_versions/*.manifest"])
def test_relabel_survives_kill_9(tmp_path, undisturbed, pattern):
    store, expected = (gridx.Store(shutil.copytree(undisturbed.path, tmp_path / name)) for name in "ab")
    expected.relabel(policy="permissive")
    before = len(list(store.path.glob(pattern)))
    kill_at(
        start("relabel", "--store", store.path, "--policy", "permissive"),
        store,
        pattern,
        before + 1,
    )
    for report in store.reports():
        whole = [[row for row in contents(either) if row[0] == report.report] for either in (undisturbed, expected)]
        assert [row for row in contents(store) if row[0] == report.report] in whole
    store.relabel(policy="permissive")
    assert contents(store) == contents(expected)


def test_validate_survives_kill_9(store):
    with faulty_ollama(lambda n: chat_reply(Yes=0) if n == 1 else (503, {})) as server:
        process = start("validate", "--store", store.path, "--llm", server.model, "--host", server.host, "--judge-all")
        kill_at(process, store, "answers.lance/_versions/*.manifest", 2)
    assert sum(a.p_yes is not None for a in annotations(store)) == 1
    assert store.validate(ScriptedJudge(), judge_all=True).asked == len(annotations(store)) - 1


def test_two_processes_make_no_duplicates_and_search_works_meanwhile(tmp_path, folder, undisturbed):
    store = gridx.Store(tmp_path / "store")
    processes = [start("index", folder, "--store", store.path, "--no-validate") for _ in range(2)]
    wait_until((store.path / "gridx.json").exists)
    while any(process.poll() is None for process in processes):
        assert set(Counter(hit.report for hit in store.search(near="305-1", limit=100)).values()) <= {3}
    assert [(process.communicate()[1], process.returncode) for process in processes] == [("", 0)] * 2
    assert contents(store) == contents(undisturbed)
    assert store._db.table("paragraphs").count_rows() == len(contents(undisturbed))


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", disk]
    if sys.platform != "linux" or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("mounting a small disk needs root on Linux")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def fill(disk, leaving):
    (disk / "ballast").write_bytes(bytes(shutil.disk_usage(disk).free - leaving))


@pytest.mark.parametrize("free_kb", [0, 24, 80, 100, 112, 140])
def test_index_survives_a_full_disk(small_disk, folder, undisturbed, free_kb):
    store = gridx.Store(small_disk / "store")
    fill(small_disk, free_kb * 1024)
    with pytest.raises(gridx.GridxError, match="free space"):
        store.index(folder)
    assert_whole_or_absent(gridx.Store(store.path), contents(undisturbed))
    (small_disk / "ballast").unlink()
    store.index(folder)
    assert contents(store) == contents(undisturbed)


def test_relabel_and_validate_survive_a_full_disk(small_disk, undisturbed):
    store = gridx.Store(shutil.copytree(undisturbed.path, small_disk / "store"))
    fill(small_disk, os.statvfs(small_disk).f_frsize)
    for write in (lambda: store.relabel(policy="permissive"), lambda: store.validate(ScriptedJudge(), judge_all=True)):
        with pytest.raises(gridx.GridxError, match="free space"):
            write()
        assert contents(store) == contents(undisturbed)
