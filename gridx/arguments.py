"""Checks on the arguments that several public methods take."""

from collections.abc import Collection, Iterable
from typing import Any, get_args

from gridx.errors import UsageError
from gridx.records import Method, Policy


def several(value: Any) -> tuple[Any, ...]:
    """None, one value or many, as a tuple."""
    if value is None:
        return ()
    return tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)


def require_among(choices: Collection[str], name: str, *values: object) -> None:
    for value in values:
        if value not in choices:
            raise UsageError(f"{value!r} is no {name}. Choose from {', '.join(choices)}.")


def check_choices(method: Method | None, policy: Policy | None) -> None:
    require_among(get_args(Method), "method", *several(method))
    require_among(get_args(Policy), "policy", *several(policy))
