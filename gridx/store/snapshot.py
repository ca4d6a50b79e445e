"""Reads a store as it stood at one moment, whatever is written meanwhile."""

import difflib
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import pyarrow as pa
from pydantic_core import from_json

from gridx.errors import GridxError
from gridx.models.embedding import Vectors
from gridx.records import Answer, Claim, ContentIndex, Paragraph
from gridx.store import reviews, rows
from gridx.store.database import Database
from gridx.store.frozen import Frozen
from gridx.store.leases import take_lease
from gridx.store.records import INDEXED, SHORT_ID, Filter, Report, Review, StoredCorrection, StoredParagraph
from gridx.store.sql import all_of, has_any, is_in
from gridx.taxonomy.catalog import Catalog, load_catalog

EVERYTHING = Filter(include_rejected=True)


class Snapshot:
    def __init__(self, database: Database, *, leased: bool = True) -> None:
        self._database = database
        self.path, self.manifest = database.path, database.manifest
        if leased:
            take_lease(database.path, self)
        # A generation is collected only after a commit to the reports table, so if that table stood
        # still while the paragraphs were opened, they hold every generation that it names.
        while True:
            reports, self.frozen = database.frozen_table("reports"), database.frozen_table("paragraphs")
            if reports is database.frozen_table("reports"):
                break
        self._reports_table, self.table, self.rows = reports.table, self.frozen.table, self.frozen.count()
        self._reports = database.reports_in(self._reports_table)
        self._logs: dict[str, Frozen] = {}
        self._placements: dict[str, dict[int | None, list[Review]]] = {}

    def all_reports(self) -> list[Report]:
        """By name, the files that could not be read among them."""
        return [report.model_copy(deep=True) for report in self._reports.values()]

    def reports(self, wanted: Filter = EVERYTHING) -> list[Report]:
        """The indexed reports that pass the filter's conditions on reports."""
        named = {report.report_id for name in wanted.report for report in self.named(name)}
        companies, sectors = ({value.casefold() for value in values} for values in (wanted.company, wanted.sector))
        return [
            report
            for report in self._reports.values()
            if report.status == INDEXED
            and (not named or report.report_id in named)
            and (not companies or (report.company or "").casefold() in companies)
            and (not sectors or (report.sector or "").casefold() in sectors)
            and (not wanted.year or report.year in wanted.year)
        ]

    def named(self, name: str) -> list[Report]:
        """The reports that a path, a file name (with or without .pdf), NAME#ID or an id stands for."""
        reports, folded, path = self._reports.values(), Path(name).name.casefold(), os.path.realpath(name)
        found = (
            [r for r in reports if name in (r.report, r.unique_name)]
            or [r for r in reports if r.path == path or (len(name) >= SHORT_ID and r.report_id.startswith(name))]
            or [r for r in reports if r.report.casefold() in (folded, f"{folded}.pdf")]
        )
        if not found:
            near = difflib.get_close_matches(name, sorted({report.report for report in reports}))
            advice = f"Did you mean {' or '.join(near)}?" if near else "`gridx reports` lists what it holds."
            raise GridxError(f"{self.path} has no report {name}. {advice}")
        return found

    def one(self, name: str) -> Report:
        """The single report, indexed or not, that `name` stands for."""
        found = self.named(name)
        if len(found) > 1:
            choices = "; ".join(f"{report.unique_name} ({report.path})" for report in found)
            raise GridxError(f"{len(found)} reports are called {name}. Name one of them: {choices}")
        return found[0]

    def report(self, name: str) -> Report:
        """The single indexed report that `name` stands for."""
        indexed = [report for report in self.named(name) if report.status == INDEXED]
        report = indexed[0] if len(indexed) == 1 else self.one(name)
        if report.status != INDEXED:
            raise GridxError(f"{report.report} is not indexed. {report.cause}")
        return report

    def content_index(self, report: Report) -> ContentIndex | None:
        query = self._reports_table.search().where(is_in("report_id", [report.report_id]))
        stored = query.select(["content_index"]).to_list()[0]["content_index"]
        return ContentIndex.model_validate_json(stored) if stored else None

    def paragraphs(self, wanted: Filter = EVERYTHING) -> Iterator[StoredParagraph]:
        """In reading order, holding one report in memory at a time."""
        for report in self.reports(wanted):
            yield from self.paragraphs_of(report, wanted)

    def paragraphs_of(self, report: Report, wanted: Filter = EVERYTHING) -> list[StoredParagraph]:
        records = self._column(report, "record", self._row_condition(wanted, [report]))
        return [paragraph for paragraph in self.complete(records, wanted) if paragraph]

    def parsed(self, report: Report) -> list[Paragraph]:
        """The report's paragraphs as the reader gave them."""
        return [Paragraph.model_validate_json(record) for record in self._column(report, "record")]

    def embedded(self, report: Report) -> list[Vectors]:
        """The window vectors of all the report's paragraphs, by position."""
        return rows.windows_from(self._read(report, rows.VECTOR_COLUMNS))

    def known(self, keys: Iterable[str], recipe: str, network: str) -> dict[str, tuple[Vectors, bytes | None]]:
        """The vectors that the store already holds for any of these paragraphs, and their readings by this network."""
        usable = [r for r in self.reports() if r.settings and r.settings.recipe == recipe]
        query = self.table.search().where(all_of(is_in("passage", keys), self._of_reports(usable)))
        table = query.select(["passage", "report_id", "readings", *rows.VECTOR_COLUMNS]).to_arrow()
        found = zip(
            table["passage"].to_pylist(), rows.windows_from(table), self.readings_in(table, network), strict=True
        )
        # A copy that has a reading comes last, and so is the one that stays.
        return {key: (windows, reading) for key, windows, reading in sorted(found, key=lambda it: bool(it[2]))}

    def readings_in(self, table: pa.Table, network: str) -> list[bytes | None]:
        """What the labeller kept of these rows; None where another network made it, or none did."""
        is_read = {r.report_id for r in self.reports() if r.settings and r.settings.network == network}
        found = table.select(["report_id", "readings"]).to_pylist()
        return [row["readings"] if row["report_id"] in is_read else None for row in found]

    def readings(self, report: Report, network: str) -> list[bytes | None]:
        """By position."""
        return self.readings_in(self._read(report, ["report_id", "readings"]), network)

    def corrections(self, report: Report) -> list[StoredCorrection]:
        """People's standing decisions on the report's figures, oldest first."""
        return [c for c in self.all_corrections() if c.report_id == report.report_id and not c.outdated]

    def all_corrections(self) -> list[StoredCorrection]:
        """Those that stand, of every report. Outdated ones are among them."""
        return self._corrections

    def answers(self, keys: Iterable[str]) -> list[Answer]:
        """Oldest first."""
        return [Answer.model_validate(row) for row in self._logged("answers", is_in("passage", keys))]

    def reviews(self) -> list[Review]:
        """Those that stand: the latest on each label, unless it is withdrawn."""
        return [review for of_report in self._reviews.values() for review in of_report]

    def reviews_of(self, paragraph: StoredParagraph) -> list[Review]:
        """Oldest first."""
        return self._placed(self._reports[paragraph.report_id]).get(paragraph.position, [])

    def unplaced_reviews(self) -> list[Review]:
        """The reviews of indexed reports whose quote no paragraph holds any more."""
        return [review for report in self.reports() for review in self._placed(report).get(None, [])]

    def condition(self, wanted: Filter) -> tuple[str | None, int]:
        """SQL that keeps the current paragraphs which may pass the filter, and how many those are.

        `complete` has the last word.
        """
        reports = self.reports(wanted)
        of_rows = self._row_condition(wanted, reports)
        condition = all_of(self._of_reports(reports), of_rows)
        return condition, self.frozen.count(condition) if of_rows else sum(r.paragraphs for r in reports)

    def complete(self, records: Iterable[str], wanted: Filter) -> list[StoredParagraph | None]:
        """Paragraphs with their verdicts, reviews and claims; None for each that then fails the filter."""
        paragraphs = [
            StoredParagraph.model_validate(fields | {"report": self._reports[fields["report_id"]].report})
            for fields in map(from_json, records)
        ]
        keys = [paragraph.passage for paragraph in paragraphs]
        answers, rules = defaultdict(list), self.manifest.rules
        for answer in self.answers(keys):
            answers[answer.passage].append(answer)
        claims = {(row["report_id"], row["passage"]): row for row in self._logged("claims", is_in("passage", keys))}
        for paragraph, key in zip(paragraphs, keys, strict=True):
            report = self._reports[paragraph.report_id]
            judged = rules.judged(
                paragraph,
                paragraph.annotations,
                answers[key],
                method=report.method,
                judge=report.judge,
                catalog=lambda: self.catalog,
            )
            annotations = reviews.reviewed(judged, self.reviews_of(paragraph))
            paragraph.annotations = [label for label in annotations if wanted.shows(label)]
            if row := claims.get((paragraph.report_id, key)):
                paragraph.claims = [Claim.model_validate(claim) for claim in row["claims"]]
                paragraph.claims_by = row["extractor"]
        return [
            p if not wanted.needs_annotation or any(map(wanted.matches, p.annotations)) else None for p in paragraphs
        ]

    def _of_reports(self, reports: Sequence[Report]) -> str | None:
        # Usually nothing stale is left and every report is wanted; no condition is the quickest one.
        if sum(report.paragraphs for report in reports) == self.rows:
            return None
        return is_in("generation", [report.generation or "" for report in reports])

    def _row_condition(self, wanted: Filter, reports: Sequence[Report]) -> str | None:
        labelled = all_of(
            has_any("gri_ids", wanted.gri_ids) if wanted.gri_ids else None,
            has_any("sdg_codes", wanted.sdg_codes) if wanted.sdg_codes else None,
        )
        if labelled:
            # Labels that people added are not in those columns.
            for report in (it for it in reports if it.report_id in self._reviews):
                if positions := [position for position in self._placed(report) if position is not None]:
                    labelled += f" OR ({is_in('report_id', [report.report_id])} AND {is_in('position', positions)})"
        return all_of(labelled, "cited" if wanted.cited_only else None)

    def _read(self, report: Report, columns: list[str], condition: str | None = None) -> pa.Table:
        query = self.table.search().where(all_of(is_in("generation", [report.generation or ""]), condition))
        return query.select(["position", *columns]).to_arrow().sort_by("position")

    def _column(self, report: Report, name: str, condition: str | None = None) -> list[Any]:
        return self._read(report, [name], condition)[name].to_pylist()

    def _logged(self, name: str, condition: str = "true") -> list[dict[str, Any]]:
        log = self._logs[name] = self._logs.get(name) or self._database.frozen_table(name)
        # Asking an empty table costs as much as asking a full one.
        return log.table.search().where(condition).to_arrow().sort_by("sequence").to_pylist() if log.count() else []

    def _placed(self, report: Report) -> dict[int | None, list[Review]]:
        """The report's reviews by the position of their paragraph, and under None those that have none."""
        if report.report_id in self._reviews and report.report_id not in self._placements:
            quotes = [reviews.Quote(**row) for row in self._read(report, ["pdf_page", "text"]).to_pylist()]
            placed = self._placements[report.report_id] = defaultdict(list)
            for review in self._reviews[report.report_id]:
                positions: Sequence[int | None] = (
                    [] if review.outdated else reviews.place(review.pdf_page, review.quote, quotes)
                )
                for position in positions or [None]:
                    placed[position].append(review)
        return self._placements.get(report.report_id, {})

    @cached_property
    def _reviews(self) -> dict[str, list[Review]]:
        by_report = defaultdict(list)
        for review in reviews.standing(map(Review.model_validate, self._logged("reviews"))):
            by_report[review.report_id].append(review)
        return dict(by_report)

    @cached_property
    def _corrections(self) -> list[StoredCorrection]:
        return reviews.standing(map(StoredCorrection.model_validate, self._logged("corrections")))

    @cached_property
    def catalog(self) -> Catalog:
        """The taxonomy of the store's own label indexes, whose texts the judge was shown."""
        indexes = self.manifest.indexes
        return load_catalog(Path(indexes) if indexes and Path(indexes, "disclosures.csv").exists() else None)
