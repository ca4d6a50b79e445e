"""How much of what some paragraphs say is implemented, planned or indeterminate."""

from collections import Counter
from collections.abc import Iterable

from gridx.records import Action, Record, Row
from gridx.store.records import StoredParagraph

CAVEAT = (
    "Claims are a model's reading of single sentences. They are evidence to review, not a finding about the company."
)


class Statement(Record):
    """A stored claim, and where it stands."""

    report: str
    pdf_page: int
    printed_page: int | None
    aspect: str
    action: Action
    sentence: str


class Actions(Row):
    """The counts are None until claims have been extracted from any of the paragraphs."""

    no_columns = ("statements",)

    implemented: int | None = None
    planning: int | None = None
    indeterminate: int | None = None
    passages_unread: int = 0
    """The paragraphs whose claims have not been extracted."""
    statements: list[Statement] = []

    def count(self, paragraphs: Iterable[StoredParagraph]) -> None:
        """Add the claims of these paragraphs."""
        for paragraph in paragraphs:
            if paragraph.claims is None:
                self.passages_unread += 1
                continue
            counts = Counter(claim.action for claim in paragraph.claims)
            self.implemented = (self.implemented or 0) + counts["implemented"]
            self.planning = (self.planning or 0) + counts["planning"]
            self.indeterminate = (self.indeterminate or 0) + counts["indeterminate"]
            place = paragraph.model_dump(include={"report", "pdf_page", "printed_page"})
            self.statements += [Statement.model_validate(place | dict(claim)) for claim in paragraph.claims]
