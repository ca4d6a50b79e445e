"""Kill index, relabel, validate and the migration at random moments, beside readers: python benchmarks/kills.py [KILLS]

Each victim is a process on a small store of its own, and gets SIGKILL between its first write and its end. Readers
must see each report as it was or as it will be, and never go back. Repeating the command must then leave exactly the
rows of an undisturbed run.
"""

import multiprocessing
import os
import random
import shutil
import sys
import tarfile
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from logging import ERROR, getLogger
from pathlib import Path
from typing import Any

from growth import write_reports

import gridx
from gridx.fingerprints import file_sha256
from gridx.indexing import validation
from gridx.indexing.reader_process import ReaderProcess
from gridx.records import Document
from gridx.spreadsheets.writer import write_rows
from gridx.store import schema, upkeep

FORMAT_1 = Path(__file__).parents[1] / "tests/store/release_f3244e8/store.tar.gz"
REPORTS, PARAGRAPHS, READERS = 4, 3, 2
LONGEST_DELAY = 0.03
# Victims are forked from a process that has done the slow imports.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(["gridx.api.store", "pymupdf"])
os.environ["PYTHONWARNINGS"] = "ignore:lancedb fork support"
# So that small stores, too, commit often and are compacted.
validation._COMMIT_SECONDS, upkeep._MAX_FRAGMENTS = 0, 3
getLogger("gridx").setLevel(ERROR)


def read_once(reader: ReaderProcess, path: Path, read: Any = ReaderProcess.read, **options: Any) -> Document:
    """The parser's process never touches the store, and starting it would be most of a trial's time."""
    saved = path.with_name(f"{file_sha256(path)}.json")
    if not saved.exists():
        saved.write_text(read(reader, path, **options).model_dump_json())
    return Document.model_validate_json(saved.read_text())


ReaderProcess.read = read_once


class EvenJudge:
    name = identity = "even"
    threshold, concurrency = 0.5, 1

    def p_yes(self, prompt: str) -> float:
        return 0.9 if len(prompt) % 2 else 0.1


COMMANDS: dict[str, Callable[[gridx.Store, Path], object]] = {
    "index": lambda store, pdfs: store.index(pdfs),
    "relabel": lambda store, pdfs: store.relabel(policy="permissive"),
    "validate": lambda store, pdfs: store.validate(EvenJudge(), judge_all=True),
    "migration": lambda store, pdfs: store.reports(),
}


def run(command: str, store: Path, pdfs: Path, finished: Path | None = None) -> None:
    COMMANDS[command](gridx.Store(store), pdfs)
    if finished:
        finished.touch()


def seen(store: Path) -> tuple[dict[str, list[Any]], set[Any]]:
    """What one reader sees: each file name's reports, and the judge's answers."""
    snapshot, by_name, answers = gridx.Store(store)._snapshot(), {}, set()
    for report in snapshot.reports():
        paragraphs = snapshot.paragraphs_of(report)
        reviews = [(r.quote, r.verdict, r.outdated) for r in snapshot.reviews() if r.report_id == report.report_id]
        texts = [(p.position, p.text, p.claims, [a.pair for a in p.annotations]) for p in paragraphs]
        by_name.setdefault(report.report, []).append((report.generation, report.sector, reviews, texts))
        answers |= {(p.passage, a.pair, a.p_yes) for p in paragraphs for a in p.annotations if a.p_yes}
    return by_name, answers


def row_counts(store: Path) -> dict[str, int]:
    database = gridx.Store(store)._db
    return {name: database.table(name).count_rows() for name in schema.tables(1)}


class Trials:
    def __init__(self, command: str, start: Path, pdfs: Path) -> None:
        self.command, self.start, self.pdfs = command, start, pdfs
        self.store, self.finished, self.reads = start.with_name("victim"), start.with_name("finished"), 0
        self.before = seen(self._fresh())
        victim = self._started()
        while victim.is_alive():
            self._wait_for_files(len(self._written) + 1, victim)
        self.files = len(self._written)
        self.after, self.counts = seen(self.store), row_counts(self.store)

    def kill_once(self, draw: random.Random) -> bool:
        """Whether the kill came before the command's end. Raises AssertionError if a row is lost or doubled."""
        victim, stop = self._started(), threading.Event()
        with ThreadPoolExecutor() as threads:
            readers = [threads.submit(self._read_until, stop) for _ in range(READERS)]
            # Counting files, not seconds, spreads the kills over the writes however busy the machine is.
            self._wait_for_files(draw.randint(1, self.files), victim)
            victim.join(draw.uniform(0, LONGEST_DELAY))
            victim.kill()
            victim.join()
            stop.set()
        self.reads += sum(reader.result() for reader in readers)
        if not self.finished.exists():
            run(self.command, self.store, self.pdfs)
        assert (seen(self.store), row_counts(self.store)) == (self.after, self.counts), "the repeat left other rows"
        return not self.finished.exists()

    def _read_until(self, stop: threading.Event) -> int:
        (reports, answers), reads, is_last = self.before, 0, False
        while not is_last:
            is_last = stop.wait(0.1)
            now, now_answered = seen(self.store)
            for name in {*now, *reports}:
                assert now.get(name) in (reports.get(name), self.after[0].get(name)), f"{name} is lost or doubled"
            assert answers <= now_answered <= self.after[1], "an answer is lost"
            reports, answers, reads = now, now_answered, reads + 1
        return reads

    def _fresh(self) -> Path:
        shutil.rmtree(self.store, ignore_errors=True)
        return shutil.copytree(self.start, self.store)

    def _started(self) -> Any:
        """A victim that has just written its first file."""
        self._untouched, self._written = self._files(self._fresh()), set()
        self.finished.unlink(missing_ok=True)
        victim = PROCESSES.Process(target=run, args=(self.command, self.store, self.pdfs, self.finished))
        victim.start()
        self._wait_for_files(1, victim)
        return victim

    def _wait_for_files(self, count: int, victim: Any) -> None:
        while len(self._written) < count and victim.is_alive():
            self._written |= self._files(self.store) - self._untouched
            time.sleep(0.005)

    def _files(self, store: Path) -> set[tuple[str, str]]:
        """The tables' files, without those that are only on their way to another name."""
        kinds = (".lance", ".manifest", ".txn", ".arrow")
        return {(folder, name) for folder, _, names in os.walk(store) for name in names if name.endswith(kinds)}


def reviewed_store(folder: Path, pdfs: Path) -> Path:
    """Of half the reports. One of their files has been corrected since, so `index` supersedes it."""
    write_reports(pdfs, REPORTS, PARAGRAPHS)
    files, store = sorted(pdfs.glob("*.pdf")), gridx.Store(folder / "start")
    store.index(files[: REPORTS // 2], sector="Mining")
    review = {"verdict": "add", "gri": "2-7", "pdf_page": 1}
    sheet = [review | {"report": r.report, "text": store.show(r.report)[0].text} for r in store.reports()]
    write_rows(sheet, folder / "review.csv")
    store.import_review(folder / "review.csv")
    files[0].write_bytes(files[0].read_bytes() + b"\n")
    return store.path


def main(kills: int) -> None:
    draw = random.Random(0)
    with tempfile.TemporaryDirectory() as name, tarfile.open(FORMAT_1) as archive:
        folder, pdfs = Path(name), Path(name, "pdfs")
        pdfs.mkdir()
        archive.extractall(folder, filter="data")
        start = reviewed_store(folder, pdfs)
        for command in COMMANDS:
            trials, killed = Trials(command, folder / "store" if command == "migration" else start, pdfs), 0
            while killed < kills // len(COMMANDS):
                killed += trials.kill_once(draw)
            print(f"{command}: {killed} kills, {trials.reads} reads, no row lost or doubled", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
