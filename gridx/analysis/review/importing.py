"""A filled-in review sheet, checked and turned into the decisions that the store lacks."""

import logging
from collections import Counter
from datetime import datetime
from pathlib import Path

from gridx.analysis.export import sdg_code
from gridx.analysis.review import ReviewSummary
from gridx.analysis.review.entries import Entry, Given, signature
from gridx.analysis.review.figures import FigureRows
from gridx.analysis.review.labels import LabelRows
from gridx.errors import GridxError
from gridx.labelling.scorer import Scorer
from gridx.spreadsheets.grids import WORKBOOK_SUFFIXES
from gridx.spreadsheets.reader import JSON_LINES_SUFFIXES, Row, read_table
from gridx.store.database import Database
from gridx.store.records import Review
from gridx.store.snapshot import Snapshot

_REQUIRED = {"verdict": ("decision",), "report": ("file", "file name")}
_OF_LABELS = {"pdf_page": (), "text": ("quote", "paragraph"), "gri": ("disclosure", "gri code")}
_OPTIONAL = {
    "sdg": ("sdg target", "target"),
    "note": ("notes", "comment"),
    "reviewer": ("reviewed by",),
    **dict.fromkeys(("role", "reviewed_at", "indicator", "year", "value", "unit", "verdict_by"), ()),
}
_ERRORS_SHOWN = 10

log = logging.getLogger(__name__)


def import_sheet(path: Path, database: Database, scorer: Scorer, reviewer: str | None) -> ReviewSummary:
    """Store the sheet's new verdicts. If any row is bad, the error names each such row and nothing is stored."""
    rows, snapshot = _rows(path), Snapshot(database)
    filled = [row for row in rows if row["verdict"]]
    entries = _entries(filled, path, snapshot, scorer, reviewer)
    new = [entry for entry in entries if not _is_stored(entry, reviewer)]
    database.add_decisions([entry.given for entry in new])
    for row in rows:
        if row["note"] and not row["verdict"]:
            log.warning("%s", row.error("it has a note but no verdict, so it was left out."))
    for entry in new:
        _warn_of_oddity(entry)
    counts = Counter("added" if e.is_new_label and e.given.verdict == "accepted" else e.given.verdict for e in new)
    return ReviewSummary(**counts, unchanged=len(entries) - len(new), blank=len(rows) - len(filled))


def _rows(path: Path) -> list[Row]:
    rows = read_table(path, _REQUIRED, _OF_LABELS | _OPTIONAL)
    if any("verdict_by" in row for row in rows):
        raise GridxError(
            f"{path} comes from `gridx export`, so its verdicts may be the judge's. "
            "Start from the sheet that `gridx review export` writes."
        )
    for row in rows:
        if "indicator" not in row and (missing := [f'"{field}"' for field in _OF_LABELS if field not in row]):
            raise GridxError(f'{path} needs a header row with {" and ".join(missing)}, or for figures "indicator".')
    return rows


def _entries(rows: list[Row], path: Path, snapshot: Snapshot, scorer: Scorer, reviewer: str | None) -> list[Entry]:
    suffix = path.suffix.lower()
    labels = LabelRows(snapshot, scorer, has_cell_types=suffix in (*WORKBOOK_SUFFIXES, *JSON_LINES_SUFFIXES))
    figures = FigureRows(snapshot, is_json=suffix in JSON_LINES_SUFFIXES)
    entries: dict[object, Entry] = {}
    errors = []
    for row in rows:
        try:
            for entry in (figures if row["indicator"] else labels).read(row):
                first = entries.setdefault(entry.given.subject, _signed(entry, reviewer))
                if first.given.verdict != entry.given.verdict:
                    subject = "figure" if row["indicator"] else "label"
                    raise row.error(f"row {first.row.number} gives this {subject} the opposite verdict. Keep one.")
                if first.row is not row and _substance(first.given) != _substance(entry.given):
                    raise row.error(f"row {first.row.number} gives it another value, page or role. Keep one.")
        except GridxError as error:
            errors.append(str(error))
    if errors:
        more = [f"... and {len(errors) - _ERRORS_SHOWN} more rows."] if len(errors) > _ERRORS_SHOWN else []
        raise GridxError("\n".join([*errors[:_ERRORS_SHOWN], *more, "Nothing was imported."]))
    labels.mark_whole_rejections([entry.given for entry in entries.values() if isinstance(entry.given, Review)])
    return list(entries.values())


def _signed(entry: Entry, reviewer: str | None) -> Entry:
    row = entry.row
    try:
        moment = datetime.fromisoformat(row["reviewed_at"]) if row["reviewed_at"] else None
    except ValueError as error:
        raise row.error("reviewed_at is no time. Write it as 2025-03-31T14:00Z, or leave it empty.") from error
    signed = signature(row["reviewer"] or reviewer, moment)
    if moment and entry.held and entry.held.reviewed_at == signed["reviewed_at"] and not _agrees(entry):
        # A row of `review list` that was edited still bears the name and time of the verdict that it changes.
        signed = signature(reviewer)
    return entry._replace(given=entry.given.model_copy(update=signed))


def _is_stored(entry: Entry, reviewer: str | None) -> bool:
    if entry.held is None:
        return entry.given.verdict == "withdrawn"
    return _agrees(entry) and (entry.row["reviewer"] or reviewer) in (None, entry.held.reviewer)


def _agrees(entry: Entry) -> bool:
    given, held = entry.given, entry.held
    if held is None or held.outdated or held.verdict != given.verdict:
        return False
    return _substance(held) == _substance(given) and given.note in (None, held.note)


def _substance(given: Given) -> object:
    if given.verdict != "accepted":
        return None
    return given.label.role if isinstance(given, Review) else (given.value, given.pdf_page)


def _warn_of_oddity(entry: Entry) -> None:
    if not (entry.is_new_label and isinstance(entry.given, Review)):
        return
    label = entry.given.label
    if entry.given.verdict == "rejected":
        log.warning("%s", entry.row.error("the paragraph has no such label. The rejection applies if it gains it."))
    elif label.sdg and label.link == "none":
        log.warning("%s", entry.row.error(f"added, though GRI does not link {label.gri} to SDG {sdg_code(label)}."))
