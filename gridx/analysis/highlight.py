"""A copy of a report with its labelled paragraphs highlighted."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import pymupdf

from gridx.analysis.export import described, sdg_code
from gridx.errors import GridxError
from gridx.fingerprints import file_sha256
from gridx.records import Annotation
from gridx.spreadsheets.atomic import replacing
from gridx.store.records import Report, StoredParagraph
from gridx.taxonomy.catalog import Catalog

# A paragraph takes the colour of the first of these verdicts that it has.
_COLOURS = {"accepted": (0.70, 0.93, 0.70), "unchecked": (1.0, 0.94, 0.55), "rejected": (0.86, 0.86, 0.86)}
_TEXT_ONLY = pymupdf.TEXTFLAGS_DICT & ~pymupdf.TEXT_PRESERVE_IMAGES
_ORIGINS = {"candidate": "the content index cites this page", "person": "added by a person"}


def source_pdf(report: Report, moved_to: Path | None) -> Path:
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


def write_highlighted(source: Path, paragraphs: Sequence[StoredParagraph], catalog: Catalog, out: Path) -> None:
    on_page = defaultdict(list)
    for paragraph in paragraphs:
        for number in {span.pdf_page for span in paragraph.spans}:
            on_page[number].append(paragraph)
    # The source closes first: Windows cannot rename a file that is open.
    with replacing(out) as temporary, pymupdf.open(source, filetype="pdf") as document:
        for number, labelled in on_page.items():
            page = document[number - 1]
            lines = _line_quads(page)
            for paragraph in labelled:
                _mark(page, lines, paragraph, catalog)
        document.save(temporary, deflate=True, use_objstms=True, encryption=pymupdf.PDF_ENCRYPT_KEEP)


def _line_quads(page: pymupdf.Page) -> list[tuple[pymupdf.Point, pymupdf.Quad]]:
    """The middle and the outline of each line of text, on the unrotated page."""
    lines = (line for block in page.get_text("dict", flags=_TEXT_ONLY)["blocks"] for line in block["lines"])
    quads = (pymupdf.recover_line_quad(line) for line in lines if any(span["text"].strip() for span in line["spans"]))
    return [((quad.ul + quad.lr) / 2, quad) for quad in quads]


def _mark(
    page: pymupdf.Page, lines: list[tuple[pymupdf.Point, pymupdf.Quad]], paragraph: StoredParagraph, catalog: Catalog
) -> None:
    spans = (span for span in paragraph.spans if span.pdf_page == page.number + 1)
    boxes = [pymupdf.Rect(span.box) * page.derotation_matrix for span in spans]
    quads = [quad for middle, quad in lines if any(middle in box for box in boxes)]
    # A scanned page has no lines of text, so the boxes themselves are marked.
    mark = page.add_highlight_annot(quads or boxes)
    verdicts = {annotation.verdict for annotation in paragraph.annotations}
    mark.set_colors(stroke=next(colour for verdict, colour in _COLOURS.items() if verdict in verdicts))
    mark.set_info(
        title="gridx",
        subject=", ".join(dict.fromkeys(f"GRI {annotation.gri}" for annotation in paragraph.annotations)),
        content="\n\n".join(_note(annotation, catalog) for annotation in paragraph.annotations),
    )
    mark.update()


def _note(annotation: Annotation, catalog: Catalog) -> str:
    names = described(annotation, catalog)
    lines = [f"GRI {annotation.gri} ({annotation.gri_edition}) {names['gri_title']}"]
    if annotation.sdg:
        lines.append(f"SDG {sdg_code(annotation)} {names['sdg_title']} (link: {annotation.link})")
    facts = [
        None if annotation.confidence is None else f"confidence {annotation.confidence:.0%}",
        _ORIGINS.get(annotation.origin),
        names["cited_as_link"] and f"{names['cited_as_link']} successor of {annotation.cited_as}",
        " by ".join(filter(None, (annotation.verdict, annotation.verdict_by))),
        annotation.reason if annotation.verdict_by == "person" else None,
    ]
    return "\n".join([*lines, "; ".join(filter(None, facts))])
