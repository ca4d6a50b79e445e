"""A new file at a stored report's path is its correction, unless it is another company's or another year's."""

import logging
from collections.abc import Mapping, Sequence

from gridx.indexing.inferred_metadata import infer_metadata
from gridx.records import Document, Paragraph
from gridx.store.database import Database
from gridx.store.records import Report
from gridx.store.snapshot import Snapshot
from gridx.store.superseding import carry_over

log = logging.getLogger(__name__)


def may_correct(new: Report, old: Report) -> bool:
    """By the metadata that people gave."""
    return _agree(old, old.model_dump(exclude=set(old.inferred)), new.model_dump())


def hand_over(earlier: Sequence[Report], new: Report, paragraphs: Sequence[Paragraph], database: Database) -> list[str]:
    """Give a file the reviews of those earlier reports that it corrects, and return their ids. Needs the write lock."""
    corrected = []
    for planned in earlier:
        old = database.held(planned.report_id)
        if not old or old.path != planned.path:
            continue
        before = Snapshot(database).parsed(old)
        if _agree(old, _said_in(before, old), _said_in(paragraphs, new)):
            carry_over(database, old.report_id, before, new.report_id, paragraphs)
            corrected.append(old.report_id)
            log.warning(
                "%s has changed, and supersedes %s. It keeps the metadata, and the reviews of unchanged paragraphs.",
                *(old.path, old.unique_name),
            )
    return corrected


def _said_in(paragraphs: Sequence[Paragraph], report: Report) -> Mapping[str, object]:
    return infer_metadata(Document(pages=report.pages, paragraphs=list(paragraphs)))


def _agree(old: Report, was: Mapping[str, object], now: Mapping[str, object]) -> bool:
    for name in ("company", "year"):
        if was.get(name) and now.get(name) and str(was[name]).casefold() != str(now[name]).casefold():
            log.warning(
                "%s held a report whose %s is %s, not %s, so both are kept. To drop the earlier one: gridx remove %s",
                *(old.path, name, was[name], now[name], old.unique_name),
            )
            return False
    return True
