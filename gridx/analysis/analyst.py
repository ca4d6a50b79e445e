"""An analyst's answers from a store: audits, comparisons, figures, coverage and the page."""

import logging
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import get_args

from gridx.analysis import sheets
from gridx.analysis.audit.auditor import Auditor
from gridx.analysis.audit.findings import Audit
from gridx.analysis.compare import Comparison, answer, disclosures_asked, indicators_of
from gridx.analysis.coverage import Coverage, Grouping, cover, grouped
from gridx.analysis.peers import Peers, warn_of_missing_cells
from gridx.analysis.results import Results
from gridx.analysis.topics import Scheme, Topics
from gridx.arguments import require_among
from gridx.errors import GridxError, UsageError
from gridx.figures.records import Figure
from gridx.labelling.scorer import Scorer
from gridx.progress import Progress, counted, silent
from gridx.store.codes import TypedCodes
from gridx.store.records import Filter, Report, StoredParagraph, display_names
from gridx.store.snapshot import Snapshot

log = logging.getLogger(__name__)


class Analyst:
    """Answers for the reports and labels that pass one filter. `out` is a file to write an answer to as well."""

    def __init__(self, snapshot: Snapshot, wanted: Filter, scorer: Scorer, progress: Progress = silent) -> None:
        self._snapshot, self._wanted, self._scorer, self._progress = snapshot, wanted, scorer, progress

    def audit(self, report: str, out: str | Path | None) -> Audit:
        stored = self._snapshot.report(report)
        paragraphs = self._snapshot.paragraphs_of(stored)
        auditor = self._auditor(stored, paragraphs)
        self._warn_of_languages([stored])
        topics = cover([(stored.report, [stored])], lambda _: paragraphs, Filter(), Topics(self._scorer.catalog))
        audit = Audit(
            report=stored.report,
            is_draft=not auditor.has_index,
            findings=auditor.findings(),
            claims=[row for row in topics if row.statements],
        )
        if out:
            sheets.write_audit(audit, Path(out))
        return audit

    def compare(self, codes: Iterable[str], out: str | Path | None) -> Results[Comparison]:
        snapshot, wanted, catalog = self._snapshot, self._wanted, self._scorer.catalog
        asked = disclosures_asked(codes, TypedCodes.under(wanted, snapshot, catalog))
        if not asked:
            raise UsageError("Give a GRI code to compare the reports on, such as 305-1.")
        reports, peers, rows, figures = self._chosen(), Peers(snapshot), [], []
        names, indicators = display_names(reports), indicators_of(asked, peers.indicators, catalog)
        for report in counted(reports, "Comparing", self._progress):
            paragraphs = snapshot.paragraphs_of(report)
            own = peers.figures(report, paragraphs=paragraphs)
            auditor = self._auditor(report, paragraphs, own)
            rows += [answer(it, auditor, paragraphs, own, wanted, names[report.report_id]) for it in asked]
            figures += own
        warn_of_missing_cells(reports if indicators else [])
        self._warn_of_languages(reports)
        comparisons = [row for at in range(len(asked)) for row in rows[at :: len(asked)]]
        if out:
            sheets.write_comparisons(comparisons, figures, reports, indicators, Path(out))
        return Results(comparisons)

    def figures(self, indicators: Iterable[str], all_years: bool, out: str | Path | None) -> Results[Figure]:
        peers, reports = Peers(self._snapshot, indicators), self._chosen()
        each = counted(reports, "Reading figures", self._progress)
        rows = [row for report in each for row in peers.figures(report, all_years)]
        warn_of_missing_cells(reports)
        if out:
            sheets.write_figures(rows, reports, peers.indicators, Path(out))
        return Results(rows)

    def coverage(self, topics: Scheme, by: Grouping, out: str | Path | None) -> Results[Coverage]:
        require_among(get_args(Scheme), "kind of topic", topics)
        require_among(get_args(Grouping), "grouping", by)
        snapshot, wanted, known = self._snapshot, self._wanted, Topics(self._scorer.catalog)
        groups = counted(grouped(self._chosen(), by).items(), "Summing", self._progress)
        read = partial(snapshot.paragraphs_of, wanted=wanted)
        rows = [row for row in cover(groups, read, wanted, known) if row.scheme == topics]
        if out:
            sheets.write_overview(rows, Path(out))
        return Results(rows)

    def page(self, out: str | Path, title: str | None) -> int:
        from gridx.analysis.page.writer import write_page

        reports, catalog = self._chosen(), self._scorer.catalog
        write_page(Path(out), title, self._snapshot, reports, self._wanted, self._auditor, catalog, self._progress)
        self._warn_of_languages(reports)
        return len(reports)

    def _auditor(
        self, report: Report, paragraphs: Sequence[StoredParagraph], figures: Sequence[Figure] | None = None
    ) -> Auditor:
        figures = figures or Peers(self._snapshot).figures(report, paragraphs=paragraphs)
        return Auditor.of_stored(self._snapshot, report, paragraphs, figures, self._scorer)

    def _chosen(self) -> list[Report]:
        if reports := self._snapshot.reports(self._wanted):
            return reports
        raise GridxError(f"{self._snapshot.path} has no indexed report that passes the filters. See `gridx reports`.")

    def _warn_of_languages(self, reports: Sequence[Report]) -> None:
        if foreign := [report.report for report in reports if not report.is_english]:
            log.warning("Not in English, so the audit is less reliable: %s.", ", ".join(foreign))
