"""Runs whole processes for the benchmarks that time them."""

import os
import subprocess
import sys
import time

GRIDX = [sys.executable, "-m", "gridx"]


def timed(*command: object, **environment: str) -> tuple[float, str]:
    """The seconds that a command takes, and what it prints."""
    start = time.perf_counter()
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, env=os.environ | environment)
    if done.returncode:
        sys.exit(done.stderr)
    return time.perf_counter() - start, done.stdout
