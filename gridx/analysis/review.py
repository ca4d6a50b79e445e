"""A filled-in review sheet, checked and turned into the reviews that the store lacks."""

import logging
import re
from collections import Counter
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from gridx.analysis.export import sdg_code
from gridx.errors import GridxError
from gridx.records import Annotation, Link
from gridx.spreadsheets.reader import JSON_LINES_SUFFIXES, Row, read_table
from gridx.spreadsheets.sources import WORKBOOK_SUFFIXES
from gridx.store.records import Report, Review, StoredParagraph, sdg_codes
from gridx.store.reviews import Quote, place
from gridx.store.snapshot import Snapshot
from gridx.taxonomy.catalog import Catalog
from gridx.taxonomy.entries import Disclosure, Sdg

Decision = Literal["accepted", "rejected"]

_REQUIRED = {
    "verdict": ("decision",),
    "report": ("file", "file name"),
    "pdf_page": (),
    "text": ("quote", "paragraph"),
    "gri": ("disclosure", "gri code"),
}
_OPTIONAL = {"sdg": ("sdg target", "target"), "note": ("notes", "comment"), "verdict_by": ()}
_DECISIONS: dict[str, Decision] = {
    **dict.fromkeys(("accept", "accepted", "add", "added", "yes", "y"), "accepted"),
    **dict.fromkeys(("reject", "rejected", "no", "n"), "rejected"),
}
_PAGE = re.compile(r"\d{1,6}")
_DAY_NUMBER = re.compile(r"\d{5}")
# Fewer words than this could stand for any paragraph on the page.
_SHORTEST_EXCERPT = 5
_ERRORS_SHOWN = 10

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ReviewSummary:
    """What an import did. `unchanged` verdicts were in the store already; `blank` rows had none."""

    accepted: int = 0
    rejected: int = 0
    added: int = 0
    unchanged: int = 0
    blank: int = 0


class _Entry(NamedTuple):
    row: Row
    review: Review
    is_new_label: bool


def read_reviews(path: Path, snapshot: Snapshot, catalog: Catalog) -> tuple[list[Review], ReviewSummary]:
    """The sheet's new verdicts. If any row is bad, the error names each such row."""
    rows = read_table(path, _REQUIRED, _OPTIONAL)
    if any("verdict_by" in row for row in rows):
        raise GridxError(
            f"{path} comes from `gridx export`, so its verdicts may be the judge's. "
            "Start from the sheet that `gridx review export` writes."
        )
    filled = [row for row in rows if row["verdict"]]
    reader = _SheetReader(snapshot, catalog, path.suffix.lower() in (*WORKBOOK_SUFFIXES, *JSON_LINES_SUFFIXES))
    entries = reader.entries(filled)
    for row in rows:
        if row["note"] and not row["verdict"]:
            log.warning("%s", row.error("it has a note but no verdict, so it was left out."))
    new = [entry for entry in entries if not reader.is_stored(entry.review)]
    for entry in new:
        _warn_of_oddity(entry)
    counts = Counter("added" if e.is_new_label and e.review.verdict == "accepted" else e.review.verdict for e in new)
    summary = ReviewSummary(**counts, unchanged=len(entries) - len(new), blank=len(rows) - len(filled))
    return [entry.review for entry in new], summary


class _SheetReader:
    def __init__(self, snapshot: Snapshot, catalog: Catalog, has_cell_types: bool) -> None:
        self._snapshot = snapshot
        self._catalog = catalog
        self._has_cell_types = has_cell_types
        self._stored = {_subject(review): review for review in snapshot.reviews()}
        self._reports: dict[str, tuple[Report, list[StoredParagraph], list[Quote]]] = {}

    def entries(self, rows: list[Row]) -> list[_Entry]:
        entries: dict[tuple[object, ...], _Entry] = {}
        errors = []
        for row in rows:
            try:
                for entry in self._read(row):
                    first = entries.setdefault(_subject(entry.review), entry)
                    if first.review.verdict != entry.review.verdict:
                        raise row.error(f"row {first.row.number} gives this label the opposite verdict. Keep one.")
            except GridxError as error:
                errors.append(str(error))
        if errors:
            more = [f"... and {len(errors) - _ERRORS_SHOWN} more rows."] if len(errors) > _ERRORS_SHOWN else []
            raise GridxError("\n".join([*errors[:_ERRORS_SHOWN], *more, "Nothing was imported."]))
        return list(entries.values())

    def is_stored(self, review: Review) -> bool:
        held = self._stored.get(_subject(review))
        return held is not None and held.verdict == review.verdict and review.note in (None, held.note)

    def _read(self, row: Row) -> list[_Entry]:
        gri, sdg, page = row.code("gri"), row.code("sdg").replace(",", "."), row.code("pdf_page")
        try:
            decision = _decision(row["verdict"])
            report, copies = self._locate(row["report"], page, row["text"])
            disclosure = self._disclosure(gri, report)
            held = [label for copy in copies for label in copy.annotations if label.gri_id == disclosure.id]
            target = self._sdg(sdg, held, is_exact=self._has_cell_types and not row.is_number("sdg"))
        except GridxError as error:
            raise row.error(str(error)) from error
        labels = _meant(held, target)
        review = partial(Review, report_id=report.report_id, pdf_page=copies[0].pdf_page, quote=copies[0].text)
        return [
            _Entry(row, review(label=label, verdict=decision, note=row["note"] or None), not labels)
            for label in labels or [self._new_label(disclosure, target)]
        ]

    def _locate(self, name: str, page: str, text: str) -> tuple[Report, list[StoredParagraph]]:
        """The report and the paragraph, of which a page can hold several copies."""
        if not (name and text and _PAGE.fullmatch(page)):
            raise GridxError("it needs the report, the pdf_page as one number, and the paragraph's text.")
        if name not in self._reports:
            report = self._snapshot.report(name)
            paragraphs = self._snapshot.paragraphs_of(report)
            self._reports[name] = report, paragraphs, [Quote(p.position, p.pdf_page, p.text) for p in paragraphs]
        report, paragraphs, quotes = self._reports[name]
        found = [paragraphs[position] for position in place(int(page), text, quotes)]
        if not found or (text.split() != found[0].text.split() and len(text.split()) < _SHORTEST_EXCERPT):
            raise GridxError(
                f"no paragraph on PDF page {page} of {name} has this text. "
                f"Copy the paragraph, or at least {_SHORTEST_EXCERPT} words of it."
            )
        return report, found

    def _disclosure(self, typed: str, report: Report) -> Disclosure:
        if not typed:
            raise GridxError("gri is empty. Give a disclosure, such as 305-1.")
        if _DAY_NUMBER.fullmatch(typed):
            raise GridxError(f"gri is {typed}, a spreadsheet's number for a date. Type the code again, as text.")
        found = self._catalog.find(typed, report.editions)
        if len(found) != 1:
            raise GridxError(f"{typed} is not one disclosure. Choose from {', '.join(d.code for d in found)}.")
        return found[0]

    def _sdg(self, typed: str, held: list[Annotation], is_exact: bool) -> Sdg | None:
        if not typed:
            return None
        sdg = self._catalog.find_sdg(typed)
        longer = f"{typed}0"
        is_confirmed = {typed, longer} & {annotation.sdg_target for annotation in held} == {typed}
        if sdg.is_target and longer in self._catalog.sdgs and not (is_exact or is_confirmed):
            raise GridxError(
                f"sdg is the number {typed}, which is also what a spreadsheet makes of {longer}. "
                f'Write "SDG {typed}" or "SDG {longer}".'
            )
        return sdg

    def _new_label(self, disclosure: Disclosure, sdg: Sdg | None) -> Annotation:
        return Annotation(
            gri_standard=disclosure.standard,
            gri=disclosure.code,
            gri_edition=disclosure.edition,
            sdg=sdg.goal if sdg else None,
            sdg_target=sdg.code if sdg and sdg.is_target else None,
            score=1.0,
            link=self._link(disclosure, sdg) if sdg else "none",
            origin="person",
            role="discloses",
        )

    def _link(self, disclosure: Disclosure, sdg: Sdg) -> Link:
        links = self._catalog.links
        for target, link in links[disclosure.id].items():
            if sdg.code in (target, target.partition(".")[0]):
                return link
        siblings = self._catalog.resolve(disclosure.standard, disclosure.edition, {})
        official = (target for d in siblings for target, link in links[d.id].items() if link == "official")
        return "standard-level" if any(self._catalog.sdgs[target].goal == sdg.goal for target in official) else "none"


def _decision(typed: str) -> Decision:
    if decision := _DECISIONS.get(typed.casefold().rstrip(".")):
        return decision
    raise GridxError(f"{typed!r} is no verdict. Write accept, reject or add, or leave the cell empty.")


def _meant(held: list[Annotation], sdg: Sdg | None) -> list[Annotation]:
    """The label with exactly this SDG code, else all those that a goal or an empty cell covers."""
    exact = [annotation for annotation in held if sdg_code(annotation) == (sdg.code if sdg else "")]
    return exact or [annotation for annotation in held if sdg is None or sdg.code in sdg_codes(annotation)]


def _subject(review: Review) -> tuple[object, ...]:
    return review.report_id, review.pdf_page, review.quote, review.label.pair


def _warn_of_oddity(entry: _Entry) -> None:
    label = entry.review.label
    if entry.is_new_label and entry.review.verdict == "rejected":
        log.warning("%s", entry.row.error("the paragraph has no such label. The rejection applies if it gains it."))
    elif entry.is_new_label and label.sdg and label.link == "none":
        log.warning("%s", entry.row.error(f"added, though GRI does not link {label.gri} to SDG {sdg_code(label)}."))
