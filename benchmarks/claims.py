"""The CPU time of one report's claims in a store, against release f3244e8. The store is not changed.

The release gets the report's prose as a file, which spares it a store's work. Every run is a whole process.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

from processes import GRIDX, timed

from gridx.store.database import Database
from gridx.store.snapshot import Snapshot


def cpu_seconds(*command: object, **environment: str) -> float:
    before = os.times()
    timed(*command, **environment)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main(arguments: argparse.Namespace, scratch: Path) -> None:
    snapshot = Snapshot(Database(arguments.store))
    report, prose = snapshot.one(arguments.report), scratch / "prose.jsonl"
    texts = [paragraph.text for paragraph in snapshot.parsed(report) if paragraph.kind != "table"]
    prose.write_text("\n".join(json.dumps({"text": text}) for text in texts))
    command = [sys.executable, "-P", "-m", "gridx", "claims", "--file", prose, "--model", arguments.model]
    released = cpu_seconds(*command, "--format", "csv", PYTHONPATH=str(arguments.release))
    print(f"{report.pages} pages. Release: {100 * released / report.pages:.0f} s per 100 pages", flush=True)
    for number, model in enumerate(["shipped", arguments.model]):
        command = [*GRIDX, "claims", "--model", model, "--format", "csv"]
        # A trained model is converted once, at its first use.
        timed(*command, "We saved water.")
        store = shutil.copytree(arguments.store, scratch / str(number))
        seconds = cpu_seconds(*command, "--store", store, "--report", arguments.report)
        print(f"{model}: {100 * seconds / report.pages:.0f} s per 100 pages, {seconds / released:.2f} of that time")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", type=Path, help="one that holds no claims yet")
    parser.add_argument("report")
    parser.add_argument("release", type=Path, help="a checkout of the release")
    parser.add_argument("model", type=Path, help="from the release's `gridx train claims`")
    with tempfile.TemporaryDirectory() as folder:
        main(parser.parse_args(), Path(folder))
