"""Writes a copy of a PDF with highlights."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pymupdf

from gridx.reading.pdf.geometry import Corners


class Highlight(NamedTuple):
    pdf_page: int
    boxes: Sequence[Corners]
    """On the page as it is displayed. The lines of text in them are marked."""
    colour: tuple[float, float, float]
    subject: str
    note: str


def write_highlights(source: Path, highlights: Iterable[Highlight], out: Path) -> None:
    with pymupdf.open(source, filetype="pdf") as pdf:

        @cache
        def lines_on(number: int) -> list[tuple[pymupdf.Point, pymupdf.Quad]]:
            blocks = pdf[number - 1].get_text("dict", flags=pymupdf.TEXT_CLIP)["blocks"]
            lines = (line for block in blocks for line in block["lines"])
            inked = (line for line in lines if any(span["text"].strip() for span in line["spans"]))
            return [((quad.ul + quad.lr) / 2, quad) for quad in map(pymupdf.recover_line_quad, inked)]

        for highlight in highlights:
            page = pdf[highlight.pdf_page - 1]
            boxes = [pymupdf.Rect(box) * page.derotation_matrix for box in highlight.boxes]
            quads = [quad for middle, quad in lines_on(highlight.pdf_page) if any(middle in box for box in boxes)]
            # A scanned page has no lines of text, so the boxes themselves are marked.
            mark = page.add_highlight_annot(quads or boxes)
            mark.set_colors(stroke=highlight.colour)
            mark.set_info(title="gridx", subject=highlight.subject, content=highlight.note)
            mark.update()
        pdf.save(out, deflate=True, use_objstms=True, encryption=pymupdf.PDF_ENCRYPT_KEEP)
