"""Runs whole processes for the benchmarks that time them."""

import contextlib
import os
import subprocess
import sys
import time
from collections.abc import Iterator

import psutil

GRIDX = [sys.executable, "-m", "gridx"]


def timed(*command: object, **environment: str) -> tuple[float, str]:
    """The seconds that a command takes, and what it prints."""
    start = time.perf_counter()
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, env=os.environ | environment)
    if done.returncode:
        sys.exit(done.stderr)
    return time.perf_counter() - start, done.stdout


def memory_of(*command: object, **environment: str) -> Iterator[float]:
    """While a command runs, the GB that it holds together with its children, ten times a second."""
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, env=os.environ | environment)
    while True:
        with contextlib.suppress(psutil.NoSuchProcess):
            yield sum(it.memory_info().rss for it in [process, *process.children(recursive=True)]) / 1e9
        with contextlib.suppress(psutil.TimeoutExpired):
            if process.wait(0.1):
                sys.exit(f"{command} failed")
            return
