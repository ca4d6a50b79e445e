"""The GRI-SDG annotation paper's experiment: train on a store's automatic labels, and test on OSDG.

OSDG is a folder with votes_test.tsv and the training files *_train.*. The store is copied, never changed.
"""

import argparse
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from vector_cache import vectors_of

import gridx
from gridx.api.training_data import StoreTexts
from gridx.classifiers.contract import Settings
from gridx.classifiers.corpus import Source
from gridx.classifiers.evaluation import LEAST_AGREEMENT
from gridx.classifiers.training import train
from gridx.store.records import Filter

GROUPS = ("osdg", "paper", "judged", "default")
POLICIES = ("permissive", "conservative")
UNJUDGED = Filter(cited_only=True, include_rejected=True)
ASKED = Filter(cited_only=True, verdict=("accepted", "rejected"))
ACCEPTED = Filter(cited_only=True, verdict=("accepted",))

Row = tuple[str, StoreTexts, bool]
"""A row's name, its texts from the store, and whether OSDG's training texts join them."""


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("osdg", type=Path)
    parser.add_argument("--store", type=Path, help="without one, only OSDG is trained on")
    parser.add_argument("--rows", nargs="+", choices=GROUPS, default=GROUPS)
    parser.add_argument("--llm", default="llama3.1:8b", help="the judge")
    parser.add_argument("--sample", type=int, help="judge only this many triples, drawn from the permissive ones")
    parser.add_argument("--kind", default=Settings().kind, help="fine-tuned is the paper's BERT recipe")
    parser.add_argument("--max-tokens", type=int, help="for fine-tuning")
    parser.add_argument("--cache", type=Path, help="an .npz file that keeps OSDG's vectors between runs")
    parser.add_argument("--work", type=Path, help="keep the store's copy here, and with it the judge's answers")
    return parser.parse_args()


def paper_rows(store: gridx.Store, args: argparse.Namespace) -> Iterator[Row]:
    for policy in POLICIES:
        store.relabel(method="paper", policy=policy)
        if "paper" in args.rows:
            yield policy, StoreTexts.read(store.path, UNJUDGED), False
        if "judged" not in args.rows:
            continue
        # Every conservative triple is also a permissive one, so one sample serves both policies.
        if policy == "permissive":
            answered = triples(store, "accepted", "rejected")
            remaining = None if args.sample is None else max(args.sample - answered, 0)
            store.validate(gridx.OllamaJudge(args.llm), sample=remaining, cited_only=True)
        asked, accepted = triples(store, "accepted", "rejected"), triples(store, "accepted")
        yield f"{policy}, the {asked} triples put to the judge", StoreTexts.read(store.path, ASKED), False
        if not accepted:
            print(f"| {policy}: the judge accepted none |")
            continue
        validated = StoreTexts.read(store.path, ACCEPTED)
        yield f"{policy}, the {accepted} that it accepted", validated, False
        yield f"OSDG + those {accepted}", validated, True


def default_rows(store: gridx.Store) -> Iterator[Row]:
    store.relabel(method="default", policy="conservative")
    cited = StoreTexts.read(store.path, UNJUDGED)
    yield "default method", cited, False
    yield "default method, all pages", StoreTexts.read(store.path, replace(UNJUDGED, cited_only=False)), False
    yield "OSDG + default method", cited, True


def triples(store: gridx.Store, *verdicts: str) -> int:
    return sum(1 for _ in store.rows(verdict=verdicts, cited_only=True))


def print_row(name: str, sources: list[Source], settings: Settings, test: Source) -> None:
    try:
        card = train(sources, settings, tests=[test]).card
    except gridx.GridxError as error:
        print(f"| {name} | {error} |")
        return
    accuracies = [f"{measure.top1_accuracy:.3f}" for measure in card.metrics if measure.data == test.name]
    unseen = ", ".join(map(str, card.unseen_goals))
    print(f"| {name} | {card.texts} | {' | '.join(accuracies)} | {unseen} |", flush=True)


def main(args: argparse.Namespace, work: Path) -> None:
    osdg = [Source.read(path) for path in sorted(args.osdg.glob("*_train.*"), reverse=True)]
    test = Source.read(args.osdg / "votes_test.tsv")
    settings = Settings(args.kind, max_tokens=args.max_tokens)
    if args.kind.startswith("embedding"):
        measured = [example for example in test.examples if example.agreement >= LEAST_AGREEMENT["complex"]]
        examples = [example for source in osdg for example in source.examples]
        settings = replace(settings, known_vectors=vectors_of([*examples, *measured], args.cache))

    print("| Training data | Texts | Simple | Complex | Goals never seen |\n|---|---|---|---|---|")
    if "osdg" in args.rows:
        print_row("OSDG", osdg, settings, test)
    if args.store:
        store = gridx.Store(work if work.exists() else shutil.copytree(args.store, work))
        rows = chain(
            paper_rows(store, args) if {"paper", "judged"} & set(args.rows) else [],
            default_rows(store) if "default" in args.rows else [],
        )
        for name, texts, with_osdg in rows:
            print_row(name, [texts.source, *osdg * with_osdg], texts.reused_by(settings), test)


if __name__ == "__main__":
    options = arguments()
    with tempfile.TemporaryDirectory() as scratch:
        main(options, options.work or Path(scratch, "store"))
