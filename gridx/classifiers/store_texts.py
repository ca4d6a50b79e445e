"""A store's labels as labelled texts."""

import logging
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from gridx.child_python import failure_of
from gridx.classifiers.corpus import Source
from gridx.classifiers.families import Settings
from gridx.classifiers.features import features_of
from gridx.classifiers.records import Parameters
from gridx.errors import GridxError
from gridx.evaluation.datasets import Example
from gridx.labelling.descriptions import label_texts
from gridx.labelling.encoded import Encoded
from gridx.models.embedding import RECIPE
from gridx.models.encoder import load_encoder
from gridx.models.network import load_network
from gridx.records import EncoderIdentity, Policy
from gridx.store.database import Database
from gridx.store.encodings import stored_encoding
from gridx.store.records import Filter, Report, StoredParagraph
from gridx.store.snapshot import Snapshot
from gridx.taxonomy.catalog import load_catalog


@dataclass(frozen=True)
class StoreTexts:
    source: Source
    encoder: EncoderIdentity
    encodings: list[Encoded]

    @classmethod
    def read(cls, path: Path, wanted: Filter, policy: Policy | None = None) -> Self:
        """The paragraphs with the goals of their wanted labels, under the judge's and people's verdicts."""
        examples, encodings = list[Example](), list[Encoded]()
        with _under(policy, path) as snapshot:
            for report in snapshot.reports(wanted):
                paragraphs = snapshot.paragraphs_of(report, Filter(cited_only=wanted.cited_only, include_rejected=True))
                examples += [
                    Example(paragraph.text, goals, heading=paragraph.heading)
                    for paragraph in paragraphs
                    if (goals := _goals(paragraph, report, wanted))
                ]
                if report.paragraphs and report.settings and report.settings.recipe == RECIPE:
                    encodings.append(
                        stored_encoding(snapshot, report, snapshot.parsed(report), load_network("english"))
                    )
            selection = _selection(snapshot, wanted)
        if not examples:
            remedy = "Run `gridx validate` first" if wanted.verdict else "Add reports with `gridx index`"
            raise GridxError(f"{path} has no such labels to learn from. {remedy}.")
        return cls(Source(path.resolve().name, examples, selection=selection), snapshot.manifest.encoder, encodings)

    @property
    def sources(self) -> list[Source]:
        """Reports say little of goals such as 2 and 14, so the default method adds gridx's texts for each."""
        if self.source.selection["method"] == "paper":
            return [self.source]
        catalog = load_catalog()
        described = [
            Example(text.text, frozenset(catalog.sdgs[code].goal for code in text.codes))
            for text in label_texts(catalog)
            if text.codes[0] in catalog.sdgs
        ]
        return [self.source, Source("gridx's descriptions of the targets", described)]

    def reused_by(self, settings: Settings) -> Settings:
        """Settings under which an embedding model takes the store's encoder and vectors, unless it names another."""
        if not settings.kind.startswith("embedding") or settings.encoder not in (None, self.encoder.name):
            return settings
        encoder = load_encoder(self.encoder.name, self.encoder.revision, device=settings.runtime.device)
        known = dict(row for it in self.encodings for row in zip(it.texts, features_of(it, encoder), strict=True))
        return replace(settings, encoder=encoder, known_vectors=known)


@contextmanager
def _under(policy: Policy | None, path: Path) -> Iterator[Snapshot]:
    """The store as this policy labels it. Another policy than the stored one is applied to a passing copy."""
    snapshot = Snapshot(Database(path))
    if not policy or all(report.settings and report.settings.policy == policy for report in snapshot.reports()):
        yield snapshot
        return
    logging.getLogger(__name__).info("Labelling a copy of the store under the %s policy.", policy)
    with tempfile.TemporaryDirectory(prefix="gridx-") as scratch:
        # Windows can neither read a locked file nor delete it, so the copy gets no lease, old or new.
        copy = shutil.copytree(path, Path(scratch, "store"), ignore=shutil.ignore_patterns("*.lock"))
        # Labelling loads FAISS and training may load PyTorch, which crash together on macOS.
        if cause := failure_of("gridx", "relabel", "--store", copy, "--policy", policy):
            raise GridxError(f"{path} could not be labelled under the {policy} policy. {cause}")
        yield Snapshot(Database(copy), leased=False)


def _goals(paragraph: StoredParagraph, report: Report, wanted: Filter) -> frozenset[int]:
    goals = {label.sdg for label in paragraph.annotations if wanted.matches(label)}
    if report.settings and report.settings.method == "default" and not wanted.needs_annotation:
        # GRI links few disclosures to goals such as 1, 4 and 9, so labels alone hardly teach those.
        goals |= set(paragraph.goals) - {label.sdg for label in paragraph.annotations}
    return frozenset(filter(None, goals))


def _selection(snapshot: Snapshot, wanted: Filter) -> Parameters:
    settings = [report.settings for report in snapshot.reports(wanted) if report.settings]
    return {
        "reports": len(settings),
        "method": ", ".join(sorted({setting.method for setting in settings})),
        "policy": ", ".join(sorted({setting.policy for setting in settings})),
        "verdicts": ", ".join(wanted.verdict) or "not rejected",
        "cited_only": wanted.cited_only,
    }
