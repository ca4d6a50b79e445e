"""A copy of a report with its labelled paragraphs and table rows highlighted."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from gridx.analysis.export import described, sdg_code
from gridx.errors import GridxError, UsageError
from gridx.fingerprints import file_sha256
from gridx.reading.pdf.highlights import Highlight, write_highlights
from gridx.records import Annotation, Span
from gridx.spreadsheets.atomic import replacing
from gridx.store.records import Filter, Report, StoredParagraph
from gridx.store.snapshot import Snapshot
from gridx.taxonomy.catalog import Catalog

# A highlight takes the colour of the first of these verdicts that its labels have.
_COLOURS = {"accepted": (0.70, 0.93, 0.70), "unchecked": (1.0, 0.94, 0.55), "rejected": (0.86, 0.86, 0.86)}
_ORIGINS = {"candidate": "the content index cites this page", "person": "added by a person"}


def write_highlighted(
    snapshot: Snapshot, report: Report, wanted: Filter, catalog: Catalog, out: Path, moved_to: Path | None
) -> int:
    """Return how many paragraphs were marked. Unless a role is asked for, a label that only discusses is left out."""
    source = _source_pdf(report, moved_to)
    if out.is_file() and file_sha256(out) in {held.report_id for held in snapshot.all_reports()}:
        raise UsageError(f"{out} is an original report, which gridx never overwrites. Choose another name.")
    paragraphs = snapshot.paragraphs_of(report, wanted)
    for paragraph in paragraphs:
        chosen = filter(wanted.matches, paragraph.annotations)
        paragraph.annotations = [label for label in chosen if wanted.role or label.role != "discusses"]
    with replacing(out) as temporary:
        write_highlights(source, (mark for it in paragraphs for mark in highlights_of(it, catalog)), temporary)
    return sum(bool(paragraph.annotations) for paragraph in paragraphs)


def _source_pdf(report: Report, moved_to: Path | None) -> Path:
    """The very file that was indexed: the stored boxes fit no other."""
    path = moved_to or Path(report.path)
    if not path.is_file():
        raise GridxError(f"{path} is not there. Say where {report.report} is now with --pdf.")
    if file_sha256(path) != report.report_id:
        raise GridxError(
            f"{path} is not the file that was indexed as {report.report}: its contents differ. "
            "Give the original with --pdf, or index this one."
        )
    return path


def highlights_of(paragraph: StoredParagraph, catalog: Catalog) -> Iterator[Highlight]:
    """One for each table row that has labels, and one on each page of the paragraph for the labels that have no row."""
    boxes = {row.line: row.box for row in (paragraph.table.rows if paragraph.table else []) if row.box}
    labels_at: dict[int | None, list[Annotation]] = defaultdict(list)
    for label in paragraph.annotations:
        rows: list[int | None] = [line for line in label.lines if line in boxes]
        for line in rows or [None]:
            labels_at[line].append(label)
    for line, labels in labels_at.items():
        spans = paragraph.spans if line is None else [Span(pdf_page=paragraph.pdf_page, box=boxes[line])]
        verdicts = {label.verdict for label in labels}
        for page in dict.fromkeys(span.pdf_page for span in spans):
            yield Highlight(
                pdf_page=page,
                boxes=[span.box for span in spans if span.pdf_page == page],
                colour=next(colour for verdict, colour in _COLOURS.items() if verdict in verdicts),
                subject=", ".join(dict.fromkeys(f"GRI {label.gri}" for label in labels)),
                note="\n\n".join(_note(label, catalog) for label in labels),
            )


def _note(label: Annotation, catalog: Catalog) -> str:
    names = described(label, catalog)
    lines = [f"GRI {label.gri} ({label.gri_edition}) {names['gri_title']}"]
    if label.sdg:
        lines.append(f"SDG {sdg_code(label)} {names['sdg_title']} (link: {label.link})")
    facts = [
        label.role,
        None if label.confidence is None else f"confidence {label.confidence:.0%}",
        _ORIGINS.get(label.origin),
        names["cited_as_link"] and f"{names['cited_as_link']} successor of {label.cited_as}",
        " by ".join(filter(None, (label.verdict, label.verdict_by))),
        label.reason if label.verdict_by == "person" else None,
    ]
    return "\n".join([*lines, "; ".join(filter(None, facts)), *filter(None, [label.rationale])])
