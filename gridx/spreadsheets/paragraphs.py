"""The texts in a file, for the commands that label or classify them."""

import re
from itertools import pairwise
from pathlib import Path

from gridx.errors import GridxError
from gridx.spreadsheets.grids import WORKBOOK_SUFFIXES, read_text
from gridx.spreadsheets.reader import JSON_LINES_SUFFIXES, TEXT_COLUMN, read_table

_TABLE_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES, *JSON_LINES_SUFFIXES)
_SENTENCE_END = re.compile(r"""[.!?。]["'”’)\]]*$""")
_NARROWEST_WRAPPED_LINE, _WIDEST_WRAPPED_LINE = 30, 132


def read_texts(path: Path) -> list[str]:
    """A table's text column, or the paragraphs of a plain text file."""
    if path.suffix.lower() == ".json":
        raise GridxError(f'{path} is JSON. Save it as JSON Lines (.jsonl): an object with "text" on each line.')
    if path.suffix.lower() in _TABLE_SUFFIXES:
        texts = [row["text"] for row in read_table(path, TEXT_COLUMN)]
    else:
        texts = _paragraphs(read_text(path))
    if not texts:
        raise GridxError(f"{path} holds no text.")
    return texts


def _paragraphs(text: str) -> list[str]:
    blocks = [[line.strip() for line in block.split("\n")] for block in re.split(r"\n\s*\n", text.strip()) if block]
    if _is_wrapped(blocks):
        return [" ".join(block) for block in blocks]
    return [line for block in blocks for line in block]


def _is_wrapped(blocks: list[list[str]]) -> bool:
    """Whether lines break in mid-sentence, and only blank lines end paragraphs."""
    broken = [pair for block in blocks for pair in pairwise(block)]
    if any(len(line) > _WIDEST_WRAPPED_LINE for line, _ in broken):
        return False
    continued = sum(
        len(line) >= _NARROWEST_WRAPPED_LINE and not _SENTENCE_END.search(line) and after[0].islower()
        for line, after in broken
    )
    return continued > len(broken) / 3 and _SENTENCE_END.search(blocks[-1][-1]) is not None
