"""Runs jobs on this machine, reading the next reports while one is embedded."""

import math
import os
from collections.abc import Callable, Generator, Iterable, Iterator
from queue import SimpleQueue

from gridx.concurrency import map_ahead
from gridx.indexing.reader_process import ReaderProcess
from gridx.indexing.stages import Job, Labelled, annotate, read
from gridx.labelling.scorer import Scorer
from gridx.models.embedding import Encoder
from gridx.progress import Progress
from gridx.records import Document
from gridx.store.encodings import Known
from gridx.store.records import Report

# Reading is about as much work as the network's, which uses every core that the readers leave idle.
_CORES_PER_READER = 2
_MAX_READERS = 16
_BULK_BYTES = 300_000


def run_locally(
    jobs: Iterable[Job],
    scorer: Scorer,
    encoder: Encoder,
    known: Callable[[Document], Known],
    progress: Progress,
) -> Generator[Labelled | Report]:
    """For each job its rows, or its report with the cause of failure."""
    readers = [ReaderProcess() for _ in range(min(_MAX_READERS, math.ceil((os.cpu_count() or 1) / _CORES_PER_READER)))]
    idle: SimpleQueue[ReaderProcess] = SimpleQueue()
    for reader in readers:
        idle.put(reader)

    def read_next(job: Job) -> tuple[Job, Document | Report]:
        reader = idle.get()
        try:
            return job, read(job, reader)
        finally:
            idle.put(reader)

    def loading_meanwhile() -> Iterator[Job]:
        """The models load while the first reports are read, if those look long enough for the bulk runtime."""
        for started, job in enumerate(jobs, 1):
            yield job
            if started == len(readers) and job.path.exists() and job.path.stat().st_size > _BULK_BYTES:
                scorer.load_for_bulk()

    results = map_ahead(read_next, loading_meanwhile(), len(readers))
    try:
        for job, document in results:
            if isinstance(document, Report):
                yield document
            else:
                yield annotate(job, document, scorer, encoder, known(document), progress)
    finally:
        # In this order, so that no waiting job starts a reader again.
        results.close()
        for reader in readers:
            reader.close()
