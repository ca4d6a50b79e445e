"""Paragraphs whose right disclosures are known, on which a confidence is calibrated or measured."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gridx.errors import UsageError
from gridx.labelling.candidates import Candidates
from gridx.labelling.encoded import encode
from gridx.labelling.scorer import Scorer
from gridx.models.embedding import Encoder, with_heading
from gridx.progress import Progress
from gridx.records import Labels, Method, Paragraph, Policy
from gridx.spreadsheets.reader import TEXT_COLUMN, Row, read_table
from gridx.taxonomy.catalog import Catalog

_CODE = re.compile(r"[^,;\[\]\"']+")


class KnownLabels(NamedTuple):
    text: str
    heading: str
    right: set[str]
    """The id of every disclosure that would be a right label; none for boilerplate."""
    candidates: Candidates


def read_known_labels(path: Path, catalog: Catalog) -> list[KnownLabels]:
    """A table of `text` and `gri`, and optionally `heading` and `candidates`, with commas between codes.

    Codes of any edition are carried to the editions that label a text outside a report.
    """
    in_force = {disclosure.id for disclosure in catalog.in_force(catalog.editions())}

    def ids(row: Row, field: str) -> set[str]:
        typed = filter(str.strip, _CODE.findall(row.code(field)))
        try:
            return {id_ for code in typed for id_ in catalog.equivalents(code)} & in_force
        except UsageError as error:
            raise row.error(str(error)) from error

    def known(row: Row) -> KnownLabels:
        candidates = {id_: id_ for id_ in ids(row, "candidates")}
        return KnownLabels(row.filled("text"), row["heading"], ids(row, "gri"), candidates)

    return [known(row) for row in read_table(path, {**TEXT_COLUMN, "gri": ()}, {"heading": (), "candidates": ()})]


def labels_for(
    known: Sequence[KnownLabels], scorer: Scorer, encoder: Encoder, method: Method, policy: Policy, progress: Progress
) -> list[Labels]:
    return scorer.label(
        [Paragraph(text=row.text, heading=row.heading, pdf_page=1) for row in known],
        encode([with_heading(row.text, row.heading) for row in known], encoder, progress),
        candidates=[row.candidates for row in known],
        editions=scorer.catalog.editions(),
        method=method,
        policy=policy,
    )
