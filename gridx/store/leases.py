"""Tells compaction which readers are alive. Each holds a lock on a file of its own, which ends with its process."""

import secrets
import time
import weakref
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

_NAME = "reader-{}.lock"


def take_lease(store: Path, reader: object) -> None:
    """Keep what the store holds now on disk for as long as `reader` lives."""
    lock = FileLock(store.resolve() / _NAME.format(f"{time.time_ns()}-{secrets.token_hex(4)}"), thread_local=False)
    # One who may not write to the store can still read it.
    with suppress(OSError):
        lock.acquire(blocking=False)
        weakref.finalize(reader, _end, lock)


def oldest_lease(store: Path, before: float) -> float:
    """When the oldest living reader began, or `before` if that is earlier. Dead readers' files are deleted."""
    for began, path in sorted((int(path.name.split("-")[1]) / 1e9, path) for path in store.glob(_NAME.format("*-*"))):
        if began < before:
            try:
                lock = FileLock(path)
                lock.acquire(blocking=False)
            except OSError:
                return began
            _end(lock)
    return before


def _end(lock: FileLock) -> None:
    lock.release()
    with suppress(OSError):
        Path(lock.lock_file).unlink()
