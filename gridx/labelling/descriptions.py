"""The texts that stand for each code: its description, and example paragraphs."""

import csv
from typing import NamedTuple

from gridx import locations
from gridx.taxonomy.catalog import Catalog


class LabelText(NamedTuple):
    codes: tuple[str, ...]
    """Disclosure ids or SDG codes."""
    text: str
    is_example: bool = False


def label_texts(catalog: Catalog) -> list[LabelText]:
    """Every code's descriptions, then the example paragraphs."""
    texts = [LabelText((code,), text) for code, descriptions in catalog.texts.items() for text in descriptions]
    for path in sorted((locations.INDEXES / "examples").glob("*.csv")):
        with path.open(encoding="utf-8", newline="") as file:
            texts += [LabelText(tuple(row["codes"].split()), row["text"], True) for row in csv.DictReader(file)]
    return texts
