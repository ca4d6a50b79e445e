"""Runs a module of gridx in a process of its own."""

import subprocess
import sys
from pathlib import Path


def command_for(module: str, *arguments: str | Path) -> list[str]:
    # With -P, a file in the working folder cannot stand in for a module.
    return [sys.executable, "-P", "-m", module, *map(str, arguments)]


def failure_of(module: str, *arguments: str | Path) -> str | None:
    """Runs it to its end. If it fails, this is the last line that it wrote to stderr."""
    done = subprocess.run(
        command_for(module, *arguments), capture_output=True, text=True, errors="replace", check=False
    )
    if not done.returncode:
        return None
    return done.stderr.strip().rpartition("\n")[2] or f"exit status {done.returncode}"
