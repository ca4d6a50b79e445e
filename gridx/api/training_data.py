"""A store's annotations as labelled texts."""

import logging
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import gridx
from gridx.classifiers.contract import Settings
from gridx.classifiers.corpus import Source
from gridx.classifiers.records import Parameters
from gridx.errors import GridxError
from gridx.evaluation.datasets import Example
from gridx.models.embedding import RECIPE, Vectors, pooled
from gridx.models.encoder import load_encoder
from gridx.records import EncoderIdentity, Policy
from gridx.store.database import Database
from gridx.store.records import Filter, Report, StoredParagraph
from gridx.store.snapshot import Snapshot


@dataclass(frozen=True)
class StoreTexts:
    source: Source
    encoder: EncoderIdentity
    vectors: dict[str, Vectors]

    @classmethod
    def read(cls, path: Path, wanted: Filter, policy: Policy | None = None) -> Self:
        """The paragraphs with the goals of their wanted triples, under the judge's and people's verdicts."""
        examples, vectors = [], {}
        with _under(policy, path) as snapshot:
            for report in snapshot.reports():
                embedded = snapshot.embedded(report) if report.settings and report.settings.recipe == RECIPE else []
                for paragraph in snapshot.paragraphs_of(
                    report, Filter(cited_only=wanted.cited_only, include_rejected=True)
                ):
                    if goals := _goals(paragraph, report, wanted):
                        examples.append(example := Example(paragraph.text, goals, heading=paragraph.heading))
                        if embedded:
                            vectors[example.passage] = pooled([embedded[paragraph.position]])[0]
            selection = _selection(snapshot, wanted)
        if not examples:
            remedy = "Run `gridx validate` first" if wanted.verdict else "Add reports with `gridx index`"
            raise GridxError(f"{path} has no such triples to learn from. {remedy}.")
        return cls(Source(path.resolve().name, examples, selection=selection), snapshot.manifest.encoder, vectors)

    def reused_by(self, settings: Settings) -> Settings:
        """Settings under which an embedding model takes the store's encoder and vectors, unless it names another."""
        if not settings.kind.startswith("embedding") or settings.encoder not in (None, self.encoder.name):
            return settings
        encoder = load_encoder(self.encoder.name, self.encoder.revision, device=settings.runtime.device)
        return replace(settings, encoder=encoder, known_vectors={**settings.known_vectors, **self.vectors})


@contextmanager
def _under(policy: Policy | None, path: Path) -> Iterator[Snapshot]:
    """The store as this policy labels it. Another policy than the stored one is applied to a passing copy."""
    snapshot = Snapshot(Database(path))
    if all(report.settings and policy in (None, report.settings.policy) for report in snapshot.reports()):
        yield snapshot
        return
    logging.getLogger(__name__).info("Labelling a copy of the store under the %s policy.", policy)
    with tempfile.TemporaryDirectory(prefix="gridx-") as scratch:
        copy = shutil.copytree(path, Path(scratch, "store"))
        gridx.Store(copy).relabel(policy=policy)
        yield Snapshot(Database(copy))


def _goals(paragraph: StoredParagraph, report: Report, wanted: Filter) -> frozenset[int]:
    goals = {annotation.sdg for annotation in paragraph.annotations if wanted.matches(annotation)}
    if report.settings and report.settings.method == "default" and not wanted.needs_annotation:
        # GRI links few disclosures to goals such as 1, 4 and 9, so triples alone hardly teach those.
        goals |= set(paragraph.goals) - {annotation.sdg for annotation in paragraph.annotations}
    return frozenset(filter(None, goals))


def _selection(snapshot: Snapshot, wanted: Filter) -> Parameters:
    settings = [report.settings for report in snapshot.reports() if report.settings]
    return {
        "reports": len(settings),
        "method": ", ".join(sorted({setting.method for setting in settings})),
        "policy": ", ".join(sorted({setting.policy for setting in settings})),
        "verdicts": ", ".join(wanted.verdict) or "not rejected",
        "cited_only": wanted.cited_only,
    }
