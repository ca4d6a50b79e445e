"""Disclosures that gridx proposed and whose truth is known: from labelled paragraphs, or from a store's reviews."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gridx.errors import UsageError
from gridx.labelling.text_labeller import TextLabeller
from gridx.models.embedding import with_heading
from gridx.progress import Progress
from gridx.records import Annotation, Paragraph
from gridx.spreadsheets.reader import TEXT_COLUMN, Row, read_table
from gridx.store.snapshot import Snapshot
from gridx.taxonomy.catalog import Catalog

_COLUMNS = {**TEXT_COLUMN, "discloses": ()}
_DETAILS = dict.fromkeys(("heading", "kind", "report"), ())


@dataclass(frozen=True)
class Proposal:
    report: str
    paragraph: Paragraph
    label: Annotation
    right: bool


@dataclass(frozen=True)
class LabelledParagraph:
    report: str
    paragraph: Paragraph
    discloses: frozenset[str]
    """Disclosure ids."""


def read_labelled(path: Path, catalog: Catalog) -> list[LabelledParagraph]:
    return [_labelled(row, catalog) for row in read_table(path, _COLUMNS, _DETAILS)]


def proposed(labelled: Sequence[LabelledParagraph], labeller: TextLabeller, progress: Progress) -> list[Proposal]:
    texts = [with_heading(row.paragraph.text, row.paragraph.heading) for row in labelled]
    found = labeller.labels(texts, progress=progress)
    return [
        Proposal(row.report, row.paragraph, label, label.gri_id in row.discloses)
        for row, labels in zip(labelled, found, strict=True)
        for label in labels.annotations
        if label.role == "discloses"
    ]


def reviewed(snapshot: Snapshot) -> list[Proposal]:
    """The labeller's own labels on which a person has given a verdict."""
    with_reviews = {review.report_id for review in snapshot.reviews()}
    return [
        Proposal(paragraph.report_id, paragraph, label, label.verdict == "accepted")
        for report in snapshot.reports()
        if report.report_id in with_reviews
        for paragraph in snapshot.paragraphs_of(report)
        for label in paragraph.annotations
        if label.verdict_by == "person" and label.origin != "person" and label.role == "discloses"
    ]


def _labelled(row: Row, catalog: Catalog) -> LabelledParagraph:
    text, kind = row.filled("text"), row["kind"] if row["kind"] in ("list", "table") else "text"
    paragraph = Paragraph.model_validate({"text": text, "heading": row["heading"], "kind": kind, "pdf_page": 1})
    return LabelledParagraph(row["report"], paragraph, _disclosed(row, catalog))


def _disclosed(row: Row, catalog: Catalog) -> frozenset[str]:
    """A code stands for its meaning in every edition, since a bare text is labelled in the usual ones."""
    codes = re.findall(r"(?!GRI\b)\b[\w:-]+", row.code("discloses"), re.IGNORECASE)
    try:
        return frozenset(id_ for code in codes for id_ in catalog.equivalents(code))
    except UsageError as error:
        raise row.error(f"under discloses, {error}") from error
