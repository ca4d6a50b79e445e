"""Runs jobs on a Ray cluster. The driver alone writes to the store."""

import logging
import sys
import tempfile
from collections import deque
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import replace
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

from gridx.errors import GridxError
from gridx.indexing.reader_process import ReaderProcess
from gridx.indexing.stages import Job, Labelled, annotate, read
from gridx.labelling.scorer import Scorer
from gridx.models.encoder import encoder_for
from gridx.store.records import Report

_RETRIES = 3
_CPUS_PER_TASK = 2


def run_on_ray(jobs: Iterable[Job], address: str, indexes: str | None, device: str) -> Generator[Labelled | Report]:
    """For each job its rows, or its report with the cause of failure. Workers need no shared disk."""
    try:
        import ray
    except ImportError as error:
        raise GridxError("--ray needs Ray. Install gridx with its `ray` extra.") from error
    connected_before = ray.is_initialized()
    try:
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False, ignore_reinit_error=True)
    except (ConnectionError, ValueError) as error:
        raise GridxError(f"No Ray cluster answers at {address}. Start one with `ray start --head`.") from error
    try:
        cpus = _cpus_of_able_nodes(device)
        task = ray.remote(_process).options(
            num_cpus=min(max(cpus), _CPUS_PER_TASK), num_gpus=int(device == "cuda"), max_retries=_RETRIES
        )
        running: deque[tuple[Job, Any]] = deque()
        for job in jobs:
            files = [path.read_bytes() for path in (job.path, job.content_index_file) if path]
            running.append((job, task.remote(job, files, indexes, device)))
            if len(running) > sum(cpus):
                yield _result(*running.popleft())
        while running:
            yield _result(*running.popleft())
    finally:
        if not connected_before:
            ray.shutdown()


def _cpus_of_able_nodes(device: str) -> list[int]:
    """A task must fit on one node, or Ray waits for such a node for ever."""
    import ray

    nodes = [node["Resources"] for node in ray.nodes() if node["Alive"]]
    if device == "cuda":
        nodes = [node for node in nodes if node.get("GPU", 0) >= 1]
        if not nodes:
            raise GridxError("No node of the Ray cluster has a GPU. Add one, or use --device cpu.")
    # A head with no CPUs may start workers on demand.
    return [max(1, int(node.get("CPU", 0))) for node in nodes]


def _result(job: Job, reference: Any) -> Labelled | Report:
    import ray

    try:
        result, notices = ray.get(reference)
    except ray.exceptions.RayError as error:
        last_line = str(error).strip().rpartition("\n")[2]
        cause = f"{job.report.report} failed on the cluster ({last_line}). Run the command again."
        return job.report.model_copy(update={"status": "failed", "cause": cause})
    for notice in notices:
        logging.getLogger(__name__).warning("%s", notice)
    return result


def _process(job: Job, files: list[bytes], indexes: str | None, device: str) -> tuple[Labelled | Report, list[str]]:
    """On a worker: the job's result, and the warnings that the driver must show."""
    notices = BufferingHandler(sys.maxsize)
    notices.setLevel(logging.WARNING)
    logging.getLogger("gridx").addHandler(notices)
    try:
        return _read_and_label(job, files, indexes, device), [record.getMessage() for record in notices.buffer]
    finally:
        logging.getLogger("gridx").removeHandler(notices)


def _read_and_label(job: Job, files: list[bytes], indexes: str | None, device: str) -> Labelled | Report:
    scorer = Scorer.load(indexes, device, job.settings.encoder)
    if scorer.fingerprint != job.settings.labeller:
        raise GridxError("a worker has other label indexes than the driver; install the same gridx on each")
    with tempfile.TemporaryDirectory() as folder, closing(ReaderProcess()) as reader:
        copies = {}
        for field, content in zip(("path", "content_index_file"), files, strict=False):
            copies[field] = Path(folder, field, getattr(job, field).name)
            copies[field].parent.mkdir()
            copies[field].write_bytes(content)
        document = read(replace(job, path=copies["path"], content_index_file=copies.get("content_index_file")), reader)
    if isinstance(document, Report):
        return document
    return annotate(job, document, scorer, encoder_for(scorer.encoder, None, device), {})
