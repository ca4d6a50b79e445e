"""Records to table rows, and back."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from gridx.models.embedding import Vectors, pooled, with_heading
from gridx.records import ContentIndex, Labels, Paragraph
from gridx.store.records import METADATA, Report, sdg_codes
from gridx.store.schema import REPORT_JSON_COLUMNS

VECTOR_COLUMNS = ["vector", "windows"]


def report_row(report: Report, content_index: ContentIndex | None) -> dict[str, Any]:
    row = report.model_dump()
    encoded = {column: json.dumps(row[column]) for column in REPORT_JSON_COLUMNS}
    given = [field for field in METADATA if row[field] is not None and field not in report.inferred]
    return row | encoded | {"given": given, "content_index": content_index.model_dump_json() if content_index else None}


def with_given(row: dict[str, Any], source: dict[str, Any]) -> dict[str, Any]:
    """A report's row under the metadata that a person gave in another row."""
    given = sorted({*row["given"], *source["given"]})
    return row | {field: source[field] for field in source["given"]} | {"given": given}


def report_from(row: dict[str, Any]) -> Report:
    decoded = {column: json.loads(row[column]) for column in REPORT_JSON_COLUMNS}
    inferred = [field for field in METADATA if row[field] is not None and field not in row["given"]]
    return Report.model_validate(row | decoded | {"inferred": inferred})


def paragraph_rows(
    report: Report,
    paragraphs: Sequence[Paragraph],
    labels: Sequence[Labels],
    embedded: Sequence[Vectors],
    readings: Sequence[bytes | None],
) -> list[dict[str, Any]]:
    return [
        paragraph.model_dump()
        | label.model_dump()
        | {
            "report_id": report.report_id,
            "generation": report.generation,
            "position": position,
            "passage": paragraph.passage,
            "words": " ".join([with_heading(paragraph.text, paragraph.heading), *paragraph.notes]),
            "gri_ids": sorted({annotation.gri_id for annotation in label.annotations}),
            "sdg_codes": sorted({code for annotation in label.annotations for code in sdg_codes(annotation)}),
            "vector": windows[0] if len(windows) == 1 else pooled([windows])[0],
            "windows": [] if len(windows) == 1 else windows.ravel(),
            "readings": readings[position] if readings else None,
        }
        for position, (paragraph, label, windows) in enumerate(zip(paragraphs, labels, embedded, strict=True))
    ]


def vectors_from(table: pa.Table) -> Vectors:
    column = table["vector"].combine_chunks()
    return column.flatten().to_numpy().reshape(-1, column.type.list_size)


def windows_from(table: pa.Table) -> list[Vectors]:
    return [
        np.asarray(windows.values if len(windows) else vector).reshape(-1, len(vector))
        for vector, windows in zip(vectors_from(table), table["windows"], strict=True)
    ]
