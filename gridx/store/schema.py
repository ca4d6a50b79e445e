"""The tables' columns. Any change to them needs a new FORMAT and a migration from the released ones."""

import pyarrow as pa

FORMAT = 2
# Pinned, since LanceDB's default moves with its releases.
STORAGE_OPTIONS = {"new_table_data_storage_version": "2.1"}

_TEXTS = pa.list_(pa.string())
_INTEGERS = pa.list_(pa.int32())


def _strings(*names: str) -> list[tuple[str, pa.DataType]]:
    return [(name, pa.string()) for name in names]


def _integers(*names: str) -> list[tuple[str, pa.DataType]]:
    return [(name, pa.int32()) for name in names]


_ANNOTATION = pa.struct(
    [
        *_strings("gri_standard", "gri", "gri_edition", "sdg_target", "link", "origin", "cited_as", "role"),
        ("lines", _INTEGERS),
        ("sdg", pa.int32()),
        ("score", pa.float64()),
        ("confidence", pa.float64()),
    ]
)
_CLAIM = pa.struct([*_strings("aspect", "action", "sentence"), *_integers("start", "end")])

REPORT_JSON_COLUMNS = ("editions", "settings")
REPORTS = pa.schema(
    [
        *_strings("report_id", "report", "path", "status", "cause", "company", "sector", "language", "index_status"),
        *_integers("year", "pages", "paragraphs", "words"),
        ("unreadable_pages", _INTEGERS),
        # The metadata that a person has set or cleared. Any other value was inferred.
        ("given", _TEXTS),
        *_strings("generation", "judge", "content_index", *REPORT_JSON_COLUMNS),
    ]
)
# In the four tables below a later `sequence` outranks an earlier one.
_SEQUENCE = ("sequence", pa.int64())
_ANSWERS = pa.schema(
    [*_strings("key", "passage", "pair", "model", "judge", "problem", "rationale"), ("p_yes", pa.float64()), _SEQUENCE]
)
_DECISION = [
    *_strings("report_id", "quote", "verdict", "note", "reviewer", "reviewed_at"),
    ("pdf_page", pa.int32()),
    ("outdated", pa.bool_()),
    _SEQUENCE,
]
_REVIEWS = pa.schema([*_DECISION, ("label", _ANNOTATION), ("whole_disclosure", pa.bool_())])
_CORRECTIONS = pa.schema([*_DECISION, ("indicator", pa.string()), ("year", pa.int32()), ("value", pa.float64())])
_CLAIMS = pa.schema([*_strings("report_id", "passage", "extractor"), ("claims", pa.list_(_CLAIM)), _SEQUENCE])
LOGS = {"answers": _ANSWERS, "reviews": _REVIEWS, "corrections": _CORRECTIONS, "claims": _CLAIMS}


def tables(dimension: int) -> dict[str, pa.Schema]:
    paragraphs = pa.schema(
        [
            # The paragraph and its labels, as JSON. In nested columns each field of each hit is a read of its own.
            ("record", pa.string()),
            *_strings("report_id", "generation", "passage", "text"),
            *_integers("position", "pdf_page"),
            ("cited", pa.bool_()),
            # What full-text search reads: the heading, the text and its notes.
            ("words", pa.string()),
            # The labels' codes again, so that filters can use an index.
            ("gri_ids", _TEXTS),
            ("sdg_codes", _TEXTS),
            ("vector", pa.list_(pa.float32(), dimension)),
            # Each window's vector, end to end; empty when `vector` is the only one.
            ("windows", pa.list_(pa.float32())),
            # What the labeller keeps of the paragraph, so that relabelling need not run its network.
            ("readings", pa.binary()),
        ]
    )
    return {"reports": REPORTS, "paragraphs": paragraphs, **LOGS}
