"""What one row of a review sheet comes to."""

import getpass
from datetime import UTC, datetime
from typing import NamedTuple

from gridx.errors import GridxError
from gridx.spreadsheets.reader import Row
from gridx.store.records import Decision, Review, StoredCorrection

Given = Review | StoredCorrection

_DECISIONS: dict[str, Decision] = {
    **dict.fromkeys(("accept", "accepted", "add", "added", "correct", "corrected", "yes", "y"), "accepted"),
    **dict.fromkeys(("reject", "rejected", "no", "n"), "rejected"),
    **dict.fromkeys(("withdraw", "withdrawn"), "withdrawn"),
}


class Entry(NamedTuple):
    row: Row
    given: Given
    held: Given | None
    """The decision that stands on the same subject."""
    is_new_label: bool = False


def decision_in(row: Row) -> Decision:
    if decision := _DECISIONS.get(row["verdict"].casefold().rstrip(".")):
        return decision
    raise GridxError(f"{row['verdict']!r} is no verdict. Write accept, reject, add or withdraw, or leave it empty.")


def signature(reviewer: str | None, moment: datetime | None = None) -> dict[str, str | None]:
    """Who and when: by default whoever is logged in, and now."""
    moment = (moment or datetime.now(UTC)).astimezone(UTC).replace(microsecond=0)
    return {"reviewer": reviewer or _login_name(), "reviewed_at": moment.isoformat()}


def withdrawal(given: Given) -> Given:
    return given.model_copy(update={"verdict": "withdrawn", "note": None})


def _login_name() -> str | None:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return None
