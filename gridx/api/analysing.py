"""The methods of `Store` that turn its rows into an analyst's answers."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, get_args

from gridx.analysis import sheets
from gridx.analysis.audit.auditor import Auditor
from gridx.analysis.audit.evidence import Evidence
from gridx.analysis.audit.findings import Audit
from gridx.analysis.compare import Comparison, answer, disclosures_asked, indicators_of
from gridx.analysis.coverage import Coverage, Grouping, cover, grouped, overview
from gridx.analysis.peers import Peers, warn_of_missing_cells
from gridx.analysis.results import Results
from gridx.analysis.topics import Scheme, Topics
from gridx.api.arguments import several
from gridx.api.base import StoreBase
from gridx.errors import GridxError, UsageError
from gridx.figures.records import Figure
from gridx.progress import Progress, silent
from gridx.store.encodings import stored_encoding
from gridx.store.records import Filter, Report, StoredParagraph, display_names
from gridx.store.snapshot import Snapshot

log = logging.getLogger(__name__)


class Analysing(StoreBase):
    def audit(self, report: str, *, out: str | Path | None = None) -> Audit:
        """Hold a report's content index against its text, or draft an index if it has none.

        The findings are leads for review. `out` is a .xlsx, .csv, .jsonl or .parquet file to write them to.
        """
        snapshot = self._snapshot()
        stored = snapshot.report(str(report))
        paragraphs = snapshot.paragraphs_of(stored)
        auditor = self._auditor(snapshot, stored, paragraphs)
        self._warn_of_languages([stored])
        topics = cover(stored.report, [stored], lambda _: paragraphs, Filter(), Topics(self._scorer.catalog))
        audit = Audit(
            report=stored.report,
            is_draft=not auditor.has_index,
            findings=auditor.findings(),
            claims=[row for row in topics.values() if row.statements],
        )
        if out:
            sheets.write_audit(audit, Path(out))
        return audit

    def compare(
        self, gri: str | Iterable[str], *, out: str | Path | None = None, progress: Progress = silent, **filters: Any
    ) -> Results[Comparison]:
        """For each disclosure and each report: the figure, the best quote, its page, audit status and claims.

        Filters on labels choose whose claims are counted; the quotes do not rest on stored labels.
        """
        snapshot, wanted, catalog = self._snapshot(), self._filter(**filters), self._scorer.catalog
        asked = disclosures_asked(several(gri), catalog)
        if not asked:
            raise UsageError("Give a GRI code to compare the reports on, such as 305-1.")
        reports, peers, rows, figures = self._chosen(snapshot, wanted), Peers(snapshot), [], []
        names = display_names(reports)
        for report in _counted("Comparing", reports, progress):
            paragraphs = snapshot.paragraphs_of(report)
            auditor = self._auditor(snapshot, report, paragraphs)
            own = peers.figures(report, paragraphs=paragraphs)
            rows += [answer(it, auditor, paragraphs, own, wanted, names[report.report_id]) for it in asked]
            figures += own
        warn_of_missing_cells(reports)
        self._warn_of_languages(reports)
        comparisons = [row for at in range(len(asked)) for row in rows[at :: len(asked)]]
        if out:
            sheets.write_comparisons(
                comparisons, figures, reports, indicators_of(asked, peers.indicators, catalog), Path(out)
            )
        return Results(comparisons)

    def figures(
        self,
        indicator: str | Iterable[str] | None = None,
        *,
        all_years: bool = False,
        out: str | Path | None = None,
        progress: Progress = silent,
        **filters: Any,
    ) -> Results[Figure]:
        """For each report and indicator: the whole organisation's value for the latest period, or why there is none.

        `all_years` adds the earlier periods that a report prints. `report`, `company`, `year` and `sector` choose the
        reports. `out` is a .xlsx, .csv, .jsonl or .parquet file to write to.
        """
        snapshot = self._snapshot()
        peers, reports = Peers(snapshot, several(indicator)), self._chosen(snapshot, self._filter(**filters))
        rows = [
            row for report in _counted("Reading figures", reports, progress) for row in peers.figures(report, all_years)
        ]
        warn_of_missing_cells(reports)
        if out:
            sheets.write_figures(rows, reports, peers.indicators, Path(out))
        return Results(rows)

    def coverage(
        self,
        topics: Scheme = "gri",
        *,
        by: Grouping = "company",
        out: str | Path | None = None,
        progress: Progress = silent,
        **filters: Any,
    ) -> Results[Coverage]:
        """For each group of reports and each GRI standard or SDG: its share of the words, and its claims.

        `topics` is "gri" or "sdg". `by` is "report", "company", "year" or "sector".
        """
        for value, choices in ((topics, get_args(Scheme)), (by, get_args(Grouping))):
            if value not in choices:
                raise UsageError(f"Cannot sum by {value!r}. Choose from {', '.join(choices)}.")
        snapshot, wanted, known = self._snapshot(), self._filter(**filters), Topics(self._scorer.catalog)
        groups = list(grouped(self._chosen(snapshot, wanted), by).items())
        read = partial(snapshot.paragraphs_of, wanted=wanted)
        covered = [cover(name, own, read, wanted, known) for name, own in _counted("Summing", groups, progress)]
        rows = overview(covered, topics)
        if out:
            sheets.write_overview(rows, Path(out))
        return Results(rows)

    def html(self, out: str | Path, *, title: str | None = None, progress: Progress = silent, **filters: Any) -> int:
        """Write one self-contained page of figures, coverage, audits and quotes. Return how many reports it holds.

        Rejected labels are in the page, hidden until a reader asks for them or `include_rejected` is set.
        """
        from gridx.analysis.page.writer import write_page

        snapshot, wanted = self._snapshot(), self._filter(**filters)
        reports, auditor = self._chosen(snapshot, wanted), partial(self._auditor, snapshot)
        write_page(Path(out), title, snapshot, reports, wanted, auditor, self._scorer.catalog, progress)
        self._warn_of_languages(reports)
        return len(reports)

    def _auditor(self, snapshot: Snapshot, report: Report, paragraphs: Sequence[StoredParagraph]) -> Auditor:
        evidence = Evidence(
            report, paragraphs, stored_encoding(snapshot, report, paragraphs, self._scorer.network), self._scorer
        )
        return Auditor(report, snapshot.content_index(report), evidence, self._scorer.catalog)

    def _chosen(self, snapshot: Snapshot, wanted: Filter) -> list[Report]:
        if reports := snapshot.reports(wanted):
            return reports
        raise GridxError(f"{self.path} has no indexed report that passes the filters. `gridx reports` lists them all.")

    def _warn_of_languages(self, reports: Sequence[Report]) -> None:
        if foreign := [report.report for report in reports if not report.is_english]:
            log.warning("Not in English, so the audit is less reliable: %s.", ", ".join(foreign))


def _counted(task: str, items: Sequence[Any], progress: Progress) -> Iterator[Any]:
    for done, item in enumerate(items):
        progress(task, done, len(items))
        yield item
    progress(task, len(items), len(items))
