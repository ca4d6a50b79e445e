import logging
import threading
from logging.handlers import BufferingHandler

import psutil
import pytest

import gridx
from tests.reports import annotations, contents, wait_until, write_report

ray = pytest.importorskip("ray", reason="the ray extra is not installed")


def busy_worker():
    return next((p for p in psutil.Process().children(recursive=True) if p.name().startswith("ray::_process")), None)


@pytest.fixture(scope="module")
def cluster():
    started = ray.init(
        num_cpus=2, num_gpus=0, include_dashboard=False, object_store_memory=100_000_000, _node_ip_address="127.0.0.1"
    )
    yield started.address_info["address"]
    ray.shutdown()


def test_a_cluster_that_loses_a_worker_stores_the_rows_of_a_local_run(tmp_path, cluster):
    pdfs = [write_report(tmp_path / f"{number}.pdf", number) for number in (1, 2)]
    (tmp_path / "bad.pdf").write_text("oops")
    local, remote = gridx.Store(tmp_path / "local"), gridx.Store(tmp_path / "remote")
    local.index(pdfs)
    killed = []

    def kill_a_worker():
        killed.append(wait_until(busy_worker))
        killed[0].kill()

    threading.Thread(target=kill_a_worker, daemon=True).start()
    outcomes = remote.index([*pdfs, tmp_path / "bad.pdf"], ray=cluster)
    assert killed
    assert [outcome.status for outcome in outcomes] == ["indexed", "indexed", "not-pdf"]
    assert contents(remote) == contents(local)
    assert [a.score for a in annotations(remote)] == pytest.approx([a.score for a in annotations(local)], abs=0.02)


def test_a_workers_warnings_reach_the_driver(tmp_path, cluster, monkeypatch):
    pdf = write_report(tmp_path / "torn.pdf")
    pdf.write_bytes(pdf.read_bytes().partition(b"startxref")[0] + b"startxref\n7\n%%EOF\n")
    heard = BufferingHandler(100)
    monkeypatch.setattr(logging.getLogger("gridx"), "handlers", [heard])
    gridx.Store(tmp_path / "store").index(pdf, ray=cluster)
    assert any(record.getMessage().startswith("torn.pdf is damaged") for record in heard.buffer)


def test_asking_for_a_gpu_that_no_node_has_fails_at_once(tmp_path, cluster):
    with pytest.raises(gridx.GridxError, match="No node of the Ray cluster has a GPU"):
        gridx.Store(tmp_path / "store", device="cuda").index(write_report(tmp_path / "a.pdf"), ray=cluster)
