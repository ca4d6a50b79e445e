"""Writes docs/commands.md from the program's own help: python scripts/command_reference.py"""

from collections.abc import Iterator
from pathlib import Path

import click

from gridx.cli.main import main

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
_HEAD = """# Commands

This page is `gridx COMMAND --help` for every command; `python scripts/command_reference.py` writes it.
"""


def reference() -> str:
    context = click.Context(main, info_name="gridx", terminal_width=110, **main.context_settings)
    return "\n".join([_HEAD, *_sections(context)])


def _sections(context: click.Context) -> Iterator[str]:
    yield f"## {context.command_path}\n\n```text\n{context.get_help()}\n```\n"
    if isinstance(group := context.command, click.Group):
        for name in group.list_commands(context):
            yield from _sections(click.Context(group.get_command(context, name), context, name))


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
