"""How often the paragraph nearest to a disclosure is on a page that the report's content index cites for it."""

import json
from collections import defaultdict
from pathlib import Path

from gridx.arguments import check_choices
from gridx.errors import GridxError
from gridx.evaluation.measures import Measure, share
from gridx.labelling.scorer import Scorer
from gridx.progress import Progress, counted, silent
from gridx.records import ContentIndex, IndexEntry, Method, Place
from gridx.store.database import Database
from gridx.store.encodings import stored_encoding
from gridx.store.records import Report
from gridx.store.snapshot import Snapshot
from gridx.taxonomy.catalog import Catalog
from gridx.taxonomy.codes import is_g4


def evaluate_locating(
    data: Path,
    *,
    truth: str | Path | None = None,
    indexes: str | Path | None = None,
    method: Method = "default",
    progress: Progress = silent,
) -> list[Measure]:
    """Score a store's reports on their own content indexes, which nearness never reads, or on a `truth` folder."""
    check_choices(method, None)
    database = Database(data)
    snapshot = Snapshot(database)
    scorer = Scorer.load(indexes or snapshot.manifest.indexes, encoder=snapshot.manifest.encoder)
    database.require_encoder(scorer.encoder)
    truths = _read_truths(Path(truth)) if truth else None
    reports = [report for report in snapshot.reports() if scorer.language in (None, report.language)]
    hits: dict[bool, list[bool]] = {True: [], False: []}
    for report in counted(reports, "Locating", progress):
        content_index = snapshot.content_index(report) if truths is None else truths.get(report.report)
        cited, paragraphs = _cited_pages(content_index, report, scorer.catalog), snapshot.parsed(report)
        encoded = stored_encoding(snapshot, report, paragraphs, scorer.network)
        nearest = scorer.nearness(list(cited), encoded, method).argmax(axis=0)
        for (id_, pages), at in zip(cited.items(), nearest, strict=True):
            hits[scorer.catalog.disclosures[id_].is_topic].append(paragraphs[at].pdf_page in pages)
    kinds = {"topic": hits[True], "general": hits[False]}
    measures = [share(f"{kind} disclosures located at first hit", found) for kind, found in kinds.items() if found]
    if not measures:
        raise GridxError(f"{data} has no report, in the indexes' language, with a content index row that cites a page.")
    return measures


def _cited_pages(content_index: ContentIndex | None, report: Report, catalog: Catalog) -> dict[str, set[int]]:
    """The pages of each single disclosure. G4 codes, whole standards and management approaches are not one."""
    pages = defaultdict(set)
    for entry in content_index.entries if content_index else []:
        if entry.pdf_pages and "-" in entry.code and not entry.topic and not is_g4(entry.code):
            for disclosure in catalog.resolve(entry.code, entry.edition, report.editions):
                pages[disclosure.id].update(entry.pdf_pages)
    return pages


def _read_truths(folder: Path) -> dict[str, ContentIndex]:
    truths = {}
    for path in sorted(folder.glob("*.json")):
        try:
            truth = json.loads(path.read_bytes())
            entries = [
                IndexEntry(code=row["code"], places=[Place(pdf_page=page) for page in row["pdf_pages"]])
                for row in truth["rows"]
            ]
            truths[truth["report"]] = ContentIndex(pdf_pages=[], entries=entries)
        except (ValueError, KeyError, TypeError) as error:
            raise GridxError(f"{path} must be JSON with a report, and rows that have code and pdf_pages.") from error
    if not truths:
        raise GridxError(f"{folder} has no JSON files. Give a folder with one for each report.")
    return truths
