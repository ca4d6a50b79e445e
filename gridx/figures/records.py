"""A figure, and a person's word on one."""

from typing import Literal

from pydantic import Field

from gridx.records import Record, Row

Reason = Literal["not found", "only in parts", "conflicting", "unsure", "on an unreadable page", "rejected"]
Basis = Literal["location-based", "market-based"]


class Figure(Row):
    """One report's value of one indicator, for one period and the whole organisation."""

    report: str = ""
    company: str | None = None
    indicator: str
    value: float | None = None
    """In `unit`. Empty where `reason` says why; the fields below may then show the nearest miss."""
    unit: str
    year: int | None = None
    """A fiscal year goes by the calendar year in which it ends."""
    printed: str | None = None
    """The number as the report spells it."""
    printed_unit: str | None = None
    basis: Basis | None = None
    quote: str | None = None
    """The sentence, or the table's header and row."""
    pdf_page: int | None = None
    printed_page: int | None = None
    confidence: float | None = None
    """How strongly the report bears the value out, from 0 to 1."""
    reason: Reason | None = None
    origin: Literal["gridx", "person"] = "gridx"
    note: str | None = None
    """A person's note."""
    previous: float | None = None
    """The year before's value, as this report prints it."""
    restated: float | None = None
    """The different value that the company's latest later report prints for this year."""
    restated_in: str | None = None
    gri: str | None = None
    report_id: str = ""
    rounding: float = Field(default=0, exclude=True)
    """How far the printed value may be from the true one, in `unit`."""


class Correction(Record):
    """A person's word on a figure. The latest for each report, indicator and year counts.

    Accepted with a `value`, it is the figure. Accepted with only a `pdf_page`, and perhaps a `quote`, it pins the
    evidence: the figure is read from there. Rejected, it leaves the figure empty.
    """

    report_id: str
    indicator: str
    year: int | None = None
    """None stands for the report's latest period."""
    verdict: Literal["accepted", "rejected"]
    value: float | None = None
    """In the indicator's unit."""
    pdf_page: int | None = None
    quote: str | None = None
    note: str | None = None
