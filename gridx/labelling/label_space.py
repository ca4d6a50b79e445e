"""The codes that one report's paragraphs can take, laid out as the columns of arrays."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from gridx.labelling.arrays import Mask, Scores
from gridx.labelling.candidates import Candidates
from gridx.records import Annotation, Link

_NEAREST = 10


@dataclass(frozen=True)
class LabelSpace:
    disclosures: Sequence[str]
    """Ids, such as "305-1:2016"."""
    sdgs: Sequence[str]
    """Goals and targets, such as "13" and "13.1"."""
    links: Mapping[str, Mapping[str, Link]]

    @cached_property
    def standard_columns(self) -> dict[str, list[int]]:
        columns = defaultdict(list)
        for column, id_ in enumerate(self.disclosures):
            columns[standard_of(id_)].append(column)
        return dict(columns)

    @cached_property
    def goal_columns(self) -> dict[int, list[int]]:
        """Each goal's columns in `sdgs`: its own text and its targets."""
        columns = defaultdict(list)
        for column, code in enumerate(self.sdgs):
            columns[goal_of(code)].append(column)
        return dict(columns)

    def mask(self, named: Sequence[Collection[str]]) -> Mask:
        """(texts, disclosures): whether each is among the ids named for the text."""
        columns = {id_: column for column, id_ in enumerate(self.disclosures)}
        mask = np.zeros((len(named), len(columns)), bool)
        for row, ids in zip(mask, named, strict=True):
            row[[columns[id_] for id_ in ids if id_ in columns]] = True
        return mask

    def label(self, column: int, target: str | None, score: float, cited: Candidates, **more: Any) -> Annotation:
        id_ = self.disclosures[column]
        code, _, edition = id_.partition(":")
        fields = {
            "gri_standard": standard_of(id_),
            "gri": code,
            "gri_edition": edition,
            "sdg": goal_of(target) if target else None,
            "sdg_target": target,
            "score": round(float(score), 4),
            "link": self.links[id_].get(target, "standard-level") if target else "none",
            "origin": "candidate" if id_ in cited else "alternative",
            "cited_as": None if cited.get(id_) == code else cited.get(id_),
        }
        return Annotation.model_validate(fields | more)

    def nearest_codes(self, scores: Scores) -> list[list[str]]:
        """Each text's ten best, from (texts, disclosures)."""
        codes = [id_.partition(":")[0] for id_ in self.disclosures]
        return [[codes[at] for at in row] for row in np.argsort(-scores, axis=1, kind="stable")[:, :_NEAREST].tolist()]


def goal_of(sdg_code: str) -> int:
    return int(sdg_code.partition(".")[0])


def standard_of(disclosure_id: str) -> str:
    return disclosure_id.partition("-")[0]
