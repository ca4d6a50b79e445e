"""Finds a store's paragraphs: by a query, by nearness to a code, by their labels, or by their page."""

import heapq
import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from gridx.analysis.ranking import Query, by_nearness
from gridx.errors import UsageError
from gridx.figures.indicators import load_indicators
from gridx.labelling.scorer import Scorer
from gridx.models.embedding import Encoder
from gridx.store.codes import TypedCodes
from gridx.store.records import Filter, Hit, StoredParagraph
from gridx.store.search import Search
from gridx.store.snapshot import Snapshot

Finder = Callable[[Filter, int], list[Hit]]
"""The best so many paragraphs under a filter."""

_DEFAULT_LIMIT = 10

log = logging.getLogger(__name__)


def find_paragraphs(
    snapshot: Snapshot,
    wanted: Filter,
    scorer: Scorer,
    encoder: Callable[[], Encoder],
    *,
    query: str | None,
    near: str | None,
    limit: int | None,
    per_report: int | None,
) -> list[Hit]:
    query = (query or "").strip()
    if query and near:
        raise UsageError("Give a query or --near, not both. --gri and --sdg narrow a query to a code.")
    if any(count is not None and count < 1 for count in (limit, per_report)):
        raise UsageError("limit and per_report must be at least 1.")
    asked = _query(snapshot, wanted, encoder(), query, across_reports=bool(per_report)) if query else None
    find: Finder
    if asked:
        find = partial(_best_answers, snapshot, asked)
    else:
        find = _nearness_finder(snapshot, wanted, scorer, str(near)) if near else partial(_best_labelled, snapshot)
    if per_report:
        each = (replace(wanted, report=(report.report_id,)) for report in snapshot.reports(wanted))
        hits = sorted((hit for one in each for hit in find(one, per_report)), key=lambda hit: -hit.score)[:limit]
    else:
        hits = find(wanted, limit or _DEFAULT_LIMIT)
    if asked and (notice := asked.notice(hits)):
        log.info(notice)
    return hits


def paragraphs_on(
    snapshot: Snapshot, wanted: Filter, report: str, page: int | None, printed: bool
) -> list[StoredParagraph]:
    found = snapshot.report(report)
    if page is not None and not printed and not 1 <= page <= found.pages:
        raise UsageError(f"{found.report} has PDF pages 1 to {found.pages}. For a printed number, add --printed.")

    def is_on_page(paragraph: StoredParagraph) -> bool:
        if printed:
            return paragraph.printed_page == page
        return page in (paragraph.pdf_page, *(span.pdf_page for span in paragraph.spans))

    return [p for p in snapshot.paragraphs_of(found, wanted) if page is None or is_on_page(p)]


def _query(snapshot: Snapshot, wanted: Filter, encoder: Encoder, text: str, across_reports: bool) -> Query:
    # Reports are searched one by one, and their scores must still compare.
    best_words = max(Search(snapshot, wanted).by_words(text, 1).values(), default=1) if across_reports else None
    return Query(text, encoder, load_indicators(snapshot.path), best_words)


def _best_answers(snapshot: Snapshot, query: Query, wanted: Filter, limit: int) -> list[Hit]:
    search = Search(snapshot, wanted)
    return search.hits(partial(query.rank, search), limit)


def _nearness_finder(snapshot: Snapshot, wanted: Filter, scorer: Scorer, code: str) -> Finder:
    catalog = scorer.catalog
    if catalog.is_sdg(code):
        ids = [catalog.find_sdg(code).code]
    else:
        ids = [disclosure.id for disclosure in TypedCodes.under(wanted, snapshot, catalog).meant(code)]

    def find(scope: Filter, limit: int) -> list[Hit]:
        search = Search(snapshot, scope)
        return search.hits(partial(by_nearness, search, ids, scorer), limit)

    return find


def _best_labelled(snapshot: Snapshot, wanted: Filter, limit: int) -> list[Hit]:
    def score(paragraph: StoredParagraph) -> float:
        return max((a.score for a in paragraph.annotations if wanted.matches(a)), default=0)

    return [Hit(**dict(p), score=score(p)) for p in heapq.nlargest(limit, snapshot.paragraphs(wanted), key=score)]
