import threading

import psutil
import pytest

import gridx
from tests.reports import annotations, contents, wait_until, write_report

ray = pytest.importorskip("ray", reason="the ray extra is not installed")


def busy_worker():
    return next((p for p in psutil.Process().children(recursive=True) if p.name().startswith("ray::_process")), None)


def test_a_cluster_that_loses_a_worker_stores_the_rows_of_a_local_run(tmp_path):
    pdfs = [write_report(tmp_path / f"{number}.pdf", number) for number in (1, 2)]
    (tmp_path / "bad.pdf").write_text("oops")
    local, remote = gridx.Store(tmp_path / "local"), gridx.Store(tmp_path / "remote")
    local.index(pdfs)
    cluster = ray.init(
        num_cpus=2, include_dashboard=False, object_store_memory=100_000_000, _node_ip_address="127.0.0.1"
    )
    killed = []

    def kill_a_worker():
        killed.append(wait_until(busy_worker))
        killed[0].kill()

    try:
        threading.Thread(target=kill_a_worker, daemon=True).start()
        outcomes = remote.index([*pdfs, tmp_path / "bad.pdf"], ray=cluster.address_info["address"])
    finally:
        ray.shutdown()
    assert killed
    assert [outcome.status for outcome in outcomes] == ["indexed", "indexed", "not-pdf"]
    assert contents(remote) == contents(local)
    assert [a.score for a in annotations(remote)] == pytest.approx([a.score for a in annotations(local)], abs=0.02)
