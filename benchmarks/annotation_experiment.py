"""The GRI-SDG annotation paper's experiment: train on a store's automatic labels, and test on OSDG.

DATA holds osdg/ (votes_test.tsv and the training files *_train.*) and sdg-benchmark/benchmark.csv. The store is
copied, never changed. Figures are top-1 accuracy in percent, with 95% intervals.
"""

import argparse
import csv
import random
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import gridx
from gridx.classifiers.corpus import Source
from gridx.classifiers.evaluation import LEAST_AGREEMENT
from gridx.classifiers.families import Runtime, Settings
from gridx.classifiers.shipped import load_classifier
from gridx.classifiers.store_texts import StoreTexts
from gridx.classifiers.trained import Trained
from gridx.classifiers.training import train
from gridx.evaluation.datasets import Example
from gridx.evaluation.measures import share
from gridx.store.records import Filter

GROUPS = ("shipped", "osdg", "default", "few", "paper")
FEW, DRAWS = 6, 3
UNJUDGED, ACCEPTED = Filter(cited_only=True, include_rejected=True), Filter(cited_only=True, verdict=("accepted",))


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("store", type=Path)
    parser.add_argument("--rows", nargs="+", choices=GROUPS, default=GROUPS[:-1], help="paper asks about every label")
    parser.add_argument("--llm", default="llama3.1:8b", help="the judge")
    parser.add_argument("--judge-all", action="store_true", help="also ask it where the confidence decides")
    parser.add_argument("--kind", default=Settings().kind, help="fine-tuned is the paper's BERT recipe")
    return parser.parse_args()


def test_sets(data: Path) -> dict[str, list[Example]]:
    votes = Source.read(data / "osdg" / "votes_test.tsv").examples
    with (data / "sdg-benchmark" / "benchmark.csv").open(encoding="utf-8", newline="") as file:
        true = [row for row in csv.DictReader(file) if row["label"] == "True"]
    sets = {name: [it for it in votes if (it.agreement or 0) >= least] for name, least in LEAST_AGREEMENT.items()}
    return sets | {"benchmark": [Example(row["text"], frozenset({int(row["sdg"])})) for row in true]}


def classifiers(args: argparse.Namespace, store: gridx.Store) -> Iterator[tuple[str, Trained]]:
    osdg = [Source.read(path) for path in sorted((args.data / "osdg").glob("*_train.*"), reverse=True)]

    def trained(wanted: Filter, *files: Source) -> Trained:
        texts = StoreTexts.read(store.path, wanted)
        return train([*texts.sources, *files], texts.reused_by(Settings(args.kind)))

    if "shipped" in args.rows:
        yield "Shipped, no training", load_classifier(None, Runtime())
    if "osdg" in args.rows:
        yield "OSDG", train(osdg, Settings(args.kind))
    if "few" in args.rows:
        names = [report.report for report in store.reports() if report.is_english]
        for draw in range(DRAWS):
            few = tuple(random.Random(draw).sample(names, FEW))
            yield f"{FEW} reports, draw {draw}", trained(Filter(report=few))
    for method in (method for method in ("default", "paper") if method in args.rows):
        store.relabel(method=method)
        yield f"{method}, unjudged", trained(UNJUDGED)
        yield f"{method}, unjudged, all pages", trained(replace(UNJUDGED, cited_only=False))
        store.validate(gridx.OllamaJudge(args.llm), judge_all=args.judge_all, cited_only=True)
        yield f"{method}, validated", trained(ACCEPTED)
        yield f"{method}, validated, and OSDG", trained(ACCEPTED, *osdg)


def main(args: argparse.Namespace, work: Path) -> None:
    sets = test_sets(args.data)
    texts = list(dict.fromkeys(example.text for examples in sets.values() for example in examples))
    print(f"| Training data | Texts | {' | '.join(f'{name} ({len(rows)})' for name, rows in sets.items())} |")
    for name, model in classifiers(args, gridx.Store(shutil.copytree(args.store, work))):
        best = dict(zip(texts, model.scores(texts).argmax(axis=1) + 1, strict=True))
        measures = [share(name, [best[it.text] in it.goals for it in examples]) for examples in sets.values()]
        cells = " | ".join(f"{it.value} ({it.low:.0f} to {it.high:.0f})" for it in measures)
        print(f"| {name} | {model.card.texts} | {cells} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(arguments(), Path(scratch, "store"))
