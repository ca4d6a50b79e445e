"""Checks on the arguments that several public methods take."""

from collections.abc import Iterable
from typing import Any, get_args

from gridx.errors import UsageError
from gridx.records import Method, Policy


def several(value: Any) -> tuple[Any, ...]:
    """None, one value or many, as a tuple."""
    if value is None:
        return ()
    return tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)


def check_choices(method: Method | None, policy: Policy | None) -> None:
    for name, value, choices in (("method", method, get_args(Method)), ("policy", policy, get_args(Policy))):
        if value is not None and value not in choices:
            raise UsageError(f"{value!r} is no {name}. Choose from {', '.join(choices)}.")
