"""The methods of `Store` that look things up."""

import heapq
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from gridx.analysis.ranking import by_nearness, by_query
from gridx.analysis.stats import Retention, retention
from gridx.api.base import StoreBase
from gridx.errors import UsageError
from gridx.models.embedding import embed, pooled
from gridx.store.codes import TypedCodes
from gridx.store.records import Filter, Hit, Report, StoredParagraph
from gridx.store.search import Search
from gridx.store.snapshot import Snapshot

_DEFAULT_LIMIT = 10


class Browsing(StoreBase):
    def reports(self) -> list[Report]:
        """Every file that was given to `index`, with its status."""
        return self._snapshot().all_reports()

    def search(
        self,
        query: str | None = None,
        *,
        near: str | None = None,
        limit: int | None = None,
        per_report: int | None = None,
        **filters: Any,
    ) -> list[Hit]:
        """Paragraphs by the meaning and words of `query`, by nearness to a GRI or SDG code, or else by label score.

        `limit` is 10 by default. With `per_report`, each report gives its best so many, and `limit` has no default.
        """
        query = (query or "").strip()
        if query and near:
            raise UsageError("Give a query or --near, not both. --gri and --sdg narrow a query to a code.")
        if any(count is not None and count < 1 for count in (limit, per_report)):
            raise UsageError("limit and per_report must be at least 1.")
        snapshot, wanted = self._reading(**filters)
        if query:
            find = self._query_finder(snapshot, wanted, query, across_reports=bool(per_report))
        else:
            find = self._nearness_finder(snapshot, wanted, str(near)) if near else partial(_best_labelled, snapshot)
        if not per_report:
            return find(wanted, limit or _DEFAULT_LIMIT)
        each = (replace(wanted, report=(report.report_id,)) for report in snapshot.reports(wanted))
        return sorted((hit for one in each for hit in find(one, per_report)), key=lambda hit: -hit.score)[:limit]

    def show(
        self, report: str, *, page: int | None = None, printed: bool = False, **filters: Any
    ) -> list[StoredParagraph]:
        """A report's paragraphs in reading order, or those that touch one PDF page or start on one `printed` page."""
        snapshot, wanted = self._reading(**filters, report=report)
        found = snapshot.report(str(report))
        if page is not None and not printed and not 1 <= page <= found.pages:
            raise UsageError(f"{found.report} has PDF pages 1 to {found.pages}. For a printed number, add --printed.")

        def is_on_page(paragraph: StoredParagraph) -> bool:
            if printed:
                return paragraph.printed_page == page
            return page in (paragraph.pdf_page, *(span.pdf_page for span in paragraph.spans))

        return [p for p in snapshot.paragraphs_of(found, wanted) if page is None or is_on_page(p)]

    def stats(self, **filters: Any) -> list[Retention]:
        """Labels before and after the judge: in all, by origin, and by score."""
        wanted = replace(self._filter(**filters), include_rejected=True)
        paragraphs = self._snapshot().paragraphs(wanted)
        return retention(a for paragraph in paragraphs for a in paragraph.annotations if wanted.matches(a))

    def _query_finder(
        self, snapshot: Snapshot, wanted: Filter, query: str, across_reports: bool
    ) -> Callable[[Filter, int], list[Hit]]:
        vector = pooled(embed(self._encoder, [query]))[0]
        # Reports are searched one by one, and their scores must still compare.
        best_words = max(Search(snapshot, wanted).by_words(query, 1).values(), default=1) if across_reports else None

        def find(scope: Filter, limit: int) -> list[Hit]:
            search = Search(snapshot, scope)
            return search.hits(lambda depth: by_query(search, query, vector, depth, best_words), limit)

        return find

    def _nearness_finder(self, snapshot: Snapshot, wanted: Filter, code: str) -> Callable[[Filter, int], list[Hit]]:
        catalog = self._scorer.catalog
        if catalog.is_sdg(code):
            ids = [catalog.find_sdg(code).code]
        else:
            ids = [disclosure.id for disclosure in TypedCodes.under(wanted, snapshot, catalog).meant(code)]

        def find(scope: Filter, limit: int) -> list[Hit]:
            search = Search(snapshot, scope)
            return search.hits(partial(by_nearness, search, ids, self._scorer), limit)

        return find


def _best_labelled(snapshot: Snapshot, wanted: Filter, limit: int) -> list[Hit]:
    def score(paragraph: StoredParagraph) -> float:
        return max((a.score for a in paragraph.annotations if wanted.matches(a)), default=0)

    return [Hit(**dict(p), score=score(p)) for p in heapq.nlargest(limit, snapshot.paragraphs(wanted), key=score)]
