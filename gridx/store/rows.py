"""Records to table rows, and back."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from gridx.models.embedding import Vectors, pooled, with_heading
from gridx.records import ContentIndex, Labels, Paragraph
from gridx.store.records import INDEXED, METADATA, Report, sdg_codes
from gridx.store.schema import REPORT_JSON_COLUMNS

Row = dict[str, Any]

VECTOR_COLUMNS = ["vector", "windows"]
_VERDICT = {"verdict", "verdict_by", "p_yes", "reason", "rationale"}


class _ParagraphRecord(Paragraph, Labels):
    report_id: str
    position: int


def report_row(report: Report, content_index: ContentIndex | None) -> Row:
    row = report.model_dump()
    encoded = {column: json.dumps(row[column]) for column in REPORT_JSON_COLUMNS}
    given = [field for field in METADATA if row[field] is not None and field not in report.inferred]
    return row | encoded | {"given": given, "content_index": content_index.model_dump_json() if content_index else None}


def in_place_of(row: Row, replaced: Sequence[Row]) -> Row:
    """A report's new row, with all that indexing does not compute kept from the rows that it replaces.

    Metadata that a person gave comes first from the report's own row, then from this run, then from an earlier file.
    """
    own = [old for old in replaced if old["report_id"] == row["report_id"]]
    earlier = [old for old in replaced if old not in own]
    given = {field: source[field] for source in (*earlier, row, *own) for field in source["given"]}
    place = {field: old[field] for old in own if old["status"] == INDEXED for field in ("report", "path")}
    judge = next((old["judge"] for old in (*own, *earlier) if old["judge"]), None)
    return row | given | place | {"given": sorted(given), "judge": judge}


def report_from(row: Row) -> Report:
    decoded = {column: json.loads(row[column]) for column in REPORT_JSON_COLUMNS}
    inferred = [field for field in METADATA if row[field] is not None and field not in row["given"]]
    return Report.model_validate(row | decoded | {"inferred": inferred})


def record_of(fields: Row) -> str:
    """Of a paragraph's and its labels' fields. Verdicts and claims have tables of their own."""
    return _ParagraphRecord.model_validate(fields).model_dump_json(exclude={"annotations": {"__all__": _VERDICT}})


def paragraph_rows(
    report: Report,
    paragraphs: Sequence[Paragraph],
    labels: Sequence[Labels],
    embedded: Sequence[Vectors],
    readings: Sequence[bytes | None],
) -> list[Row]:
    return [
        {
            "record": record_of(dict(paragraph, **dict(label), report_id=report.report_id, position=position)),
            "report_id": report.report_id,
            "generation": report.generation,
            "position": position,
            "passage": paragraph.passage,
            "text": paragraph.text,
            "pdf_page": paragraph.pdf_page,
            "cited": label.cited,
            "words": " ".join([with_heading(paragraph.text, paragraph.heading), *paragraph.notes]),
            "gri_ids": sorted({it.gri_id for it in label.annotations}),
            "sdg_codes": sorted({code for it in label.annotations for code in sdg_codes(it)}),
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
