"""A paragraph's sentences or table rows, and quotes made of some of them."""

from collections.abc import Collection

from gridx.records import Paragraph
from gridx.sentences import sentences_of

_LONGEST_HEADER = 3
_ELLIPSIS = "…"


def lines_of(paragraph: Paragraph) -> list[str]:
    if paragraph.kind == "table":
        return paragraph.text.split("\n")
    return sentences_of(paragraph.text)


def quote(paragraph: Paragraph, chosen: Collection[int]) -> str:
    """The chosen lines in order. Rows come with their table's caption and header, without which they say little."""
    lines, is_table = lines_of(paragraph), paragraph.kind == "table"
    kept = sorted({*chosen, *range(_header_length(paragraph) if is_table else 0)})
    parts = []
    for at in kept:
        parts += [lines[at]] if at == kept[0] or at - 1 in kept else [_ELLIPSIS, lines[at]]
    return (" " if paragraph.kind == "text" else "\n").join(parts)


def _header_length(table: Paragraph) -> int:
    """A table that was stored without its cells has its first line for a header."""
    rows = table.table.rows if table.table else []
    return min(next((row.line for row in rows if row.line is not None), 1), _LONGEST_HEADER)
