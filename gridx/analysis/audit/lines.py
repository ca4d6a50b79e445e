"""A passage's sentences or table rows, and quotes made of some of them."""

from collections.abc import Collection

from gridx.analysis.audit.figures import has_number
from gridx.claims.sentences import sentence_spans
from gridx.records import Paragraph

_CELL_BORDER = " | "
_LONGEST_HEADER = 3
_ELLIPSIS = "…"


def lines_of(paragraph: Paragraph) -> list[str]:
    if paragraph.kind == "table":
        return paragraph.text.split("\n")
    return [line[start:end] for line in paragraph.text.split("\n") for start, end in sentence_spans(line)]


def quote(paragraph: Paragraph, chosen: Collection[int]) -> str:
    """The chosen lines in order. Rows come with their table's caption and header, without which they say little."""
    lines, is_table = lines_of(paragraph), paragraph.kind == "table"
    kept = sorted({*chosen, *range(_header_length(lines) if is_table else 0)})
    parts = []
    for at in kept:
        parts += [lines[at]] if at == kept[0] or at - 1 in kept else [_ELLIPSIS, lines[at]]
    return (" " if paragraph.kind == "text" else "\n").join(parts)


def _header_length(rows: list[str]) -> int:
    first_figures = (at for at, row in enumerate(rows) if _CELL_BORDER in row and has_number(row))
    return min(next(first_figures, 1), _LONGEST_HEADER)
