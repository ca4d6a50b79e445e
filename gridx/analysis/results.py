"""A list of records that pandas can take."""

from typing import Any, TypeVar

from gridx.records import Row

_Row = TypeVar("_Row", bound=Row)


class Results(list[_Row]):
    def to_pandas(self) -> Any:
        """A DataFrame with a row for each record and a column for each field. Needs pandas."""
        import pandas

        return pandas.DataFrame(self).convert_dtypes()
