"""Small reports, judges and encoders for tests of indexing."""

import subprocess
import sys
import textwrap
import time

import pymupdf

from gridx.labelling.scorer import Scorer
from gridx.models.encoder import encoder_for

GRIDX = [sys.executable, "-m", "gridx"]


def write_report(path, number=1, more=()):
    """One page of three paragraphs, whose figures differ with `number`."""
    paragraphs = [
        f"Our direct Scope 1 greenhouse gas emissions were {number},400 tonnes of CO2 equivalent this year.",
        f"We withdrew {number}20 megalitres of water from rivers and boreholes, none in water-stressed areas.",
        f"We recorded {number} work-related injuries and no fatalities among employees and contractors.",
        *more,
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    with pymupdf.open() as pdf:
        page = pdf.new_page()
        for row, paragraph in enumerate(paragraphs):
            page.insert_text((72, 150 + 70 * row), textwrap.fill(paragraph, 70), fontsize=11)
        pdf.save(path)
    return path


def contents(store):
    """Every paragraph with its labels and verdicts. Scores are left out: they repeat only within a tolerance."""
    return [
        (report.report, p.position, p.text, p.goals, [(a.pair, a.origin, a.verdict) for a in p.annotations])
        for report in store.reports()
        if report.status == "indexed"
        for p in store.show(report.report_id, include_rejected=True)
    ]


def annotations(store):
    return [
        a
        for report in store.reports()
        if report.status == "indexed"
        for p in store.show(report.report_id, include_rejected=True)
        for a in p.annotations
    ]


def link_folder(link, target):
    """On Windows a symbolic link needs a privilege, and a junction does not."""
    if sys.platform == "win32":
        subprocess.run(["cmd", "/c", "mklink", "/J", link, target], check=True, capture_output=True)
    else:
        link.symlink_to(target)


def start(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen([*GRIDX, *map(str, arguments)], **pipes | options)


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.002)
    return found


class ScriptedJudge:
    """A caller's own judge, for tests of what gridx does with given answers."""

    concurrency = 1

    def __init__(self, answer=lambda prompt: 0.9, name="scripted", threshold=0.5):
        self.name, self.identity, self.threshold = name, name, threshold
        self.prompts, self._answer = [], answer

    def p_yes(self, prompt):
        self.prompts.append(prompt)
        return self._answer(prompt)


class CountingEncoder:
    """The real encoder, keeping a list of what it was given."""

    def __init__(self):
        self._real = encoder_for(Scorer.load().encoder, None, "cpu")
        self.identity, self.windows, self.texts = self._real.identity, self._real.windows, []

    def encode(self, texts):
        self.texts += texts
        return self._real.encode(texts)
