"""The records that pass between stages."""

from dataclasses import make_dataclass
from typing import Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, computed_field

from gridx.fingerprints import fingerprint

Half = Literal["left", "right"]
Method = Literal["default", "paper"]
Policy = Literal["conservative", "permissive"]
Link = Literal["official", "derived", "inferred", "standard-level", "none"]
Verdict = Literal["unchecked", "accepted", "rejected"]
Role = Literal["discloses", "discusses"]
Action = Literal["implemented", "planning", "indeterminate"]


class Record(BaseModel):
    # Schemas are built on first use, which keeps start-up short.
    model_config = ConfigDict(defer_build=True)


class Row(Record):
    """A result that `pandas.DataFrame` takes as a row. For that it must look like a dataclass, and like no list."""

    ndim: ClassVar[int] = 0
    __dataclass_fields__: ClassVar[dict[str, Any]]
    no_columns: ClassVar[tuple[str, ...]] = ()
    """The fields that a cell cannot hold."""

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        names = (name for name, field in cls.model_fields.items() if not field.exclude and name not in cls.no_columns)
        cls.__dataclass_fields__ = vars(make_dataclass(cls.__name__, names))["__dataclass_fields__"]


class Place(Record):
    """A PDF page (1-based), or one half of it when the page is a spread."""

    pdf_page: int
    half: Half | None = None

    def overlaps(self, other: "Place") -> bool:
        return self.pdf_page == other.pdf_page and (None in (self.half, other.half) or self.half == other.half)


class Span(Place):
    """A part of a paragraph. `box` is left, top, right and bottom in points, on the page as it is displayed."""

    box: tuple[float, float, float, float]


class TableRow(Record):
    label: str
    """The row's name, after the sub-headers above it."""
    cells: list[str]
    """One for each of the table's columns, empty ones included."""
    box: tuple[float, float, float, float] | None = None
    line: int | None = None
    """Which line of the paragraph's `text` it is, from 0."""


class Table(Record):
    caption: str = ""
    columns: list[str]
    """The full header of each column after the rows' labels."""
    rows: list[TableRow]


class Paragraph(Record):
    text: str
    heading: str = ""
    kind: Literal["text", "list", "table"] = "text"
    pdf_page: int
    printed_page: int | None = None
    spans: list[Span] = []
    notes: list[str] = []
    """The footnotes that the paragraph refers to."""
    is_footnote: bool = False
    tags: list[str] = []
    """GRI codes printed beside the paragraph."""
    table: Table | None = None

    @property
    def passage(self) -> str:
        """Its key in the store: the same for equal words under an equal heading, so that their work is reused."""
        return fingerprint(self.heading, self.text)


def places_of(paragraph: Paragraph) -> list[Place]:
    """Where it lies: its spans, or without any the page that it starts on."""
    return list(paragraph.spans) or [Place(pdf_page=paragraph.pdf_page)]


class IndexEntry(Record):
    """One disclosure in one row of a content index."""

    code: str
    """As the report cites it: "305-1", "G4-EN15", or "305" for a whole standard."""
    edition: str | None = None
    title: str = ""
    topic: str | None = None
    """The standard that a 3-3 or 103-x:2016 row stands under."""
    status: Literal["located", "omitted", "other-document", "answered", "unresolved"] = "unresolved"
    resolved_by: Literal["pages", "link", "outline", "heading", "section", "cross-reference", "row"] | None = None
    location: str = ""
    """The row's own words: its page cell, answer or reason for omission."""
    places: list[Place] = []
    printed_pages: list[int] = []

    @computed_field  # type: ignore[prop-decorator]
    @property
    def pdf_pages(self) -> list[int]:
        return sorted({place.pdf_page for place in self.places})


class ContentIndex(Record):
    pdf_pages: list[int]
    """The pages that the index fills; none when it came from a separate file."""
    entries: list[IndexEntry]


class Document(Record):
    """What was read from one PDF."""

    pages: int
    paragraphs: list[Paragraph]
    content_index: ContentIndex | None = None
    index_status: Literal["found", "not-found", "unreadable"] = "not-found"
    unreadable_pages: list[int] = []
    language: str | None = None
    """ISO 639-1."""
    cover: str = ""
    """The PDF's title, and the words of its first page and running headers, which yield few paragraphs."""


class Annotation(Record):
    """A label: a GRI disclosure for a paragraph, with its SDG target."""

    gri_standard: str
    gri: str
    gri_edition: str
    sdg: int | None
    sdg_target: str | None
    score: float
    confidence: float | None = None
    """The calibrated chance that the label holds; none where the scores are uncalibrated."""
    link: Link
    origin: Literal["candidate", "alternative", "person"]
    cited_as: str | None = None
    """The report's own code where it differs from `gri`, such as a G4 code."""
    role: Role | None = None
    """Whether the paragraph gives what the disclosure requires; none where the method does not tell."""
    lines: list[int] = []
    """In a table, the lines of the paragraph's `text` (from 0) that bear it out."""
    verdict: Verdict = "unchecked"
    verdict_by: str | None = None
    """"confidence", "judge:MODEL" or "person"."""
    p_yes: float | None = None
    reason: str | None = None
    """Why the judge gave no verdict, or a person's note."""
    rationale: str | None = None
    """The judge's own sentence on its verdict, where one was asked for."""

    @property
    def gri_id(self) -> str:
        return f"{self.gri}:{self.gri_edition}"

    @property
    def pair(self) -> str:
        """The two codes as one key, which verdicts and reviews attach to."""
        return f"{self.gri_id}/{self.sdg_target or self.sdg or ''}"

    def reaches(self, confidence: float | None) -> bool:
        """Whether it passes a confidence floor. What a person accepted always does, an uncalibrated score never."""
        vouched_for = self.verdict == "accepted" and self.verdict_by == "person"
        return not confidence or vouched_for or (self.confidence or 0) >= confidence


class Labels(Record):
    """What the labeller says of one text."""

    goals: list[int]
    disclosures: list[str]
    annotations: list[Annotation]
    cited: bool = False
    """Whether the text had candidates."""


class Claim(Record):
    """A sustainability aspect and what the company says it does about it. Offsets count into the source text."""

    aspect: str
    action: Action
    start: int
    end: int
    sentence: str


class EncoderIdentity(Record):
    """Vectors are comparable exactly when these are equal. Runtime and precision are no part of it."""

    name: str
    revision: str


class Answer(Record):
    """The judge's answer about one pair of codes for one paragraph."""

    key: str
    """A hash of the model's digest, its options and the rendered prompt."""
    passage: str
    """The paragraph's key."""
    pair: str
    model: str
    judge: str
    """A hash of the model's digest and options, under which its calibration is kept."""
    p_yes: float | None
    problem: str | None = None
    """Why there is no `p_yes`."""
    rationale: str | None = None
    """The judge's sentence on a verdict. An answer has this or `p_yes`, as they come from two prompts."""
