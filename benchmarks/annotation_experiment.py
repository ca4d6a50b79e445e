"""The GRI-SDG annotation paper's experiment: train on a store's automatic labels, and test on OSDG.

DATA holds osdg/ (votes_test.tsv and the training files *_train.*) and sdg-benchmark/benchmark.csv. The store is
copied, never changed. Without --llm, confidence alone gives the verdicts, as it does for any judge that has not been
shown to help. Figures are top-1 accuracy in percent, with 95% intervals.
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
from gridx.judging.rules import ACCEPTED_FROM
from gridx.store.records import Filter

GROUPS = ("shipped", "osdg", "default", "few", "paper")
FEW, DRAWS = 6, 5


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("store", type=Path)
    parser.add_argument("reports", nargs="*", type=Path, help="only these of the store's reports")
    parser.add_argument("--rows", nargs="+", choices=GROUPS, default=GROUPS[:-1])
    parser.add_argument("--llm", help="a judge, whose Yes or No then decides every label")
    parser.add_argument("--kind", default=Settings().kind, help="fine-tuned is the paper's BERT recipe")
    return parser.parse_args()


def test_sets(data: Path) -> dict[str, list[Example]]:
    votes = Source.read(data / "osdg" / "votes_test.tsv").examples
    with (data / "sdg-benchmark" / "benchmark.csv").open(encoding="utf-8", newline="") as file:
        true = [row for row in csv.DictReader(file) if row["label"] == "True"]
    sets = {name: [it for it in votes if (it.agreement or 0) >= least] for name, least in LEAST_AGREEMENT.items()}
    return sets | {"benchmark": [Example(row["text"], frozenset({int(row["sdg"])})) for row in true]}


def classifiers(args: argparse.Namespace, store: gridx.Store) -> Iterator[tuple[str, Trained]]:
    def trained(wanted: Filter) -> Trained:
        texts = StoreTexts.read(store.path, wanted)
        return train(texts.sources, texts.reused_by(Settings(args.kind)))

    if "shipped" in args.rows:
        yield "Shipped, no training", load_classifier(None, Runtime())
    if "osdg" in args.rows:
        osdg = [Source.read(path) for path in sorted((args.data / "osdg").glob("*_train.*"), reverse=True)]
        yield "OSDG", train(osdg, Settings(args.kind))
    chosen = {path.name for path in args.reports}
    reports = [report for report in store.reports() if report.report in chosen or not chosen]
    if "few" in args.rows:
        names = [report.report for report in reports if report.is_english]
        for draw in range(DRAWS):
            few = tuple(random.Random(draw).sample(names, FEW))
            yield f"{FEW} reports, draw {draw}", trained(Filter(report=few))
    unjudged = Filter(report=tuple(report.report for report in reports), cited_only=True, include_rejected=True)
    for method in (method for method in ("default", "paper") if method in args.rows):
        store.relabel(method=method)
        yield f"{method}, unjudged", trained(unjudged)
        yield f"{method}, unjudged, all pages", trained(replace(unjudged, cited_only=False))
        if args.llm:
            judge = gridx.OllamaJudge(args.llm, threshold=0.5)
            store.validate(judge, judge_all=True, report=unjudged.report, cited_only=True)
            yield f"{method}, judged", trained(replace(unjudged, verdict=("accepted",)))
        elif method == "default":
            yield "default, judged by confidence", trained(replace(unjudged, min_confidence=ACCEPTED_FROM))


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
