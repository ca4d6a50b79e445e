"""Small PDFs, written a line at a time."""

import textwrap
from functools import cache

import pymupdf

from gridx.reading.document import read_document

ENERGY = (
    "Our two factories used less natural gas this year because the heat from each kiln is now recovered and sent to "
    "the dryers, where it replaces the burners that we ran day and night until last spring."
)
WATER = (
    "We take water from the municipal supply and from two wells on our own land. Most of it is cleaned in a settling "
    "plant and used again, and the rest is tested before it goes to the public sewer."
)
SAFETY = (
    "Nobody was seriously hurt at work during the year. Every press now has dust extraction, and each new employee "
    "spends a week with a safety coach before working alone on any of the lines."
)


@cache
def font(name):
    return pymupdf.Font(name)


def wrapped(text, characters=48):
    return textwrap.wrap(text, characters, break_on_hyphens=False)


class Draft:
    def __init__(self, path):
        self.path = path
        self.pdf = pymupdf.open()

    def new_page(self, width=595, height=842):
        self.page = self.pdf.new_page(width=width, height=height)
        return self

    def line(self, x, y, text, size=10, bold=False, **options):
        """Returns where the line ends."""
        name = "hebo" if bold else "helv"
        if max(text) < "\u0100":
            self.page.insert_text((x, y), text, fontsize=size, fontname=name, **options)
        else:
            writer = pymupdf.TextWriter(self.page.rect)
            writer.append((x, y), text, font(name), size)
            writer.write_text(self.page)
        return x + font(name).text_length(text, size)

    def lines(self, x, y, lines, size=10, leading=13, bold=False):
        """Returns the baseline for the next paragraph."""
        for at, text in enumerate(lines):
            self.line(x, y + at * leading, text, size, bold)
        return y + len(lines) * leading + 9

    def paragraph(self, x, y, text, characters=48, **options):
        return self.lines(x, y, wrapped(text, characters), **options)

    def raised(self, x, y, text):
        return self.line(x, y - 3.5, text, size=6)

    def figures(self, x, y, rows, label_width=150, column_width=45):
        """A table with no rules, its figures aligned on the right."""
        for at, (label, *values) in enumerate(rows):
            if label:
                self.line(x, y + 16 * at, label, 9, bold=at == 0)
            for column, value in enumerate(values, 1):
                right = x + label_width + column * column_width
                if value:
                    self.line(right - font("helv").text_length(value, 9), y + 16 * at, value, 9, bold=at == 0)
        return y + 16 * len(rows) + 12

    def content(self, operators):
        """Add raw drawing operators, with y upwards. /helv is Helvetica."""
        self.page.insert_font("helv")
        self.page.draw_line((0, 0), (0, 0))
        self.pdf.update_stream(self.page.get_contents()[-1], operators.encode("cp1252"))

    def recoded(self, x, y, lines, meanings, name="Recoded"):
        """Print lines in a font that gives these characters other meanings."""
        xref, cmap = self.page.insert_font("tiro"), self.pdf.get_new_xref()
        table = {chr(code): chr(code) for code in range(32, 127)} | meanings
        pairs = "\n".join(f"<{ord(code):02x}> <{ord(meaning):04x}>" for code, meaning in table.items())
        self.pdf.update_object(cmap, "<<>>")
        ranges = "1 begincodespacerange <00> <ff> endcodespacerange"
        self.pdf.update_stream(cmap, f"begincmap {ranges} {len(table)} beginbfchar {pairs} endbfchar endcmap".encode())
        for at, text in enumerate(lines):
            self.page.insert_text((x, y + 13 * at), text, fontsize=10, fontname="tiro")
        self.pdf.xref_set_key(xref, "ToUnicode", f"{cmap} 0 R")
        self.pdf.xref_set_key(xref, "BaseFont", f"/{name}")

    def rule(self, x0, x1, y):
        self.page.draw_line((x0, y), (x1, y), width=0.5)

    def save(self, **options):
        self.pdf.save(self.path, **options)
        return self.path

    def read(self, **options):
        return read_document(self.save(), **options)

    def texts(self):
        return [paragraph.text for paragraph in self.read().paragraphs]
