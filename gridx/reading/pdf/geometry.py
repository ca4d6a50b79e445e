"""Rectangles, in points from the top left of a page."""

from collections.abc import Iterable
from math import inf
from operator import itemgetter
from typing import NamedTuple, TypeVar

Corners = tuple[float, float, float, float]


class Box:
    def __init__(self, x0: float, y0: float, x1: float, y1: float) -> None:
        self.x0, self.y0, self.x1, self.y1 = self.corners = x0, y0, x1, y1
        self.x, self.y, self.width = (x0 + x1) / 2, (y0 + y1) / 2, x1 - x0

    def overlap(self, other: "Box") -> float:
        """The width that the two share; negative for the gap between them. Called too often for min and max."""
        return (self.x1 if self.x1 < other.x1 else other.x1) - (self.x0 if self.x0 > other.x0 else other.x0)

    def vertical_overlap(self, other: "Box") -> float:
        return (self.y1 if self.y1 < other.y1 else other.y1) - (self.y0 if self.y0 > other.y0 else other.y0)

    def distance(self, other: "Box") -> float:
        return max(-self.overlap(other), 0) + max(-self.vertical_overlap(other), 0)

    def misalignment(self, other: "Box") -> float:
        """How far the two are from lining up at the left, in the middle or at the right."""
        return min(abs(self.x0 - other.x0), abs(self.x - other.x), abs(self.x1 - other.x1))

    def holds(self, other: "Box") -> bool:
        return self.x0 <= other.x <= self.x1 and self.y0 <= other.y <= self.y1


AnyBox = TypeVar("AnyBox", bound=Box)


class Frame(NamedTuple):
    """A page of this displayed size, turned clockwise so that some of its text is upright."""

    width: float
    height: float
    turn: int = 0

    def turned(self, corners: Corners) -> Corners:
        x0, y0, x1, y1 = corners
        if self.turn == 90:
            return self.height - y1, x0, self.height - y0, x1
        if self.turn == 180:
            return self.width - x1, self.height - y1, self.width - x0, self.height - y0
        return (y0, self.width - x1, y1, self.width - x0) if self.turn else corners

    def displayed(self, corners: Corners) -> Corners:
        _, _, width, height = self.turned((0, 0, self.width, self.height))
        return Frame(width, height, -self.turn % 360).turned(corners)


def around(boxes: Iterable[Box]) -> Box:
    x0, y0, x1, y1 = zip(*[box.corners for box in boxes], strict=True)
    return Box(min(x0), min(y0), max(x1), max(y1))


def columns_of(boxes: Iterable[AnyBox], overhang: float = 0.5) -> list[list[AnyBox]]:
    """The boxes in groups, from left to right, that no box joins."""
    return _apart([(box.x0, box.x1, box) for box in boxes], overhang)


def strips_of(boxes: Iterable[AnyBox], overhang: float) -> list[list[AnyBox]]:
    """The same from the top down."""
    return _apart([(box.y0, box.y1, box) for box in boxes], overhang)


def _apart(extents: list[tuple[float, float, AnyBox]], overhang: float) -> list[list[AnyBox]]:
    groups: list[list[AnyBox]] = []
    reach = -inf
    for start, end, box in sorted(extents, key=itemgetter(0)):
        if start > reach - overhang:
            groups.append([])
        groups[-1].append(box)
        reach = end if end > reach else reach
    return groups
