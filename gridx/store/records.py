"""What the store holds and returns."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import computed_field

from gridx.figures.records import Correction
from gridx.judging.calibration import Calibration
from gridx.judging.rules import Rules
from gridx.reading.limits import READER_VERSION
from gridx.records import Annotation, Claim, EncoderIdentity, Labels, Method, Paragraph, Policy, Record

INDEXED = "indexed"
METADATA = ("company", "year", "sector")
SHORT_ID = 8
_FORMAT_1_READER = "2"

Decision = Literal["accepted", "rejected", "withdrawn"]


class Manifest(Record):
    """What holds for a whole store."""

    format: int
    encoder: EncoderIdentity
    dimension: int
    indexes: str | None = None
    """The label indexes that its commands use unless they are given others."""
    thresholds: dict[str, float] = {}
    """For each judge for which a person chose one, the P(Yes) from which a label is accepted."""
    calibrations: dict[str, Calibration] = {}

    @property
    def rules(self) -> Rules:
        return Rules(self.thresholds, self.calibrations)


class Settings(Record):
    """What produced a report's rows."""

    reader: str
    ocr: bool = False
    content_index_file: str | None = None
    """The SHA-256 of a separate content index."""
    encoder: EncoderIdentity
    recipe: str
    labeller: str
    network: str | None = None
    """The fingerprint of what made the paragraphs' readings."""
    method: Method = "default"
    policy: Policy = "conservative"
    ignore_content_index: bool = False

    def reads_like(self, other: "Settings") -> bool:
        """Whether paragraphs and vectors made under `other` are still good, so that only labels need redoing."""
        fields = {"reader", "ocr", "content_index_file", "encoder", "recipe"}
        return self.model_dump(include=fields) == other.model_dump(include=fields)


class Report(Record):
    report: str
    """The file's name. Two reports may share one."""
    report_id: str
    """The file's SHA-256."""
    path: str
    status: str = INDEXED
    """"indexed", or why the file could not be."""
    cause: str | None = None
    company: str | None = None
    year: int | None = None
    sector: str | None = None
    inferred: list[str] = []
    """Which of those three gridx took from the report itself. A person gave the others."""
    pages: int = 0
    paragraphs: int = 0
    words: int = 0
    language: str | None = None
    index_status: str | None = None
    unreadable_pages: list[int] = []
    editions: dict[str, str] = {}
    settings: Settings | None = None
    generation: str | None = None
    judge: str | None = None
    """The identity of the judge that last validated it. Until one has, confidence gives no verdict."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def stale(self) -> str | None:
        """What is missing until the PDF is read again, with the remedy."""
        if not self.settings or self.settings.reader == str(READER_VERSION):
            return None
        lack = ", so its tables have no cells and its figures are less sure" if self.lacks_table_cells else ""
        meanwhile = "Without the PDF, `gridx relabel` gives it today's labels and speeds up `audit` and --near. "
        advice = f'{"" if self.settings.network else meanwhile}To read it again, run: gridx index "{self.path}"'
        return f"Another version of gridx read it{lack}. {advice}"

    @property
    def lacks_table_cells(self) -> bool:
        return self.settings is not None and self.settings.reader == _FORMAT_1_READER

    @property
    def method(self) -> Method:
        return self.settings.method if self.settings else "default"

    @property
    def is_english(self) -> bool:
        """A report too short to show its language counts as English."""
        return self.language in (None, "en")

    @property
    def unique_name(self) -> str:
        """A name that selects this report even when another file is called the same."""
        return _unique_name(self.report, self.report_id)


class StoredParagraph(Paragraph, Labels):
    """A paragraph with its labels, under the judge's and people's verdicts."""

    report: str
    report_id: str
    position: int
    claims: list[Claim] | None = None
    """None until claims have been extracted."""
    claims_by: str | None = None


class Hit(StoredParagraph):
    score: float


class Signed(Record):
    """What is kept with each decision of a person's."""

    reviewer: str | None = None
    reviewed_at: str | None = None
    """ISO 8601, in UTC."""
    outdated: bool = False
    """Whether it was given on words that a corrected file has since changed."""


class Review(Signed):
    """A person's verdict on a label. Accepting a label that the paragraph lacks adds it."""

    report_id: str
    pdf_page: int
    quote: str
    label: Annotation
    """The codes and their link; its score and verdict are not read."""
    verdict: Decision
    note: str | None = None
    whole_disclosure: bool | None = None
    """Whether a rejection left the paragraph no label of that disclosure. Format 1 did not record it."""

    @property
    def subject(self) -> tuple[object, ...]:
        return self.report_id, self.pdf_page, self.quote, self.label.pair


class StoredCorrection(Correction, Signed):
    verdict: Decision  # type: ignore[assignment]

    @property
    def subject(self) -> tuple[object, ...]:
        return self.report_id, self.indicator, self.year


@dataclass(frozen=True)
class Filter:
    """Which rows to read. Different fields must all hold, and any of a field's values will do."""

    report: tuple[str, ...] = ()
    company: tuple[str, ...] = ()
    year: tuple[int, ...] = ()
    sector: tuple[str, ...] = ()
    cited_only: bool = False
    gri_ids: frozenset[str] = frozenset()
    sdg_codes: frozenset[str] = frozenset()
    verdict: tuple[str, ...] = ()
    role: tuple[str, ...] = ()
    min_confidence: float | None = None
    include_rejected: bool = False

    @property
    def needs_annotation(self) -> bool:
        """Whether a paragraph passes only by having a label that `matches`."""
        return bool(self.gri_ids or self.sdg_codes or self.verdict or self.role or self.min_confidence)

    def shows(self, label: Annotation) -> bool:
        if label.verdict == "rejected" and not (self.include_rejected or "rejected" in self.verdict):
            return False
        return label.reaches(self.min_confidence)

    def matches(self, label: Annotation) -> bool:
        return (
            self.shows(label)
            and (not self.gri_ids or label.gri_id in self.gri_ids)
            and (not self.sdg_codes or not self.sdg_codes.isdisjoint(sdg_codes(label)))
            and (not self.verdict or label.verdict in self.verdict)
            and (not self.role or label.role in self.role)
        )


def display_names(reports: Iterable[Any]) -> dict[str, str]:
    """By report id, the file's name, made unique where two files share it. Hits and outcomes will do as reports."""
    names = {report.report_id: report.report for report in reports}
    uses = Counter(names.values())
    return {id_: name if uses[name] == 1 else _unique_name(name, id_) for id_, name in names.items()}


def _unique_name(name: str, report_id: str) -> str:
    return f"{name}#{report_id[:SHORT_ID]}"


def sdg_codes(label: Annotation) -> list[str]:
    return [str(code) for code in (label.sdg, label.sdg_target) if code]
