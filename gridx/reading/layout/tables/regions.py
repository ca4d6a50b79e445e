"""The part of a page that a table fills."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gridx.reading.pdf.page import Boxed, Line, bounds


@dataclass
class Region:
    x0: float
    y0: float
    x1: float
    y1: float
    is_ruled: bool = False

    def around(self, items: Iterable[Boxed]) -> "Region":
        return Region(*bounds([self, *items]), self.is_ruled)

    def holds(self, item: Boxed) -> bool:
        return self.x0 <= (item.x0 + item.x1) / 2 <= self.x1 and self.y0 <= (item.y0 + item.y1) / 2 <= self.y1


def columns_of(lines: Sequence[Line]) -> list[list[Line]]:
    """The lines in groups, from left to right, that no line joins."""
    columns: list[list[Line]] = []
    reach = float("-inf")
    for line in sorted(lines, key=lambda line: line.x0):
        if line.x0 > reach - 0.5:
            columns.append([])
        columns[-1].append(line)
        reach = max(reach, line.x1)
    return columns
