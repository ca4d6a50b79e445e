"""Carries what people and models have said of a report over to its corrected file."""

from collections import defaultdict
from collections.abc import Sequence

from gridx.records import Paragraph
from gridx.store.database import Database
from gridx.store.reviews import Quote, place
from gridx.store.rows import Row


def carry_over(
    database: Database, old_id: str, old: Sequence[Paragraph], new_id: str, new: Sequence[Paragraph]
) -> None:
    """Copy the old file's decisions and claims. A decision on words that have changed is marked as outdated.

    The caller holds the write lock. Copying twice adds nothing, so it may be killed before it commits the new file.
    """
    revision = _Revision(old, new)
    for name, moved in (("reviews", revision.review), ("corrections", revision.correction), ("claims", dict)):
        database.copy_log(name, old_id, new_id, moved)


class _Revision:
    def __init__(self, old: Sequence[Paragraph], new: Sequence[Paragraph]) -> None:
        self._old = [Quote(position, p.pdf_page, p.text) for position, p in enumerate(old)]
        self._new: defaultdict[str, list[Paragraph]] = defaultdict(list)
        for paragraph in new:
            self._new[_spaced(paragraph.text)].append(paragraph)

    def review(self, row: Row) -> Row:
        places = [] if row["outdated"] else place(row["pdf_page"], row["quote"], self._old)
        if same := self._unchanged(self._old[places[0]].text if places else row["quote"], row["pdf_page"]):
            return row | {"pdf_page": same.pdf_page, "quote": same.text, "outdated": False}
        return row | {"outdated": True}

    def correction(self, row: Row) -> Row:
        """It holds if the paragraph with its quote is unchanged, or without one its page, or else the whole report."""
        on_page = [quote for quote in self._old if row["pdf_page"] in (None, quote.pdf_page)]
        quoted = [quote for quote in on_page if row["quote"] and _spaced(row["quote"]) in _spaced(quote.text)]
        found = [self._unchanged(quote.text, quote.pdf_page) for quote in quoted or on_page]
        same = [paragraph for paragraph in found if paragraph]
        if not same or len(same) < len(found):
            return row | {"outdated": True}
        return row | {"pdf_page": row["pdf_page"] and same[0].pdf_page}

    def _unchanged(self, text: str, pdf_page: int) -> Paragraph | None:
        return min(self._new.get(_spaced(text), []), key=lambda p: abs(p.pdf_page - pdf_page), default=None)


def _spaced(text: str) -> str:
    return " ".join(text.split())
