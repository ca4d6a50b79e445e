"""One report through reading, embedding and labelling. Nothing here touches the store."""

from dataclasses import dataclass
from pathlib import Path

from gridx.errors import UnreadableReportError
from gridx.fingerprints import fingerprint
from gridx.indexing.reader_process import ReaderProcess
from gridx.labelling.candidates import candidates_for
from gridx.labelling.encoded import Encoded, encode
from gridx.labelling.scorer import Scorer
from gridx.models.embedding import Encoder, Vectors, with_heading
from gridx.progress import Progress, silent
from gridx.records import ContentIndex, Document, Labels
from gridx.store.encodings import Known
from gridx.store.records import Report, Settings

DOCUMENT_FACTS = {"pages", "language", "index_status", "unreadable_pages"}
"""The fields that a report takes over from its document."""


@dataclass(frozen=True)
class Job:
    """A file to read, and the settings that its rows will have."""

    path: Path
    report: Report
    settings: Settings
    content_index_file: Path | None = None
    kept_content_index: ContentIndex | None = None
    """A separate content index that an earlier run was given."""
    timeout: float | None = None


@dataclass(frozen=True)
class Labelled:
    """All that the store keeps of a report."""

    report: Report
    document: Document
    labels: list[Labels]
    embedded: list[Vectors]
    readings: list[bytes | None]


def read(job: Job, reader: ReaderProcess) -> Document | Report:
    """The job's document, or its report with the reason why there is none."""
    try:
        document = reader.read(
            job.path, ocr=job.settings.ocr, content_index=job.content_index_file, timeout=job.timeout
        )
    except UnreadableReportError as error:
        return job.report.model_copy(update={"status": error.status, "cause": error.message})
    if job.kept_content_index:
        return document.model_copy(update={"content_index": job.kept_content_index, "index_status": "found"})
    return document


def annotate(
    job: Job, document: Document, scorer: Scorer, encoder: Encoder, known: Known, progress: Progress = silent
) -> Labelled:
    """Run the models on the paragraphs that are not `known`, and label them all."""
    passages = [paragraph.passage for paragraph in document.paragraphs]
    texts = [with_heading(paragraph.text, paragraph.heading) for paragraph in document.paragraphs]
    new = {passage: text for passage, text in zip(passages, texts, strict=True) if passage not in known}
    fresh = encode(list(new.values()), encoder, progress)
    known = known | dict(zip(new, zip(fresh.embedded, fresh.readings, strict=True), strict=True))
    encoded = Encoded(texts, [known[it][0] for it in passages], [known[it][1] for it in passages])
    return label(job, document, encoded, scorer, progress)


def label(job: Job, document: Document, encoded: Encoded, scorer: Scorer, progress: Progress = silent) -> Labelled:
    encoded = encoded.read_by(scorer.network, progress)
    settings, paragraphs = job.settings, document.paragraphs
    editions = scorer.catalog.editions(document.content_index)
    candidates = (
        [{} for _ in paragraphs]
        if settings.ignore_content_index
        else candidates_for(paragraphs, document.content_index, scorer.catalog, editions)
    )
    labels = scorer.label(
        paragraphs,
        encoded,
        candidates=candidates,
        editions=editions,
        method=settings.method,
        policy=settings.policy,
    )
    facts = document.model_dump(include=DOCUMENT_FACTS) | {
        "paragraphs": len(paragraphs),
        "words": sum(len(paragraph.text.split()) for paragraph in paragraphs),
        "editions": editions,
        "settings": settings,
        "generation": fingerprint(job.report.report_id, settings.model_dump()),
    }
    return Labelled(
        job.report.model_copy(update=facts), document, labels, list(encoded.embedded), list(encoded.readings)
    )
