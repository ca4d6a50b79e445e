"""What an audit says, and in which words."""

from typing import Any, Literal, NamedTuple

import numpy as np

from gridx.analysis.coverage import Coverage
from gridx.analysis.results import Results
from gridx.records import Link, Record, Row

Status = Literal[
    "supported",
    "answered",
    "unconfirmed",
    "no-figure",
    "figure-elsewhere",
    "not-disclosed",
    "other-pages",
    "not-found",
    "not-claimed",
    "draft",
    "omitted",
    "other-document",
    "unlocated",
    "unreadable",
    "absent",
]


class Outcome(NamedTuple):
    name: str
    meaning: str
    is_lead: bool = False
    """Whether a person should look at it."""


OUTCOMES: dict[Status, Outcome] = {
    "supported": Outcome("Supported", "A paragraph on a cited page gives it, with its figure if it calls for one."),
    "answered": Outcome("Answered in the index", "The index gives the answer in place of a page."),
    "unconfirmed": Outcome("Not confirmed", "gridx cannot tell whether the text gives it. Read the pages."),
    "no-figure": Outcome(
        "No figure found", "A cited page mentions it, but not with the figure that it calls for.", True
    ),
    "figure-elsewhere": Outcome("Figure on another page", "A cited page mentions it, and another has a figure.", True),
    "not-disclosed": Outcome("Said to be undisclosed", "The text seems to say that it is not disclosed.", True),
    "other-pages": Outcome("Evidence on other pages", "The paragraph that fits is not on a cited page.", True),
    "not-found": Outcome("Nothing found", "It is claimed, but no paragraph on it was found.", True),
    "not-claimed": Outcome("Found, not claimed", "A paragraph seems to answer it, but the index lacks it.", True),
    "draft": Outcome("Found, no index", "A paragraph seems to answer it. No content index was read."),
    "omitted": Outcome("Omitted", "The index says that it is omitted."),
    "other-document": Outcome("In another document", "The index points outside this file."),
    "unlocated": Outcome("Reference not followed", "It is claimed, but the reference led to no page."),
    "unreadable": Outcome("Pages not read", "A cited page has no text that could be read."),
    "absent": Outcome("Neither claimed nor found", "The index lacks it, and no paragraph on it was found."),
}
CAVEAT = "Findings are leads for review, not verdicts: read the pages before you rely on one."


class Finding(Row):
    """What a report's index and its text say of one disclosure."""

    report: str
    gri: str
    gri_edition: str
    gri_title: str
    topic: str | None = None
    """The standard that a 3-3 or 103-x:2016 row stands under."""
    status: Status
    lead: bool = False
    """Whether the status asks for a person's look."""
    confidence: float | None = None
    """How sure gridx is of a lead, a `supported` or a `draft`, from 0 to 1. Leads are ordered by it."""
    quote: str | None = None
    """The sentences or table rows that answer it best. An ellipsis marks what is left out between them."""
    pdf_page: int | None = None
    printed_page: int | None = None
    heading: str | None = None
    evidence_pdf_pages: list[int] = []
    """The pages with the strongest evidence, whatever the index cites."""
    evidence_printed_pages: list[int] = []
    cited_pdf_pages: list[int] = []
    cited_printed_pages: list[int] = []
    index_says: str | None = None
    """The row's own words."""
    cited_as: str | None = None
    """The index's own code where it differs, such as a G4 code."""
    cited_as_link: Link | None = None
    """What joins a G4 code to this disclosure."""
    report_id: str


class Audit(Record):
    report: str
    is_draft: bool
    """Whether no content index was read, so that the findings are a draft of one."""
    findings: list[Finding]
    claims: list[Coverage]
    """The GRI standards and SDGs that have stored claims."""

    @property
    def leads(self) -> list[Finding]:
        """The findings that ask for a look, surest first."""
        return sorted((it for it in self.findings if it.lead), key=lambda it: -(it.confidence or 0))

    def to_pandas(self) -> Any:
        """The findings as a DataFrame. Needs pandas."""
        return Results(self.findings).to_pandas()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """The findings, so that `pandas.DataFrame` takes an audit too."""
        return np.array(self.findings, dtype=object)
