"""Passages whose right disclosures are known, which a confidence is calibrated on."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from gridx.errors import UsageError
from gridx.labelling.candidates import Candidates
from gridx.spreadsheets.reader import Row, read_table
from gridx.taxonomy.catalog import Catalog

_CODE = re.compile(r"[^,;\[\]\"']+")


class CheckedText(NamedTuple):
    text: str
    disclosure_ids: Collection[str]
    """Every disclosure that would be a right label; none for boilerplate."""
    candidates: Candidates


def read_checked(path: Path, catalog: Catalog) -> list[CheckedText]:
    """A table of `text`, `gri` and optionally `candidates`, with commas or semicolons between codes."""
    rows = read_table(path, {"text": ["text", "paragraph"], "gri": ["gri"]}, optional={"candidates": ["candidates"]})
    return [CheckedText(row["text"], _ids(row, "gri", catalog), _ids(row, "candidates", catalog)) for row in rows]


def _ids(row: Row, field: str, catalog: Catalog) -> Candidates:
    typed = [code for code in _CODE.findall(row.code(field)) if code.strip()]
    try:
        return {id_: code for code in typed for id_ in sorted(catalog.equivalents(code))}
    except UsageError as error:
        raise row.error(str(error)) from error
