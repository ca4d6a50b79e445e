"""Random sequences of commands, against a simple model of what the store should then hold."""

import random
import shutil
from dataclasses import dataclass, field
from datetime import timedelta

import pytest

import gridx
from gridx.indexing.reader_process import ReaderProcess
from gridx.spreadsheets.writer import write_rows
from gridx.store import schema, upkeep
from tests.reports import ScriptedJudge, write_report

NAMES = ("a.pdf", "b.pdf", "c.pdf")
VERSIONS = (1, 2)
STEPS = 30
ADDED = "418-1"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """By name and version, a file and its reading. Versions differ in their last paragraph."""
    folder, reader, files = tmp_path_factory.mktemp("files"), ReaderProcess(), {}
    for number, name in enumerate(NAMES, 1):
        for version in VERSIONS:
            more = [f"We planted {number}{version}0 trees along the river beside the northern quarry in the spring."]
            path = write_report(folder / str(version) / name, number, more)
            files[name, version] = path, reader.read(path, ocr=False, content_index=None, timeout=None)
    reader.close()
    return files


@dataclass
class Held:
    version: int
    policy: str = "conservative"
    sector: str | None = None


@dataclass
class Run:
    """Each command acts on the store, and on the model in the other fields."""

    store: gridx.Store
    files: dict
    draw: random.Random
    held: dict = field(default_factory=dict)
    decisions: dict = field(default_factory=dict)
    """By (name, version), the step and verdict of the latest decision on each text."""
    answered: set = field(default_factory=set)
    step: int = 0

    def texts(self, name, version):
        return [paragraph.text for paragraph in self.files[name, version][1].paragraphs]

    def index(self, name):
        version = self.draw.choice(VERSIONS)
        self.store.index(shutil.copy(self.files[name, version][0], self.store.path.parent / name))
        held = self.held.setdefault(name, Held(version))
        own = self.decisions.setdefault((name, version), {})
        for text, decision in self.decisions[name, held.version].items():
            own[text] = max(decision, own.get(text, decision))
        held.version = version

    def relabel(self, name):
        policy, names = self.draw.choice(["conservative", "permissive"]), list(self.held)
        # A person edits the store while the run is under way.
        edit = self.draw.choice([self.metadata, self.remove, self.review])
        self.store.relabel(policy=policy, progress=lambda task, done, total: done or edit(name))
        for relabelled in self.held.keys() & names:
            self.held[relabelled].policy = policy

    def metadata(self, name):
        self.held[name].sector = self.draw.choice(["Mining", "L'énergie", None])
        self.store.set_metadata(name, sector=self.held[name].sector)

    def remove(self, name):
        self.store.remove(name)
        del self.held[name]

    def review(self, name):
        decisions = self.decisions[name, self.held[name].version]
        text = self.draw.choice(self.texts(name, self.held[name].version)[-2:])
        verdict = self.draw.choice(["accepted", "accepted", "rejected", "withdrawn"])
        row = {"verdict": verdict, "report": name, "pdf_page": 1, "text": text, "gri": ADDED, "sdg": "SDG 16.10"}
        write_rows([row], self.store.path.parent / "review.csv")
        self.store.import_review(self.store.path.parent / "review.csv")
        if verdict != decisions.get(text, (0, "withdrawn"))[1]:
            decisions[text] = self.step, verdict

    def validate(self, name):
        self.store.validate(ScriptedJudge(), judge_all=True, report=name)
        self.answered |= {question for question, _ in self.machine_labels(name)}

    def compact(self, name):
        for table in schema.tables(1):
            upkeep.compact(self.store._db.table(table), self.store.path)

    def machine_labels(self, name):
        shown = self.store.show(name, include_rejected=True)
        return [((p.text, a.pair, a.role), a) for p in shown for a in p.annotations if a.gri != ADDED]

    def check(self):
        listed = [(report.report, report.settings.policy, report.sector) for report in self.store.reports()]
        assert listed == [(name, held.policy, held.sector) for name, held in sorted(self.held.items())]
        assert self.store._db.table("paragraphs").count_rows() == 4 * len(self.held)
        reviews = []
        for name, held in self.held.items():
            texts, decisions = self.texts(name, held.version), self.decisions[name, held.version]
            shown = [(p.text, ADDED in [a.gri for a in p.annotations]) for p in self.store.show(name)]
            assert shown == [(text, decisions.get(text, (0, None))[1] == "accepted") for text in texts]
            assert all((a.p_yes is not None) == (asked in self.answered) for asked, a in self.machine_labels(name))
            reviews += [(name, text, it, text in texts) for text, (_, it) in decisions.items() if it != "withdrawn"]
        assert sorted((r["report"], r["text"], r["verdict"], r["placed"]) for r in self.store.reviews()) == sorted(
            reviews
        )


@pytest.mark.parametrize("seed", range(2))
def test_the_store_holds_what_the_model_does(tmp_path, files, monkeypatch, seed):
    readings = {path.read_bytes(): document for path, document in files.values()}
    monkeypatch.setattr(ReaderProcess, "read", lambda reader, path, **_: readings[path.read_bytes()])
    monkeypatch.setattr(upkeep, "_READER_GRACE", timedelta(0))
    monkeypatch.setattr(upkeep, "_CLOCK_SLACK", timedelta(seconds=1))
    run = Run(gridx.Store(tmp_path / "store"), files, random.Random(seed))
    commands = [
        *[run.index, run.review] * 3,
        run.relabel,
        run.relabel,
        run.metadata,
        run.remove,
        run.validate,
        run.compact,
    ]
    for run.step in range(1, STEPS + 1):
        name = run.draw.choice(NAMES)
        (run.draw.choice(commands) if name in run.held else run.index)(name)
        run.check()
