"""The store's public methods. Each one calls the package that does the work."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gridx.analysis.analyst import Analyst
from gridx.analysis.audit.findings import Audit
from gridx.analysis.browsing import find_paragraphs, paragraphs_on
from gridx.analysis.compare import Comparison
from gridx.analysis.coverage import Coverage, Grouping
from gridx.analysis.export import TableName, table_named
from gridx.analysis.metadata import import_metadata, metadata_of_files, set_metadata
from gridx.analysis.results import Results
from gridx.analysis.review import ReviewSummary
from gridx.analysis.stats import Retention, retention
from gridx.analysis.topics import Scheme
from gridx.api.claims import ClaimExtractor
from gridx.api.filters import make_filter
from gridx.arguments import check_choices, several
from gridx.figures.records import Figure
from gridx.indexing.claims import store_claims
from gridx.indexing.files import pdf_files
from gridx.indexing.indexer import Indexer, remove
from gridx.indexing.planning import Request
from gridx.indexing.storing import Outcome
from gridx.indexing.validation import Validation, validate
from gridx.judging.judge import Judge, OllamaJudge
from gridx.labelling.scorer import Scorer
from gridx.models.embedding import Encoder
from gridx.models.encoder import encoder_for
from gridx.progress import Progress, silent
from gridx.records import Method, Policy
from gridx.spreadsheets.writer import write_rows
from gridx.store.database import Database
from gridx.store.records import Filter, Hit, Report, StoredParagraph
from gridx.store.snapshot import Snapshot

if TYPE_CHECKING:
    import pandas
    import pyarrow


class Store:
    """A folder of labelled reports. Opening one creates nothing; `index` does.

    `indexes` is "english", "multilingual", "mpnet" or a folder of label indexes, and the store remembers it.
    `encoder` replaces the model that those indexes name with your own runtime for it.

    Methods with `**filters` take gri, sdg, report, company, year, sector, verdict and role, each one value or
    several, and include_rejected, cited_only and min_confidence.
    """

    def __init__(
        self,
        path: str | Path = "gridx-store",
        *,
        indexes: str | Path | None = None,
        encoder: Encoder | None = None,
        device: str = "auto",
    ) -> None:
        self.path = Path(path)
        self._db = Database(self.path)
        self._indexes = None if indexes is None else str(Path(indexes).resolve() if Path(indexes).is_dir() else indexes)
        self._own_encoder = encoder
        self._device = device

    # Filling the store

    def index(
        self,
        paths: str | Path | Iterable[str | Path],
        *,
        judge: Judge | None = None,
        judge_all: bool = False,
        method: Method | None = None,
        policy: Policy | None = None,
        content_index: str | Path | None = None,
        ignore_content_index: bool = False,
        ocr: bool = False,
        metadata: str | Path | None = None,
        company: str | None = None,
        year: int | None = None,
        sector: str | None = None,
        timeout: float | None = None,
        ray: str | None = None,
        progress: Progress = silent,
    ) -> list[Outcome]:
        """Read, label and store PDFs or folders of them, redoing only what is stale, and make the store if needed.

        A file that cannot be read is reported in its outcome and does not stop the others. Without a `judge`, or
        when it cannot be reached, labels stay unchecked. A report keeps its method, policy, OCR and separate
        content index until others are named.
        """
        check_choices(method, policy)
        files = metadata_of_files(pdf_files(several(paths)), metadata, company=company, year=year, sector=sector)
        if method == "paper" and not (self._db.exists or self._own_encoder):
            # A store that starts with the paper's method keeps the vectors of the paper's encoder.
            self._scorer = self._scorer.for_paper
        source = Path(content_index).resolve() if content_index else None
        request = Request(method, policy, ignore_content_index, ocr, source, timeout)
        return self._indexer(progress).index(files, request, self._encoder, ray, judge, judge_all)

    def relabel(
        self,
        *,
        method: Method | None = None,
        policy: Policy | None = None,
        ignore_content_index: bool | None = None,
        report: str | Iterable[str] | None = None,
        progress: Progress = silent,
    ) -> list[Outcome]:
        """Label again from the stored vectors. Verdicts and reviews carry over; what is not named stays as it was."""
        check_choices(method, policy)
        request = Request(method, policy, ignore_content_index)
        return self._indexer(progress).relabel(self._filter(report=report), request)

    def validate(
        self,
        judge: Judge | None = None,
        *,
        judge_all: bool = False,
        rejudge: bool = False,
        sample: int | None = None,
        reasons: bool = False,
        progress: Progress = silent,
        **filters: Any,
    ) -> Validation:
        """Give every label a verdict: by its confidence, or where that is in doubt by the judge (`OllamaJudge()`).

        `judge_all` includes those whose confidence already decides, and `rejudge` those that another model
        answered. `sample` asks about that many, drawn with a fixed seed. `reasons` has the judge write a sentence on
        each verdict. Answers are stored as they come.
        """
        return validate(
            self._db,
            judge or OllamaJudge(),
            self._filter(**filters),
            judge_all=judge_all,
            rejudge=rejudge,
            sample=sample,
            reasons=reasons,
            progress=progress,
        )

    def extract_claims(
        self, extractor: ClaimExtractor | None = None, *, progress: Progress = silent, **filters: Any
    ) -> Iterator[StoredParagraph]:
        """Store the claims of the paragraphs that pass the filters, then give the paragraphs that have any.

        The work is done by the time this returns. It is saved as it goes, and what the same extractor has done
        before is not repeated; another extractor's claims are replaced. Tables, and paragraphs with neither a label
        nor a goal, make no claims.
        """
        wanted = self._filter(**filters)
        store_claims(self._db, wanted, (extractor or ClaimExtractor(device=self._device))._extractor, progress)
        return (paragraph for paragraph in self._snapshot().paragraphs(wanted) if paragraph.claims)

    def remove(self, reports: str | Iterable[str]) -> list[Report]:
        """Take reports out of the store and return them. If one of the names is wrong, none is removed."""
        return remove(self._db, map(str, several(reports)))

    def set_metadata(self, report: str | Iterable[str], **values: str | int | None) -> list[Report]:
        """Set the `company`, `year` or `sector` of one or more reports, and return them. None clears a value."""
        return set_metadata(self._db, map(str, several(report)), values)

    def import_metadata(self, path: str | Path) -> list[Report]:
        """Set metadata from a CSV or XLSX table with a report column, and return the reports that it names."""
        return import_metadata(self._db, Path(path))

    # Looking things up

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
        # A lease would take a tenth of the time, and a search ends well within the hour that readers have without one.
        return find_paragraphs(
            *self._filtered(Snapshot(self._db, leased=False), **filters),
            self._scorer,
            lambda: self._encoder,
            query=query,
            near=near,
            limit=limit,
            per_report=per_report,
        )

    def show(
        self, report: str, *, page: int | None = None, printed: bool = False, **filters: Any
    ) -> list[StoredParagraph]:
        """A report's paragraphs in reading order, or those that touch one PDF page or start on one `printed` page."""
        return paragraphs_on(*self._reading(**filters, report=report), str(report), page, printed)

    def stats(self, **filters: Any) -> list[Retention]:
        """Labels before and after the judge: in all, by origin, and by score."""
        snapshot, wanted = self._reading(**filters | {"include_rejected": True})
        return retention(a for p in snapshot.paragraphs(wanted) for a in p.annotations if wanted.matches(a))

    # An analyst's answers

    def audit(self, report: str, *, out: str | Path | None = None) -> Audit:
        """Hold a report's content index against its text, or draft an index if it has none.

        The findings are leads for review. `out` is a .xlsx, .csv, .jsonl or .parquet file to write them to.
        """
        return self._analyst(silent).audit(str(report), out)

    def compare(
        self, gri: str | Iterable[str], *, out: str | Path | None = None, progress: Progress = silent, **filters: Any
    ) -> Results[Comparison]:
        """For each disclosure and each report: the figure, the best quote, its page, audit status and claims.

        Filters on labels choose whose claims are counted; the quotes do not rest on stored labels.
        """
        return self._analyst(progress, **filters).compare(several(gri), out)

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
        return self._analyst(progress, **filters).figures(several(indicator), all_years, out)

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
        return self._analyst(progress, **filters).coverage(topics, by, out)

    def html(self, out: str | Path, *, title: str | None = None, progress: Progress = silent, **filters: Any) -> int:
        """Write one self-contained page of figures, coverage, audits and quotes. Return how many reports it holds.

        Rejected labels are in the page, hidden until a reader asks for them or `include_rejected` is set.
        """
        return self._analyst(progress, **filters).page(out, title)

    def highlight(self, report: str, out: str | Path, *, pdf: str | Path | None = None, **filters: Any) -> int:
        """Write a copy of a report with what discloses highlighted, and return how many paragraphs that is.

        `role` chooses other labels. `pdf` is where the report's file is now, if it has moved since it was indexed.
        """
        from gridx.analysis.highlight import write_highlighted

        snapshot, wanted, moved_to = self._snapshot(), self._filter(**filters), Path(pdf) if pdf else None
        return write_highlighted(snapshot, snapshot.report(report), wanted, self._scorer.catalog, Path(out), moved_to)

    # Exports

    def rows(self, table: TableName = "annotations", **filters: Any) -> Iterator[dict[str, Any]]:
        """Stream one of the store's tables, under the filters that `search` takes.

        "annotations" has a row for each label, "training" for each paragraph, and "claims" for each claim
        that `extract_claims` has stored.
        """
        return table_named(table).rows(*self._reading(**filters), self._scorer.catalog)

    def export(self, path: str | Path, table: TableName = "annotations", **filters: Any) -> int:
        """Write `rows` to a .csv, .xlsx, .jsonl or .parquet file, and return how many there were."""
        return write_rows(self.rows(table, **filters), Path(path), table_named(table).columns)

    def to_arrow(self, table: TableName = "annotations", **filters: Any) -> "pyarrow.Table":
        """`rows` as an Arrow table, whose column types do not depend on the data."""
        from gridx.spreadsheets.arrow import to_table

        return to_table(self.rows(table, **filters), table_named(table).columns)

    def to_pandas(self, table: TableName = "annotations", **filters: Any) -> "pandas.DataFrame":
        """`rows` as a data frame, in which whole numbers stay whole beside missing ones. Needs pandas."""
        import pandas
        import pyarrow

        return self.to_arrow(table, **filters).to_pandas(types_mapper={pyarrow.int64(): pandas.Int64Dtype()}.get)

    # Reviews

    def export_review(
        self, path: str | Path, *, unlabelled: bool = False, figures: bool = False, **filters: Any
    ) -> int:
        """Write the labels, or the `figures`, to a new .xlsx or .csv sheet for a person to judge. Return its row count.

        With `unlabelled`, paragraphs that have no label get a row too, so that labels can be added to them.
        """
        from gridx.analysis.review.sheet import write_figure_sheet, write_label_sheet

        snapshot, wanted = self._reading(**filters)
        if figures:
            return write_figure_sheet(snapshot, wanted, Path(path))
        return write_label_sheet(snapshot, wanted, self._scorer.catalog, Path(path), unlabelled)

    def import_review(self, path: str | Path, *, reviewer: str | None = None) -> ReviewSummary:
        """Store the verdicts in a review sheet: all of them, or none if a row is bad. They outrank the judge's.

        `reviewer` is who gave those whose row names nobody; by default, whoever is logged in.
        """
        from gridx.analysis.review.importing import import_sheet

        return import_sheet(Path(path), self._db, self._scorer, reviewer)

    def reviews(self, *, unplaced: bool = False) -> list[dict[str, Any]]:
        """People's verdicts; with `unplaced`, only those whose quote the report no longer holds."""
        from gridx.analysis.review.listing import given_verdicts

        return given_verdicts(self._snapshot(), self._scorer.catalog, unplaced)

    def withdraw_review(self, ids: str | Iterable[str], *, reviewer: str | None = None) -> list[dict[str, Any]]:
        """Take back verdicts, by the `id` that `reviews` gives each, and return them."""
        from gridx.analysis.review.listing import withdraw

        return withdraw(several(ids), self._db, self._scorer.catalog, reviewer)

    # What the methods share

    @cached_property
    def _scorer(self) -> Scorer:
        held = self._db.manifest if self._db.exists else None
        encoder = held.encoder if held else self._own_encoder.identity if self._own_encoder else None
        scorer = Scorer.load(self._indexes or (held.indexes if held else None), self._device, encoder)
        self._db.require_encoder(scorer.encoder)
        return scorer

    @cached_property
    def _encoder(self) -> Encoder:
        return encoder_for(self._scorer.encoder, self._own_encoder, self._device)

    def _snapshot(self) -> Snapshot:
        return Snapshot(self._db)

    def _filter(self, **filters: Any) -> Filter:
        return make_filter(self._snapshot, lambda: self._scorer.catalog, **filters)

    def _reading(self, **filters: Any) -> tuple[Snapshot, Filter]:
        return self._filtered(self._snapshot(), **filters)

    def _filtered(self, snapshot: Snapshot, /, **filters: Any) -> tuple[Snapshot, Filter]:
        return snapshot, make_filter(lambda: snapshot, lambda: self._scorer.catalog, **filters)

    def _indexer(self, progress: Progress) -> Indexer:
        return Indexer(self._db, self._scorer, self._indexes, self._device, progress)

    def _analyst(self, progress: Progress, **filters: Any) -> Analyst:
        return Analyst(*self._reading(**filters), self._scorer, progress)
