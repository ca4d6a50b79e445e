"""A folder of label indexes, and the two methods that label with it."""

import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path

import numpy as np

from gridx.errors import GridxError
from gridx.fingerprints import file_sha256, fingerprint
from gridx.labelling.arrays import Scores
from gridx.labelling.candidates import Candidates, printed_in
from gridx.labelling.encoded import Encoded, encode
from gridx.labelling.evidence import WEIGHTS_FILE, Chances, Citations, Weights
from gridx.labelling.explanation import Explanation, explain
from gridx.labelling.index import LabelIndex, Matches, batches
from gridx.labelling.label_space import LabelSpace, goal_of
from gridx.labelling.learned import LearnedMethod
from gridx.labelling.lessons import LESSONS_FILE, Lessons
from gridx.labelling.manifest import MANIFEST_FILE, PAPER_FOLDER, indexes_folder, read_manifest
from gridx.labelling.paper import paper_labels
from gridx.labelling.terms import TERMS_FILE, TermModel
from gridx.models.embedding import Encoder, Vectors, embed
from gridx.models.encoder import encoder_for
from gridx.models.network import NETWORKS, load_network
from gridx.records import Annotation, EncoderIdentity, Labels, Method, Paragraph, Policy
from gridx.taxonomy.catalog import load_catalog
from gridx.taxonomy.editions import Editions

METHOD_VERSION = 7
"""Raise it whenever equal readings would get other labels, so that stores redo theirs."""


class Scorer:
    """Its files are read when they are first needed."""

    def __init__(self, folder: Path, device: str = "cpu") -> None:
        self.folder, self._device = folder, device
        self.manifest = read_manifest(folder)
        self.catalog = load_catalog(folder if (folder / "disclosures.csv").exists() else None)
        self.encoder, self.language = self.manifest.encoder, self.manifest.language
        self.network = load_network(self.manifest.network, device)
        if self.catalog.fingerprint != self.manifest.taxonomy:
            raise GridxError(f"{folder}: the taxonomy's tables have changed. Run `gridx taxonomy build` again.")

    @classmethod
    def load(
        cls, indexes: str | Path | None = None, device: str = "cpu", encoder: EncoderIdentity | None = None
    ) -> "Scorer":
        """A preset or a folder. English indexes serve two encoders; `encoder` is the one whose vectors are at hand."""
        scorer = cls(indexes_folder(indexes), device)
        return scorer.for_paper if encoder and scorer.for_paper.encoder == encoder else scorer

    @cached_property
    def fingerprint(self) -> str:
        learned = (
            self.network.identity.revision,
            *(file_sha256(self._learned / it) for it in (WEIGHTS_FILE, TERMS_FILE)),
        )
        return fingerprint(METHOD_VERSION, self.manifest.model_dump(), learned)

    @cached_property
    def for_paper(self) -> "Scorer":
        """The indexes that the paper's method uses: those of its own encoder, where the folder has them."""
        folder = self.folder / PAPER_FOLDER
        return Scorer(folder, self._device) if (folder / MANIFEST_FILE).exists() else self

    def load_for_bulk(self) -> None:
        """Do now what the first report would wait for."""
        _ = self.learned, self.network.runtime

    def label(
        self,
        paragraphs: Sequence[Paragraph],
        encoded: Encoded,
        *,
        candidates: Sequence[Candidates],
        editions: Editions,
        method: Method = "default",
        policy: Policy = "conservative",
    ) -> list[Labels]:
        """Each paragraph's goals, nearest disclosures and labels."""
        texts, in_force = [it.text for it in paragraphs], {it.id for it in self.catalog.in_force(editions)}
        usable, labels = in_force.union(*candidates), []
        if method == "paper":
            space = self.space({id_ for id_ in usable if self.catalog.disclosures[id_].is_topic})
            embedded, index = self._paper_vectors(encoded), self.for_paper.index.descriptions
            for at in batches(len(texts)):
                labels += paper_labels(texts[at], index.search(embedded[at]), candidates[at], space, policy)
            return labels
        printed = [printed_in(paragraph, self.catalog, editions) for paragraph in paragraphs]
        space, encoded = self.space(usable), encoded.read_by(self.network)
        for at in batches(len(texts)):
            labels += self.learned.labels(
                paragraphs[at], encoded[at], candidates[at], printed[at], space, in_force, policy
            )
        return labels

    def chances(self, encoded: Encoded, ids: Sequence[str] | None = None) -> Chances:
        """The default method's chances for some disclosures, or for all of every edition, from the texts alone."""
        every_id = list(self.catalog.disclosures)
        ids = every_id if ids is None else ids
        columns, parts = [every_id.index(id_) for id_ in ids], [chances for _, chances in self._unaided(encoded)]

        def joined(kind: str, width: int) -> Scores:
            return np.vstack([np.zeros((0, width)), *(getattr(part, kind) for part in parts)])

        kinds = ("discloses", "discusses", "on_topic", "scores")
        by_id = {kind: joined(kind, len(every_id))[:, columns] for kind in kinds}
        return Chances(ids, goals=joined("goals", len(self.learned.outputs.goals)), **by_id)

    def cited_chances(
        self, paragraph: Paragraph, encoded: Encoded, cited: Candidates, editions: Editions, also: set[str]
    ) -> Chances:
        """The chances behind one paragraph's labels, for its report's disclosures and `also` for some others."""
        space = self.space({it.id for it in self.catalog.in_force(editions)}.union(cited, also))
        printed = printed_in(paragraph, self.catalog, editions)
        citations = Citations(space.mask([cited]), space.mask([printed]), [paragraph.is_footnote])
        return self.learned.chances(
            encoded.read_by(self.network), self.index.search(encoded.embedded), citations, space
        )

    def nearness(self, ids: Sequence[str], encoded: Encoded, method: Method = "default") -> Scores:
        """(texts, ids): how near each text is to each disclosure id or SDG code, from 0 to 1."""
        if not encoded.texts or not ids:
            return np.zeros((len(encoded.texts), len(ids)))
        if method == "paper":
            return _cosines(self.for_paper.index.descriptions, self._paper_vectors(encoded), ids)

        def of_code(id_: str, matches: Matches, chances: Chances) -> Scores:
            cosines = matches.best([id_])[:, 0]
            if id_ in self.catalog.sdgs:
                of_goal = chances.goals[:, goal_of(id_) - 1]
                return np.sqrt(of_goal) * cosines if self.catalog.sdgs[id_].is_target else of_goal
            return chances.scores[:, chances.ids.index(id_)] if any(self.learned.sources(id_)) else cosines

        return np.vstack([np.stack([of_code(id_, *batch) for id_ in ids], axis=1) for batch in self._unaided(encoded)])

    def probes(self, id_: str) -> Vectors:
        """The vectors that stand for a disclosure id or SDG code."""
        return self.index.vectors[self.index.rows[id_]]

    def explain(self, text: str, label: Annotation, encoder: Encoder, method: Method = "default") -> Explanation:
        if method == "default":
            return explain(text, label, self.index, encoder, partial(self.learned.support, label=label))
        if self.for_paper is not self:
            encoder = encoder_for(self.for_paper.encoder, None, self._device)
        index, codes = self.for_paper.index.descriptions, list(filter(None, (label.gri_id, label.sdg_target)))
        return explain(text, label, index, encoder, lambda texts: _cosines(index, embed(encoder, texts), codes).prod(1))

    def space(self, ids: set[str]) -> LabelSpace:
        return LabelSpace(
            [id_ for id_ in self.catalog.disclosures if id_ in ids], list(self.catalog.sdgs), self.catalog.links
        )

    @cached_property
    def index(self) -> LabelIndex:
        with self._reading():
            return LabelIndex.read(self.folder, self._device)

    @cached_property
    def learned(self) -> LearnedMethod:
        with self._reading():
            lessons = Lessons.read(self.folder / LESSONS_FILE) if self.manifest.lessons else None
        weights, manifest = Weights.model_validate_json((self._learned / WEIGHTS_FILE).read_bytes()), self.manifest
        return LearnedMethod(
            self.network,
            TermModel.read(self._learned / TERMS_FILE),
            weights,
            self.index,
            manifest.scale,
            self.catalog,
            lessons,
            manifest.calibration,
        )

    def _unaided(self, encoded: Encoded) -> Iterator[tuple[Matches, Chances]]:
        """Batch by batch, with nothing cited. A disclosure is weighed beside its rivals, so all are."""
        space, encoded = self.space(set(self.catalog.disclosures)), encoded.read_by(self.network)
        for at in batches(len(encoded.texts)):
            matches, nothing = self.index.search(encoded.embedded[at]), space.mask([()] * len(encoded.texts[at]))
            yield matches, self.learned.chances(encoded[at], matches, Citations(nothing, nothing), space)

    def _paper_vectors(self, encoded: Encoded) -> Sequence[Vectors]:
        if self.for_paper is self:
            return encoded.embedded
        return encode(encoded.texts, encoder_for(self.for_paper.encoder, None, self._device)).embedded

    @property
    def _learned(self) -> Path:
        return NETWORKS / self.manifest.network

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile) as error:
            raise GridxError(
                f"{self.folder}: a file is missing or damaged. Run `gridx taxonomy build` again."
            ) from error


def _cosines(index: LabelIndex, embedded: Sequence[Vectors], codes: Sequence[str]) -> Scores:
    return np.vstack([index.search(embedded[at]).best(codes) for at in batches(len(embedded))])
