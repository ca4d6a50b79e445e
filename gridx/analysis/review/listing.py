"""The decisions that stand, and withdrawing them."""

from collections.abc import Iterable, Iterator

from gridx.analysis.export import Row
from gridx.analysis.review.entries import Given, signature, withdrawal
from gridx.analysis.review.sheet import label_cells
from gridx.errors import GridxError
from gridx.fingerprints import fingerprint
from gridx.store.database import Database
from gridx.store.records import SHORT_ID, Review, display_names
from gridx.store.snapshot import Snapshot
from gridx.taxonomy.catalog import Catalog

_SUBJECT = ("gri", "gri_title", "sdg", "sdg_title", "role", "link", "indicator", "year", "value")


def given_verdicts(snapshot: Snapshot, catalog: Catalog, only_unplaced: bool) -> list[Row]:
    """Each in the columns of a review sheet, with who gave it, when, and whether its quote is still found."""
    return [row for _, row in _listed(snapshot, catalog) if not (only_unplaced and row["placed"])]


def withdraw(ids: Iterable[str], database: Database, catalog: Catalog, reviewer: str | None) -> list[Row]:
    """Withdraw the verdicts with these ids, or none if an id is wrong, and return them."""
    listed = {row["id"]: (given, row) for given, row in _listed(Snapshot(database), catalog)}
    ids = list(dict.fromkeys(ids))
    if unknown := [id_ for id_ in ids if id_ not in listed]:
        raise GridxError(f"{database.path} has no review {', '.join(unknown)}. `gridx review list` gives their ids.")
    database.add_decisions([withdrawal(listed[id_][0]).model_copy(update=signature(reviewer)) for id_ in ids])
    return [listed[id_][1] for id_ in ids]


def _listed(snapshot: Snapshot, catalog: Catalog) -> Iterator[tuple[Given, Row]]:
    names = display_names(snapshot.all_reports())
    lost = {review.subject for review in snapshot.unplaced_reviews()}
    decisions: list[Given] = [*snapshot.reviews(), *snapshot.all_corrections()]
    for given in decisions:
        if given.report_id in names:
            if isinstance(given, Review):
                subject = label_cells(given.label, catalog) | {"gri": given.label.gri_id}
            else:
                subject = given.model_dump()
            row = {"verdict": given.verdict, "note": given.note} | {field: subject.get(field) for field in _SUBJECT}
            row |= {"text": given.quote, "report": names[given.report_id], "pdf_page": given.pdf_page}
            row |= {"placed": not given.outdated and given.subject not in lost}
            row |= {"reviewer": given.reviewer, "reviewed_at": given.reviewed_at}
            yield given, row | {"id": fingerprint(*given.subject)[:SHORT_ID]}
