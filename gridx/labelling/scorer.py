"""From texts and their vectors to labels."""

import logging
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import numpy as np

from gridx.errors import GridxError
from gridx.fingerprints import fingerprint
from gridx.labelling.arrays import Mask, Scores
from gridx.labelling.calibration import Calibration
from gridx.labelling.candidates import Candidates
from gridx.labelling.evidence import measure_strengths
from gridx.labelling.explanation import Explanation, explain
from gridx.labelling.heads import Heads
from gridx.labelling.index import LabelIndex, batches
from gridx.labelling.linked import linked_triples
from gridx.labelling.manifest import HEADS_FILE, indexes_folder, read_manifest
from gridx.labelling.nearness import nearness
from gridx.labelling.paper import paper_triples
from gridx.labelling.selection import Findings, select
from gridx.labelling.space import LabelSpace
from gridx.models.embedding import Encoder, Vectors, pooled
from gridx.records import Annotation, Labels, Method, Policy
from gridx.taxonomy.catalog import load_catalog
from gridx.taxonomy.editions import Editions

METHOD_VERSION = 3
"""Raise it whenever equal vectors would get other labels, so that stores redo theirs."""

log = logging.getLogger(__name__)


class Scorer:
    """A folder of label indexes. Its vectors are read when they are first needed."""

    def __init__(self, folder: Path, device: str = "cpu") -> None:
        self._folder, self._device = folder, device
        self.manifest = read_manifest(folder)
        self.catalog = load_catalog(folder if (folder / "disclosures.csv").exists() else None)
        self.encoder, self.language = self.manifest.encoder, self.manifest.language
        self.calibrated = self.manifest.calibration is not None
        self.fingerprint = fingerprint(METHOD_VERSION, self.manifest.model_dump(), self.catalog.fingerprint)
        if self.catalog.fingerprint != self.manifest.taxonomy:
            raise GridxError(f"{folder}: the taxonomy's tables have changed. Run `gridx taxonomy build` again.")

    @classmethod
    def load(cls, indexes: str | Path | None = None, device: str = "cpu") -> "Scorer":
        """The "english" preset, the "multilingual" one, or a folder from `gridx taxonomy build`."""
        return cls(indexes_folder(indexes), device)

    def label(
        self,
        texts: Sequence[str],
        embedded: Sequence[Vectors],
        *,
        candidates: Sequence[Candidates],
        editions: Editions,
        method: Method = "default",
        policy: Policy = "conservative",
    ) -> list[Labels]:
        """Each text's goals, nearest disclosures and annotations, with their confidence where it is known.

        `embedded` may include the texts' headings; `texts` should not, since their length counts.
        """
        labels = self.scored(texts, embedded, candidates, editions, method, policy)
        if method == "default" and self._calibration:
            for annotation in (annotation for labelled in labels for annotation in labelled.annotations):
                annotation.confidence = self._calibration.confidence(annotation.score)
        return labels

    def scored(
        self,
        texts: Sequence[str],
        embedded: Sequence[Vectors],
        candidates: Sequence[Candidates],
        editions: Editions,
        method: Method,
        policy: Policy,
    ) -> list[Labels]:
        """The labels before any confidence is put on them."""
        space = self._space(editions, candidates, method)
        labels = []
        for batch in batches(len(texts)):
            cited = space.cited_mask(candidates[batch])
            if method == "paper":
                findings = self._find_by_paper(space, embedded[batch], cited)
            else:
                findings = self._find(space, texts[batch], embedded[batch], cited)
            labels += select(findings, texts[batch], candidates[batch], space, policy)
        return labels

    def nearness(
        self, ids: Sequence[str], texts: Sequence[str], embedded: Sequence[Vectors], method: Method = "default"
    ) -> Scores:
        """(texts, ids): how near each of a collection's texts is to each disclosure id or SDG code, from 0 to 1.

        The default method's figure is relative to the collection. The paper's is the highest cosine.
        """
        if not texts or not ids:
            return np.zeros((len(texts), len(ids)))
        if method == "paper":
            return np.vstack([self._index.descriptions.search(embedded[at]).best(ids) for at in batches(len(texts))])
        return nearness(self._index, [self._with_targets(id_) for id_ in ids], texts, embedded)

    def probes(self, id_: str) -> Vectors:
        """The vectors that stand for a disclosure id or SDG code."""
        return self._index.vectors[self._index.rows[id_]]

    def explain(self, text: str, annotation: Annotation, encoder: Encoder, method: Method = "default") -> Explanation:
        return explain(text, annotation, self._index.descriptions if method == "paper" else self._index, encoder)

    def _space(self, editions: Editions, candidates: Sequence[Candidates], method: Method) -> LabelSpace:
        usable = {disclosure.id for disclosure in self.catalog.in_force(editions)}.union(*candidates)
        general = {id_ for id_ in usable if not self.catalog.disclosures[id_].is_topic}
        if method == "paper":
            usable -= general
        ids = [id_ for id_ in self.catalog.disclosures if id_ in usable]
        return LabelSpace(ids, list(self.catalog.sdgs), self.catalog.links, general)

    def _find(self, space: LabelSpace, texts: Sequence[str], embedded: Sequence[Vectors], cited: Mask) -> Findings:
        matches = self._index.search(embedded)
        strengths = measure_strengths(texts, pooled(embedded), matches, space, self._heads, self.manifest.scale)
        triples = linked_triples(space, strengths, matches.best(space.sdgs), cited)
        return Findings(triples, triples.scores, strengths.addressed_goals())

    def _find_by_paper(self, space: LabelSpace, embedded: Sequence[Vectors], cited: Mask) -> Findings:
        matches = self._index.descriptions.search(embedded)
        disclosures = matches.best(space.disclosures)
        return Findings(paper_triples(space, disclosures, matches.best(space.sdgs), cited), disclosures, None)

    def _with_targets(self, id_: str) -> list[str]:
        return [id_, *(code for code in self.catalog.sdgs if code.startswith(f"{id_}."))]

    @cached_property
    def _calibration(self) -> Calibration | None:
        if not self.calibrated:
            log.warning(
                "The indexes in %s are not calibrated, so annotations have no confidence and --min-confidence "
                "hides them all. `gridx taxonomy build --calibrate FILE` fits one.",
                self._folder,
            )
        return self.manifest.calibration

    @cached_property
    def _index(self) -> LabelIndex:
        with self._reading():
            return LabelIndex.read(self._folder, self._device)

    @cached_property
    def _heads(self) -> Heads:
        with self._reading():
            return Heads.read(self._folder / HEADS_FILE)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile) as error:
            raise GridxError(
                f"{self._folder}: a file is missing or damaged. Run `gridx taxonomy build` again."
            ) from error
