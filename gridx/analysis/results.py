"""A list of records that pandas can take."""

from collections.abc import Iterable
from typing import Any, TypeVar

from gridx.records import Record

_Row = TypeVar("_Row", bound=Record)


class Results(list[_Row]):
    def to_pandas(self) -> Any:
        """A DataFrame with a row for each record and a column for each field. Needs pandas."""
        return data_frame(self)


def data_frame(records: Iterable[Record]) -> Any:
    import pandas

    return pandas.DataFrame([it.model_dump(exclude={"statements"}) for it in records]).convert_dtypes()
