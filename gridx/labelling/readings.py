"""What the network makes of a paragraph: read whole, and if it is a table, row by row."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from gridx.labelling.arrays import Scores
from gridx.models.embedding import Vectors
from gridx.models.network import Network
from gridx.progress import Progress, silent

CELL_BAR = " | "
_MOST_LINES = 32
# More cells of a row are more figures of the same kind.
_CELLS_READ = 4
# A table whose every logit is lower is on no disclosure, and its rows are spared the pass.
_WORTH_ROWS = -3.0
# Rows whose logit comes this near to the best row's, or is positive, hold the disclosure too.
_ROW_MARGIN = 1.0
_FIGURE = re.compile(r"(?!(?:19|20)\d\d\b)[\W_]*\d[\d\W]*")


class Reading(NamedTuple):
    """Stores keep it, so that labelling again needs no pass."""

    logits: NDArray[np.float16]
    """One for each output."""
    best_rows: NDArray[np.float16]
    """For each output of disclosing, the highest logit of a row. Empty where no rows were read."""
    lines: NDArray[np.uint32]
    """For the same outputs, a bit for each line of the text that holds the disclosure."""

    @classmethod
    def unpacked(cls, stored: bytes, outputs: int) -> Self:
        halves, disclosed = np.frombuffer(stored, "<f2"), (len(stored) - 2 * outputs) // 6
        end = outputs + disclosed
        return cls(halves[:outputs], halves[outputs:end], np.frombuffer(stored[2 * end :], "<u4"))

    def packed(self) -> bytes:
        return (
            np.concatenate([self.logits, self.best_rows]).astype("<f2").tobytes() + self.lines.astype("<u4").tobytes()
        )

    def lines_of(self, column: int) -> list[int]:
        bits = int(self.lines[column]) if column < len(self.lines) else 0
        return [line for line in range(_MOST_LINES) if bits >> line & 1]


def read(texts: Sequence[str], network: Network, progress: Progress = silent) -> tuple[list[Vectors], list[Reading]]:
    """Each text's window vectors and its reading."""
    disclosed = len(network.card.outputs["discloses"])
    embedded, logits = network.read(texts, progress)
    rows = [
        rows_alone(text) if own[:disclosed].max() > _WORTH_ROWS else {} for text, own in zip(texts, logits, strict=True)
    ]
    of_rows = iter(network.read([row for of_text in rows for row in of_text.values()])[1])
    return embedded, [
        _reading(own, {line: next(of_rows)[:disclosed] for line in lines})
        for own, lines in zip(logits, rows, strict=True)
    ]


def rows_alone(text: str) -> dict[int, str]:
    """By line, each row of a table as a table of its own."""
    if not (rows := rows_under_headers(text)):
        return {}
    lines = [CELL_BAR.join(line.split(CELL_BAR)[:_CELLS_READ]) for line in text.split("\n")]
    return {row: "\n".join(lines[at] for at in (*above, row)) for row, above in rows.items()}


def rows_under_headers(text: str) -> dict[int, list[int]]:
    """The line of each row of a table, with those of the caption, header and sub-header above it."""
    lines = [line.split(CELL_BAR) for line in text.split("\n")[:_MOST_LINES]]
    first = next((at for at, cells in enumerate(lines) if len(cells) > 1), None)
    if first is None or len(lines) == 1:
        return {}
    has_header = first + 1 < len(lines) and not any(map(_FIGURE.fullmatch, lines[first][1:]))
    top, section, rows = range(first + has_header), [], {}
    for at in range(len(top), len(lines)):
        if len(lines[at]) == 1:
            section = [at]
        else:
            rows[at] = [*top, *section]
    return rows


def _reading(logits: Scores, of_rows: dict[int, Scores]) -> Reading:
    if not of_rows:
        return Reading(logits.astype(np.float16), np.zeros(0, np.float16), np.zeros(0, np.uint32))
    table = np.array(list(of_rows.values()))
    best = table.max(axis=0)
    holds = table >= np.minimum(best - _ROW_MARGIN, 0)
    return Reading(
        logits.astype(np.float16), best.astype(np.float16), (1 << np.array(list(of_rows), np.uint32)) @ holds
    )
