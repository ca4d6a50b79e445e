"""The codes that one report's paragraphs can take, laid out as the columns of arrays."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gridx.labelling.arrays import Mask, Positions, Scores
from gridx.records import Link

NO_TARGET = -1


@dataclass(frozen=True)
class LabelSpace:
    disclosures: Sequence[str]
    """Ids, such as "305-1:2016"."""
    sdgs: Sequence[str]
    """Goals and targets, such as "13" and "13.1"."""
    links: Mapping[str, Mapping[str, Link]]
    general: Collection[str] = ()
    """The disclosures that are about the organization and its report, not about a topic."""

    @cached_property
    def goal_columns(self) -> dict[int, list[int]]:
        """Each goal's columns in `sdgs`: its own text and its targets."""
        columns = defaultdict(list)
        for column, code in enumerate(self.sdgs):
            columns[goal_of(code)].append(column)
        return dict(columns)

    def cited_mask(self, candidates: Sequence[Collection[str]]) -> Mask:
        """(texts, disclosures): whether each is among the text's candidates."""
        columns = {id_: column for column, id_ in enumerate(self.disclosures)}
        mask = np.zeros((len(candidates), len(columns)), bool)
        for row, ids in zip(mask, candidates, strict=True):
            row[[columns[id_] for id_ in ids if id_ in columns]] = True
        return mask


@dataclass(frozen=True)
class Triples:
    """Every triple that a method forms. Each array has a row for each text and a column for each triple."""

    scores: Scores
    eligible: Mask
    """Whether a policy may choose it."""
    candidate: Mask
    disclosure: Positions
    """Into the space's disclosures."""
    target: Positions
    """Into the space's sdgs, or NO_TARGET."""


def goal_of(sdg_code: str) -> int:
    return int(sdg_code.partition(".")[0])


def standard_of(disclosure_id: str) -> str:
    return disclosure_id.partition("-")[0]
