"""The default method: a fine-tuned network's reading, weighed with FAISS's cosines and the report's own citations."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from gridx.labelling.arrays import Scores
from gridx.labelling.calibration import Calibration
from gridx.labelling.candidates import Candidates
from gridx.labelling.encoded import Encoded
from gridx.labelling.evidence import (
    Chances,
    Citations,
    Evidence,
    Weights,
    chances_from,
    disclosure_evidence,
    goal_evidence,
)
from gridx.labelling.index import LabelIndex, Matches
from gridx.labelling.label_space import LabelSpace, goal_of
from gridx.labelling.lessons import Lessons
from gridx.labelling.manifest import CosineScale
from gridx.labelling.outputs import Outputs
from gridx.labelling.readings import Reading
from gridx.labelling.selection import FLOORS, borne_out_target, choose
from gridx.labelling.sources import Sources, sources_of
from gridx.labelling.terms import TermModel
from gridx.labelling.text_evidence import text_evidence
from gridx.models.embedding import pooled
from gridx.models.network import Network
from gridx.records import Annotation, Labels, Paragraph, Policy, Role
from gridx.taxonomy.catalog import Catalog

Printed = dict[str, list[int]]
"""Disclosure ids whose codes a paragraph prints, each with the lines that do."""


@dataclass(frozen=True)
class LearnedMethod:
    """It takes texts that the network has read."""

    network: Network
    terms: TermModel
    weights: Weights
    index: LabelIndex
    scale: CosineScale
    catalog: Catalog
    lessons: Lessons | None = None
    calibration: Calibration | None = None

    @cached_property
    def outputs(self) -> Outputs:
        return Outputs(**self.network.card.outputs)

    def sources(self, id_: str) -> Sources:
        return self._sources[id_]

    def evidence(
        self, encoded: Encoded, matches: Matches, citations: Citations, space: LabelSpace
    ) -> tuple[Evidence, Evidence]:
        """For the disclosures, and for the goals."""
        readings = [self._unpacked(reading) for reading in encoded.readings]
        margins = self.terms.margins(encoded.texts)
        sources = [self.sources(id_) for id_ in space.disclosures]
        return (
            disclosure_evidence(readings, margins, matches, self.scale, citations, space, sources)
            | text_evidence(encoded.texts, [self.catalog.disclosures[id_] for id_ in space.disclosures]),
            goal_evidence(readings, margins, matches, self.scale, space, self.outputs),
        )

    def chances(self, encoded: Encoded, matches: Matches, citations: Citations, space: LabelSpace) -> Chances:
        taught = self.lessons.shifts(pooled(encoded.embedded), space.disclosures) if self.lessons else np.zeros(1)
        evidence = self.evidence(encoded, matches, citations, space)
        strangeness = self.terms.strangeness(encoded.texts) if self.weights.without_terms else np.zeros(1)
        return chances_from(space.disclosures, self.weights, *evidence, taught, citations.footnotes, strangeness)

    def labels(
        self,
        paragraphs: Sequence[Paragraph],
        encoded: Encoded,
        candidates: Sequence[Candidates],
        printed: Sequence[Printed],
        space: LabelSpace,
        in_force: set[str],
        policy: Policy,
    ) -> list[Labels]:
        matches, floors = self.index.search(encoded.embedded), FLOORS[policy]
        citations = Citations(space.mask(candidates), space.mask(printed), [it.is_footnote for it in paragraphs])
        chances = self.chances(encoded, matches, citations, space)
        # A code of another edition than the report's is for the pages that cite it. Bare figures mean nothing.
        has_words = np.array([[any(map(str.isalpha, it.text))] for it in paragraphs])
        chances = chances.only(has_words & (space.mask([in_force]) | citations.cited), has_words)
        scores, cosines, goals = chances.scores, matches.best(space.sdgs), np.array(list(space.goal_columns))

        def label(row: int, column: int, role: Role) -> Annotation:
            id_ = space.disclosures[column]
            confidence = (chances.discloses if role == "discloses" else chances.on_topic)[row, column]
            confidence = self.calibration.adjusted(confidence) if self.calibration else confidence
            return space.label(
                column,
                borne_out_target(id_, self._own_goal(id_), chances.goals[row], cosines[row], space),
                scores[row, column],
                candidates[row],
                role=role,
                confidence=round(float(confidence), 3),
                lines=self._lines(encoded.readings[row], id_, printed[row]) if role == "discloses" else [],
            )

        labels, topics = [], np.array([max(self.sources(id_).topic, default=-1) for id_ in space.disclosures])
        for row, nearest in enumerate(space.nearest_codes(scores)):
            roles = choose(chances, row, topics, floors)
            labels.append(
                Labels(
                    goals=goals[chances.goals[row] >= floors.goal].tolist(),
                    disclosures=nearest,
                    annotations=[
                        label(row, at, roles[at]) for at in sorted(roles, key=lambda at: (roles[at], -scores[row, at]))
                    ],
                    cited=bool(candidates[row]),
                )
            )
        return labels

    def support(self, texts: Sequence[str], label: Annotation) -> Scores:
        """The network's own logit for a label, in each of some texts."""
        sources = self.sources(label.gri_id)
        columns = sources.discloses if label.role == "discloses" else sources.discusses + sources.topic
        logits = np.array(self.network.read(texts)[1])
        return logits[:, columns or sources.discloses or sources.topic or slice(None)].max(axis=1)

    def _lines(self, packed: bytes | None, id_: str, printed: Printed) -> list[int]:
        reading = self._unpacked(packed)
        if not len(reading.lines):
            return []
        likeliest = max(self.sources(id_).discloses, key=lambda column: reading.best_rows[column], default=None)
        rows = [] if likeliest is None else reading.lines_of(likeliest)
        return sorted(set(rows) & set(printed.get(id_, ()))) or rows

    def _unpacked(self, packed: bytes | None) -> Reading:
        assert packed
        return Reading.unpacked(packed, len(self.outputs.columns))

    @cached_property
    def _own_goal(self) -> Callable[[str], int | None]:
        """Of the goals that GRI links to a disclosure, the one that its descriptions speak of most."""

        @cache
        def own_goal(id_: str) -> int | None:
            margins = self.terms.margins(self.catalog.texts[id_]).mean(axis=0)
            linked = map(goal_of, self.catalog.links[id_])
            return max(linked, key=lambda goal: margins[self.outputs.columns["goals", str(goal)]], default=None)

        return own_goal

    @cached_property
    def _sources(self) -> dict[str, Sources]:
        ids = list(self.catalog.disclosures)
        return dict(zip(ids, sources_of(ids, self.outputs, self.catalog), strict=True))
