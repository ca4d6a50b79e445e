"""From texts and their vectors to labels."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from gridx.fingerprints import fingerprint
from gridx.labelling.arrays import Scores, sigmoid, softmax
from gridx.labelling.bm25 import bm25
from gridx.labelling.candidates import Candidates
from gridx.labelling.explanation import Explanation, explain
from gridx.labelling.index import LabelIndex
from gridx.labelling.linked import linked_triples
from gridx.labelling.manifest import indexes_folder, read_manifest
from gridx.labelling.nearness import fused, query_of
from gridx.labelling.paper import paper_triples
from gridx.labelling.policies import POLICIES
from gridx.labelling.space import NO_TARGET, LabelSpace, goal_of
from gridx.models.embedding import Encoder, Vectors
from gridx.records import Annotation, Labels, Method, Policy
from gridx.taxonomy.catalog import load_catalog

METHOD_VERSION = 1


class Scorer:
    def __init__(self, folder: Path) -> None:
        self._folder, self.manifest = folder, read_manifest(folder)
        self.catalog = load_catalog()
        self.encoder, self.language = self.manifest.encoder, self.manifest.language
        self.calibrated = self.manifest.calibrated
        self.fingerprint = fingerprint(METHOD_VERSION, self.manifest.model_dump(), self.catalog.fingerprint)

    @classmethod
    def load(cls, indexes: str | Path | None = None) -> "Scorer":
        return cls(indexes_folder(indexes))

    @cached_property
    def _index(self) -> LabelIndex:
        return LabelIndex.read(self._folder)

    def label(
        self,
        texts: Sequence[str],
        embedded: Sequence[Vectors],
        *,
        candidates: Sequence[Candidates],
        editions: Mapping[str, str],
        method: Method = "default",
        policy: Policy = "conservative",
    ) -> list[Labels]:
        if not texts:
            return []
        in_force = {disclosure.id for disclosure in self.catalog.in_force(editions)}.union(*candidates)
        ids = [id for id, d in self.catalog.disclosures.items() if id in in_force and (method != "paper" or d.is_topic)]
        space = LabelSpace(ids, list(self.catalog.sdgs), self.catalog.links)
        cited = space.candidate_mask([cited.keys() & ids for cited in candidates])
        index = self._index.descriptions if method == "paper" else self._index
        gri, sdg = np.hsplit(index.cosines(embedded, [*ids, *space.sdgs]), [len(ids)])
        goals = np.stack([sdg[:, columns].max(axis=1) for columns in space.goal_columns().values()], axis=1)
        goals = sigmoid((goals - 0.42) * 20)
        if method == "paper":
            triples = paper_triples(space, gri, sdg, cited)
        else:
            background = index.cosines(embedded, ["background"]).clip(min=0.3)
            on_topic = np.hstack([gri, sdg]).max(axis=1, keepdims=True) > background
            goals = goals * on_topic
            triples = linked_triples(space, softmax(gri * 25 + cited) * on_topic, goals, sdg, cited)
        labels = []
        for row, chosen in enumerate(POLICIES[policy](triples.scores, triples.candidate)):
            annotations = []
            for column in np.flatnonzero(chosen):
                found = self.catalog.disclosures[ids[triples.disclosure[row, column]]]
                at = triples.target[row, column]
                target = None if at == NO_TARGET else space.sdgs[at]
                cited_as = candidates[row].get(found.id)
                annotations.append(
                    Annotation(
                        gri_standard=found.standard,
                        gri=found.code,
                        gri_edition=found.edition,
                        sdg=goal_of(target) if target else None,
                        sdg_target=target,
                        score=round(float(triples.scores[row, column]), 4),
                        link=space.links.get(found.id, {}).get(target, "standard-level") if target else "none",
                        origin="candidate" if triples.candidate[row, column] else "alternative",
                        cited_as=None if cited_as == found.code else cited_as,
                    )
                )
            labels.append(
                Labels(
                    goals=[int(goal) + 1 for goal in np.flatnonzero(goals[row] > 0.5)],
                    disclosures=[self.catalog.disclosures[ids[i]].code for i in np.argsort(-gri[row])[:10]],
                    annotations=sorted(annotations, key=lambda annotation: -annotation.score),
                    cited=bool(candidates[row]),
                )
            )
        return labels

    def nearness(self, ids: Sequence[str], texts: Sequence[str], embedded: Sequence[Vectors]) -> Scores:
        if not texts or not ids:
            return np.zeros((len(texts), len(ids)))
        near, every = np.hsplit(self._index.cosines(embedded, [*ids, *self.catalog.disclosures]), [len(ids)])
        queries = [query_of([self._index.texts[row].text for row in self._index.rows[id]]) for id in ids]
        return fused(near, every.mean(axis=1), bm25(queries, texts))

    def probes(self, id: str) -> Vectors:
        return self._index.vectors[self._index.rows[id]]

    def explain(self, text: str, annotation: Annotation, encoder: Encoder, method: Method = "default") -> Explanation:
        return explain(text, annotation, self._index.descriptions if method == "paper" else self._index, encoder)
