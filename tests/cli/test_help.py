import subprocess
import sys
from pathlib import Path

import click
import pytest

import gridx
from gridx.cli.main import main

ROOT = Path(__file__).parents[2]
MANUAL = [ROOT / "README.md", *(page for page in (ROOT / "docs").glob("*.md") if page.name != "commands.md")]


def commands(group=main, path=()):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield from commands(command, (*path, name)) if isinstance(command, click.Group) else [" ".join((*path, name))]


@pytest.mark.parametrize("command", list(commands()))
def test_each_command_has_an_example_and_is_in_the_manual(run, command):
    assert f"gridx {command}" in run(*command.split(), "--help").stdout.partition("Example")[2]
    assert any(f"gridx {command}" in page.read_text(encoding="utf-8") for page in MANUAL)


def test_help_loads_nothing_heavy():
    script = (
        "import sys; from gridx.cli.main import main\n"
        f"for command in {list(commands())!r}: main([*command.split(), '--help'], standalone_mode=False)\n"
        "print(*sys.modules, file=sys.stderr)"
    )
    loaded = set(
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stderr.split()
    )
    assert "gridx.cli.label" in loaded
    assert not loaded & {"numpy", "pydantic", "torch", "lancedb", "pymupdf", "faiss"}


def test_each_public_name_is_documented():
    assert [name for name in gridx.__all__ if not getattr(gridx, name).__doc__] == []
