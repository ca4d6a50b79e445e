"""LanceDB, imported in little over half its usual time."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, wraps
from typing import Any

import pydantic

__all__ = ["FTS", "BTree", "IvfSq", "LabelList", "MatchQuery", "connect"]


@contextmanager
def _quick_import() -> Iterator[None]:
    """LanceDB brings a REST client whose hundreds of methods each build a validator. Here they wait for a call."""
    validate_call, collects = pydantic.validate_call, gc.isenabled()

    def validate_later(function: Callable[..., Any] | None = None, /, **options: Any) -> Any:
        if function is None:
            return validate_call(**options)
        validated = cache(lambda: validate_call(function))
        return wraps(function)(lambda *args, **keywords: validated()(*args, **keywords))

    pydantic.validate_call = validate_later
    gc.disable()
    try:
        yield
    finally:
        pydantic.validate_call = validate_call
        if collects:
            gc.enable()


with _quick_import():
    from lancedb import connect
    from lancedb.index import FTS, BTree, IvfSq, LabelList
    from lancedb.query import MatchQuery
