"""Time the claims of one report in a store, against all-mpnet-base-v2 run plainly on all its sentences.

The plain run is float32, in batches of 16 in reading order, and its loading is not counted. The store is not changed.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer

from gridx.claims.recipe import Recipe
from gridx.models.hub import model_folder
from gridx.sentences import sentence_spans
from gridx.store.database import Database
from gridx.store.snapshot import Snapshot

BATCH = 16


def gridx_seconds(store: Path, report: str, model: str) -> float:
    """A whole process. A trained model is converted first, which is done once."""
    command = [sys.executable, "-m", "gridx", "claims", "--model", model]
    subprocess.run([*command, "We saved water."], check=True, capture_output=True)
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(store, Path(scratch, "store"))
        start = time.perf_counter()
        subprocess.run(
            [*command, "--store", copy, "--report", report, "--format", "csv"], check=True, capture_output=True
        )
        return time.perf_counter() - start


def plain_seconds(sentences: list[str]) -> float:
    folder = model_folder(Recipe.encoder)
    tokenizer, network = AutoTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder)
    start = time.perf_counter()
    with torch.no_grad():
        for first in range(0, len(sentences), BATCH):
            network(**tokenizer(sentences[first : first + BATCH], padding=True, truncation=True, return_tensors="pt"))
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", type=Path, help="one that holds no claims yet")
    parser.add_argument("report")
    parser.add_argument("models", nargs="*", default=["shipped"])
    arguments = parser.parse_args()
    snapshot = Snapshot(Database(arguments.store))
    report = snapshot.one(arguments.report)
    texts = [paragraph.text for paragraph in snapshot.parsed(report) if paragraph.kind != "table"]
    sentences = [text[start:end] for text in texts for start, end in sentence_spans(text)]
    plain = plain_seconds(sentences)
    print(f"{report.pages} pages, {len(sentences)} sentences. Plain encoder: {plain:.1f} s")
    for model in arguments.models:
        seconds = gridx_seconds(arguments.store, arguments.report, model)
        print(f"{model}: {100 * seconds / report.pages:.1f} s per 100 pages, {plain / seconds:.1f} times as fast")


if __name__ == "__main__":
    main()
