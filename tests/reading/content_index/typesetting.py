"""Draws small reports whose content index is set in a chosen way, and reads them back."""

from dataclasses import dataclass, field

import pymupdf

from gridx.reading.content_index.reader import read_content_index
from gridx.reading.layout.numbering import Numbering
from gridx.reading.layout.sheets import lay_out
from gridx.reading.layout.spelling import Speller
from gridx.reading.paragraphs.block_kinds import read_pieces
from gridx.reading.paragraphs.sections import Sections
from gridx.reading.pdf.opening import read_pdf

SIZE, LEADING = 8, 10
BODY_PAGES = 40
MERGED = object()
"""In place of a cell: the cell above spans this row too."""
FONTS = {False: pymupdf.Font("helv"), True: pymupdf.Font("hebo")}
SHADE = (0.9, 0.9, 0.95)


@dataclass
class Layout:
    widths: tuple[float, ...] = (50, 220, 200)
    header: tuple[str, ...] = ("Disclosure", "Title", "Page")
    ruling: str = "lines"
    """lines, dots, zebra, word (shaded cell by cell and line by line) or none."""
    setting: float = 0
    """Where text sits in its cell: 0 at the top, 0.5 in the middle and 1 at the bottom."""
    justify: dict[int, float] = field(default_factory=dict)
    """By column: 0.5 is centred and 1 is set right."""
    padding: float = 3
    left: float = 40
    top: float = 100


def write(page, x, y, text, *, size=SIZE, bold=False):
    writer = pymupdf.TextWriter(page.rect)
    writer.append((x, y), text, font=FONTS[bold], fontsize=size)
    writer.write_text(page)


def wrapped(text, width, bold=False):
    lines = []
    for paragraph in text.split("\n") if text else []:
        line = ""
        for word in paragraph.split():
            if line and FONTS[bold].text_length(f"{line} {word}", SIZE) > width:
                lines.append(line)
                line = ""
            line = f"{line} {word}".strip()
        lines.append(line)
    return lines


def draw_table(page, rows, layout):
    """A row is a tuple of cells, or a string for a heading. Returns the height at which the table ends."""
    rows = [layout.header, *rows] if layout.header else list(rows)
    edges = [layout.left + sum(layout.widths[:number]) for number in range(len(layout.widths) + 1)]
    tops = [layout.top]
    for row in rows:
        cells = [] if isinstance(row, str) else zip(row, layout.widths, strict=True)
        counts = [len(wrapped(text, width - 8, row is layout.header)) for text, width in cells if text is not MERGED]
        tops.append(tops[-1] + max([1, *counts]) * LEADING + 2 * layout.padding)
    writer, shape = pymupdf.TextWriter(page.rect), page.new_shape()
    for number, row in enumerate(rows):
        bold = isinstance(row, str) or row is layout.header
        for column, text in enumerate([row] if isinstance(row, str) else row):
            if text is not MERGED:
                end = next((n for n in range(number + 1, len(rows)) if rows[n][column] is not MERGED), len(rows))
                right = edges[-1] if isinstance(row, str) else edges[column + 1]
                box = pymupdf.Rect(edges[column], tops[number], right, tops[end])
                _rule(shape, box, layout, is_even=number % 2 == 0)
                _set_cell(writer, text, box, layout, layout.justify.get(column, 0), bold)
    shape.commit()
    writer.write_text(page)
    return tops[-1]


def _set_cell(writer, text, box, layout, justify, bold):
    lines = wrapped(text, box.width - 8, bold)
    y = box.y0 + layout.padding + SIZE + layout.setting * (box.height - 2 * layout.padding - len(lines) * LEADING)
    for number, line in enumerate(lines):
        x = box.x0 + 4 + justify * (box.width - 8 - FONTS[bold].text_length(line, SIZE))
        writer.append((x, y + number * LEADING), line, font=FONTS[bold], fontsize=SIZE)


def _rule(shape, box, layout, *, is_even):
    if layout.ruling in ("lines", "word"):
        shape.draw_line(box.tl, box.tr)
        shape.draw_line(box.bl, box.br)
        shape.finish(width=0.5, closePath=False)
    if layout.ruling == "dots":
        for x in range(int(box.x0), int(box.x1), 4):
            shape.draw_line((x, box.y1), (x + 1.5, box.y1))
        shape.finish(width=0.5, closePath=False)
    if layout.ruling == "word" or (layout.ruling == "zebra" and is_even):
        shape.draw_rect(box)
        shape.finish(color=None, fill=SHADE)
    if layout.ruling == "word":
        for y in range(int(box.y0 + layout.padding), int(box.y1 - LEADING), LEADING):
            shape.draw_rect((box.x0 + 4, y, box.x1 - 4, y + LEADING))
            shape.finish(color=None, fill=SHADE)


def new_report(title="Sustainability Report 2023", pages=BODY_PAGES):
    """A cover and empty pages without printed numbers, so that page 12 is PDF page 12."""
    pdf = pymupdf.open()
    write(pdf.new_page(), 60, 300, title, size=30)
    for _ in range(pages - 1):
        pdf.new_page()
    return pdf


def add_index(pdf, rows, layout=None, *, title="GRI content index", width=595):
    page = pdf.new_page(width=width)
    write(page, 40, 70, title, size=16, bold=True)
    draw_table(page, rows, layout or Layout())
    return page


def read(pdf, *, source=None):
    """The index and the places that it fills."""
    opened = read_pdf(pdf)
    numbering, speller = Numbering(opened.pages), Speller([])
    sheets = lay_out(opened.pages, numbering, speller)
    sections = Sections({sheet: read_pieces(sheet, set()) for sheet in sheets}, opened.outline, speller)
    return read_content_index(opened.pages, numbering, sheets, sections, source)


def cited_pages(pdf, **options):
    index, _ = read(pdf, **options)
    return {entry.code: entry.pdf_pages for entry in index.entries}
