"""Labelled texts from several sources, made into one training set."""

import logging
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from gridx.classifiers.records import DataSource, Parameters
from gridx.errors import GridxError
from gridx.evaluation.datasets import GOALS, Example, read_examples
from gridx.fingerprints import file_sha256, fingerprint

_FEW_TEXTS = 5

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Source:
    name: str
    examples: Sequence[Example]
    fingerprint: str = ""
    selection: Parameters = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls(path.name, read_examples(path), file_sha256(path))

    @property
    def record(self) -> DataSource:
        digest = self.fingerprint or fingerprint([(example.text, sorted(example.goals)) for example in self.examples])
        return DataSource(name=self.name, texts=len(self.examples), fingerprint=digest, selection=self.selection)


def text_key(text: str) -> str:
    """Equal for texts that differ only in case, spacing and punctuation."""
    return fingerprint(re.sub(r"\W+", "", text.casefold()))


def merged(examples: Iterable[Example]) -> list[Example]:
    """One example for each distinct text, with all the goals that it was given."""
    distinct: dict[str, Example] = {}
    for example in examples:
        first = distinct.setdefault(key := text_key(example.text), example)
        distinct[key] = replace(first, goals=first.goals | example.goals)
    return list(distinct.values())


def without(examples: Iterable[Example], keys: Collection[str]) -> list[Example]:
    return [example for example in examples if text_key(example.text) not in keys]


def texts_per_goal(examples: Sequence[Example]) -> dict[int, int]:
    """The goals that can be learned. The user hears of the empty and the thin ones before any training."""
    counts = dict(sorted(Counter(goal for example in examples for goal in example.goals).items()))
    if len(counts) < 2:
        found = f"only goal {min(counts)}" if counts else "no goal"
        raise GridxError(f"The {len(examples)} training texts have {found}. Give texts for at least two goals.")
    if everywhere := [goal for goal, count in counts.items() if count == len(examples)]:
        raise GridxError(f"Every training text has {named(everywhere)}. Add texts about other things.")
    if empty := [goal for goal in GOALS if goal not in counts]:
        log.warning("No training text has %s, which the model will never give.", named(empty))
    if thin := [goal for goal, count in counts.items() if count < _FEW_TEXTS]:
        log.warning("Fewer than %d training texts have %s.", _FEW_TEXTS, named(thin))
    return counts


def named(goals: Sequence[int]) -> str:
    return f"goal{'s' * (len(goals) > 1)} {', '.join(map(str, goals))}"
