"""Rows as Arrow tables and Parquet files."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints, is_typeddict

import pyarrow as pa
import pyarrow.parquet as pq

from gridx.spreadsheets.cells import Columns, Rows

_BATCH_ROWS = 10_000
_SCALARS = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}


def to_table(rows: Rows, columns: Columns) -> pa.Table:
    schema = _schema(columns)
    return pa.Table.from_batches(_batches(rows, schema), schema)


def write_parquet(rows: Rows, path: Path, columns: Columns | None) -> None:
    """Without `columns` the rows are all held, since a column's type can show in any of them."""
    if columns is None:
        pq.write_table(pa.Table.from_pylist(list(rows)), path)
        return
    with pq.ParquetWriter(path, _schema(columns)) as file:
        for batch in _batches(rows, file.schema):
            file.write_batch(batch)


def _batches(rows: Rows, schema: pa.Schema) -> Iterator[pa.RecordBatch]:
    rest = iter(rows)
    while batch := list(islice(rest, _BATCH_ROWS)):
        yield pa.RecordBatch.from_pylist(batch, schema)


def _schema(columns: Columns) -> pa.Schema:
    return pa.schema({field: _arrow_type(kind) for field, kind in columns.items()})


def _arrow_type(kind: Any) -> pa.DataType:
    if get_origin(kind) is list:
        return pa.list_(_arrow_type(get_args(kind)[0]))
    if is_typeddict(kind):
        return pa.struct(_schema(get_type_hints(kind)))
    return _SCALARS[kind]
