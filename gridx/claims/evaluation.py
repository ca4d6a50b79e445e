"""Scores an extractor on A3CG: on one file, or by the paper's protocol on the whole data set."""

import logging
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

from gridx.claims.card import CARD, mark, read_card
from gridx.claims.dataset import read_statements
from gridx.claims.extraction import Extractor, answered, claims_in
from gridx.claims.extractors import choose_extractor
from gridx.claims.recipe import Recipe
from gridx.claims.scores import Scores, score
from gridx.errors import GridxError, UsageError
from gridx.missing_packages import require_torch
from gridx.models.ollama import DEFAULT_MODEL, Ollama
from gridx.progress import Progress, silent
from gridx.records import Record

FOLDS = ("fold_1", "fold_2", "fold_3")
SPLITS = ("full", *FOLDS)

log = logging.getLogger(__name__)


class Result(Record):
    """The three F1 scores on one test set, in percent."""

    test_set: str
    statements: int
    aspect_action: float
    aspect_term: float
    action: float


def evaluate_claims(
    data: str | Path,
    *,
    model: str | Path | None = None,
    prompt: str | None = None,
    splits: Iterable[str] = (),
    keep: str | Path | None = None,
    limit: int | None = None,
    llm: str = DEFAULT_MODEL,
    host: str | None = None,
    allow_cloud: bool = False,
    device: str = "auto",
    progress: Progress = silent,
    **training: Any,
) -> list[Result]:
    """Score one test file, or the `splits` of the A3CG folder (all by default).

    For the folder, unless `model` or `prompt` names an extractor, each split gets a model of its own, trained with
    the options `training`. Those in the folder `keep` are used again. `limit` draws a fixed sample of each test set.
    """
    data, recipe, ollama = Path(data), Recipe(**training), Ollama(llm, host, allow_cloud=allow_cloud)
    trains = data.is_dir() and not (model or prompt)
    if not trains and (keep or recipe != Recipe()):
        raise UsageError("Training options need the A3CG folder as the data, and neither a model nor a prompt.")
    tests = _test_files(data, tuple(splits) or SPLITS) if data.is_dir() else {"": [data]}
    given = None if trains else choose_extractor(model, prompt, ollama, device)
    results = []
    with TemporaryDirectory(prefix="gridx-") as temporary:
        for split, files in tests.items():
            extractor = given or choose_extractor(
                _trained(data / split, Path(keep or temporary) / split, recipe, device, progress), None, ollama, device
            )
            results += [_result(file, extractor, limit, progress) for file in files]
    return [*results, *_fold_means(results)]


def _test_files(data: Path, splits: Sequence[str]) -> dict[str, list[Path]]:
    tests = {}
    for split in splits:
        if split not in SPLITS:
            raise UsageError(f"{split!r} is no split. Choose from {', '.join(SPLITS)}.")
        parts = ("seen_test", "unseen_test") if split in FOLDS else ("test",)
        tests[split] = [data / split / f"{split}_{part}.json" for part in parts]
        if missing := [file for file in tests[split] if not file.is_file()]:
            raise GridxError(f"{missing[0]} is missing. Give A3CG's dataset folder, or a single test file.")
    return tests


def _trained(split: Path, out: Path, recipe: Recipe, device: str, progress: Progress) -> Path:
    """The split's own model: most of a fold's test statements are in the other splits' training sets."""
    stem = f"{split.name}_seen" if split.name in FOLDS else split.name
    train, val = split / f"{stem}_train.json", split / f"{stem}_val.json"
    if not (out / CARD).exists():
        require_torch("Training a claims model")
        from gridx.claims.training import train_model

        train_model(train, val, out, recipe, device, progress)
    elif (card := read_card(out)).recipe != asdict(recipe) or card.trained_on != [
        mark(statement.text) for statement in read_statements(train)
    ]:
        raise GridxError(f"{out} holds a model trained with other settings or data. Keep these in another folder.")
    return out


def _result(file: Path, extractor: Extractor, limit: int | None, progress: Progress) -> Result:
    statements = read_statements(file)
    if limit and limit < len(statements):
        statements = random.Random(0).sample(statements, limit)
    texts = [statement.text for statement in statements]
    if known := sum(mark(text) in extractor.trained_on for text in texts):
        log.warning("%s: the model was trained on %d of these %d statements.", file.name, known, len(texts))
    scores = score(statements, answered(claims_in(texts, extractor, progress)))
    return Result(test_set=file.stem, statements=len(statements), **scores._asdict())


def _fold_means(results: Sequence[Result]) -> Iterator[Result]:
    for kind in ("seen", "unseen"):
        folds = [result for result in results if result.test_set.endswith(f"_{kind}_test")]
        if len(folds) == len(FOLDS):
            means = {name: fmean(getattr(fold, name) for fold in folds) for name in Scores._fields}
            yield Result(test_set=f"{kind}_mean", statements=sum(fold.statements for fold in folds), **means)
