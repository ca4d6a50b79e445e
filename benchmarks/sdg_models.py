"""Every kind of SDG classifier, trained on IISD News and measured on its validation file and on SDGi's test rows.

DATA holds iisd_news_train.csv, iisd_news_val.csv and an SDGi test file (sdgi_test*.jsonl or .parquet).
"""

import argparse
import random
import time
from dataclasses import replace
from pathlib import Path
from typing import get_args

from vector_cache import vectors_of

from gridx.classifiers.corpus import Source
from gridx.classifiers.evaluation import measure_sets
from gridx.classifiers.families import Settings
from gridx.classifiers.records import Kind
from gridx.classifiers.trained import Trained
from gridx.classifiers.training import train

BASELINE = Settings().kind


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--kinds", nargs="+", choices=get_args(Kind), default=get_args(Kind))
    parser.add_argument("--cache", type=Path, help="an .npz file that keeps the vectors between runs")
    parser.add_argument("--encoder", help="the encoder to fine-tune")
    parser.add_argument("--learning-rate", type=float, help="for fine-tuning")
    parser.add_argument("--max-tokens", type=int, help="for fine-tuning")
    parser.add_argument("--llm", help="the zero-shot model")
    parser.add_argument("--sample", type=int, help="ask the zero-shot model about this many texts of each test file")
    return parser.parse_args()


def print_row(name: str, trained: Trained, tests: list[Source], cost: str = "") -> None:
    measures = [measure_sets(trained, test)[0] for test in tests]
    cells = [f"{measure.macro_f1:.3f} | {measure.top1_accuracy:.3f}" for measure in measures]
    held_out = f"{trained.card.metrics[0].macro_f1:.3f}" if trained.card.metrics else ""
    print(f"| {name} | {held_out} | {' | '.join(cells)} | {cost} |", flush=True)


def main() -> None:
    args = arguments()
    news = Source.read(args.data / "iisd_news_train.csv")
    tests = [Source.read(args.data / "iisd_news_val.csv"), Source.read(min(args.data.glob("sdgi_test*")))]
    vectors = vectors_of((example for source in [news, *tests] for example in source.examples), args.cache)
    tuning = {"encoder": args.encoder, "learning_rate": args.learning_rate, "max_tokens": args.max_tokens}

    print("| Model | Held-out F1 | IISD F1 | IISD top-1 | SDGi F1 | SDGi top-1 | CPU time to train, embedding apart |")
    print("|---" * 7 + "|")
    models, seconds = {}, {}
    for kind in dict.fromkeys([BASELINE, *(kind for kind in args.kinds if kind != "zero-shot")]):
        settings = Settings(kind, known_vectors=vectors, **(tuning if kind == "fine-tuned" else {}))
        start = time.process_time()
        models[kind] = train([news], settings)
        seconds[kind] = time.process_time() - start
        print_row(kind, models[kind], tests, f"{seconds[kind]:.0f} s, {seconds[kind] / seconds[BASELINE]:.1f}x")

    if "zero-shot" in args.kinds:
        if args.sample:
            tests = [replace(test, examples=random.Random(0).sample(test.examples, args.sample)) for test in tests]
            print_row(f"{BASELINE}, {args.sample} texts of each", models[BASELINE], tests)
        print_row("zero-shot, the same texts", train([], Settings("zero-shot", llm=args.llm)), tests)


if __name__ == "__main__":
    main()
