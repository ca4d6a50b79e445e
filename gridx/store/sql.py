"""LanceDB's filters are SQL. Every value enters one through here."""

from collections.abc import Iterable


def is_in(column: str, values: Iterable[str | int]) -> str:
    listed = _listed(values)
    return f"{column} IN ({listed})" if listed else "false"


def has_any(column: str, values: Iterable[str]) -> str:
    return f"array_has_any({column}, [{_listed(values)}])"


def all_of(*conditions: str | None) -> str | None:
    return " AND ".join(f"({condition})" for condition in conditions if condition) or None


def _listed(values: Iterable[str | int]) -> str:
    return ", ".join(str(v) if isinstance(v, int) else "'" + v.replace("'", "''") + "'" for v in sorted(set(values)))
