"""LanceDB, imported without building the validators of its REST client.

gridx never calls that client, yet its hundreds of `@validate_call` methods would add half a second to every command on
a store. Here each builds its validator at its first call. Anyone else's function is decorated as ever.
"""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any

import pydantic

__all__ = ["FTS", "BTree", "Bitmap", "IvfSq", "LabelList", "MatchQuery", "connect"]

_validate_call = pydantic.validate_call


def _validate_later(function: Callable[..., Any] | None = None, /, **options: Any) -> Any:
    if function is None:
        return _validate_call(**options)
    validated = cache(lambda: _validate_call(**options)(function))
    if not function.__module__.startswith("lance_namespace"):
        return validated()
    return wraps(function)(lambda *args, **keywords: validated()(*args, **keywords))


pydantic.validate_call = _validate_later
try:
    from lancedb import connect
    from lancedb.index import FTS, Bitmap, BTree, IvfSq, LabelList
    from lancedb.query import MatchQuery
finally:
    pydantic.validate_call = _validate_call
