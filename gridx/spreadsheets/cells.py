"""What the writers share: rows, their columns, and values that fit one cell."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

Rows = Iterable[Mapping[str, Any]]
Columns = Mapping[str, Any]
"""Each field with its type: str, int, float, bool, a TypedDict, or a list of one of these."""


@dataclass(frozen=True)
class Number:
    """A workbook's number with a format of its own, and perhaps a link with a tip."""

    value: float
    format: str
    link: str | None = None
    tip: str | None = None
    is_flagged: bool = False

    def __str__(self) -> str:
        return f"{self.value:,.2f}"


def with_header(rows: Rows, columns: Columns | None) -> tuple[list[str], Rows]:
    """The field names, taken from the first row if no columns are given, and all the rows."""
    if columns is not None:
        return list(columns), rows
    rest = iter(rows)
    first = list(islice(rest, 1))
    return list(first[0]) if first else [], chain(first, rest)


def flatten(value: object) -> Any:
    """A list as "a; b", and anything more deeply nested as JSON."""
    if isinstance(value, list | tuple) and not any(isinstance(item, Mapping | list | tuple) for item in value):
        return "; ".join(map(str, value))
    if isinstance(value, Mapping | list | tuple):
        return json.dumps(value, ensure_ascii=False)
    return value
