import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest
from openpyxl import load_workbook

from gridx.cli.main import main
from scripts.command_reference import PAGE, reference

ROOT = Path(__file__).parents[1]
MANUAL = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def code_in(text):
    return re.findall(r"```.*?```|`[^`]+`", text, re.DOTALL)


def test_the_command_reference_is_the_programs_own():
    assert read(PAGE) == reference(), "Run `python scripts/command_reference.py`."


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_links_lead_to_a_page_and_a_heading(page):
    def anchors(target):
        headings = re.findall(r"^#+ (.*)", read(target), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page))
    targets = [(page.parent / name if name else page, anchor) for name, anchor in links]
    assert [it for it in targets if not it[0].exists() or (it[1] and it[1] not in anchors(it[0]))] == []


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_the_commands_and_options_that_a_page_shows_exist(page):
    unknown = []
    for line in re.findall(r"(?:^|^\$ |`)gridx ([a-z][^`#\n]*)", "".join(code_in(read(page))), re.MULTILINE):
        command, words = main, line.split()
        while isinstance(command, click.Group) and words and words[0][0] != "-":
            command = command.get_command(None, words.pop(0))
        known = {flag for it in command.params for flag in it.opts + it.secondary_opts} if command else set()
        if not command or set(re.findall(r"(?<!\S)--[\w-]+", line)) - known - {"--help"}:
            unknown.append(line)
    assert unknown == []


def test_the_architecture_names_files_that_exist():
    files = re.findall(r"`([\w/]+\.py)`", read("docs/architecture.md"))
    assert len(files) > 20
    assert [file for file in files if not (ROOT / "gridx" / file).exists()] == []


def test_the_tutorial_leads_to_a_cited_peer_table(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tutorial = read("docs/tutorial.md")
    subprocess.run([sys.executable, ROOT / "examples/make_peers.py", "peers"], check=True)
    assert "python examples/make_peers.py peers\n" in tutorial
    results = [
        run(*shlex.split(command), env={"COLUMNS": "200"})
        for command in re.findall(r"```console\ngridx (.*)", tutorial)
    ]
    assert [result.exit_code for result in results] == [0] * 7
    promised = re.findall(r"`([\d,]+ t CO2e|304-2)`", tutorial)
    assert len(promised) == 4
    assert [words for words in promised if words not in "".join(result.stdout for result in results)] == []
    cells = {cell.value: cell for row in load_workbook("peers.xlsx").worksheets[0] for cell in row}
    for value, page in ((18240, "brindlemoor-2024.pdf#page=4"), (141600, "hallowfield-2024.pdf#page=2")):
        link = cells[value].hyperlink
        assert f"{link.target}#{link.location}".removesuffix("#None").endswith(page)
