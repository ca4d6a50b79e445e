"""A catalog that describes its codes in a user's words, such as the official ones."""

import logging
import re
from pathlib import Path

from gridx.errors import GridxError, UsageError
from gridx.spreadsheets.reader import Row, read_table
from gridx.taxonomy.catalog import Catalog, load_catalog

logger = logging.getLogger(__name__)

REQUIRED = {"code": ("disclosure", "target", "id"), "text": ("description", "wording")}
OPTIONAL = {"edition": ()}
_EDITION = re.compile(r"(20[12]\d|G4)?")


def catalog_with_texts(table: Path) -> Catalog:
    """The shipped catalog with the texts of a table of code, optional edition and text.

    A code may have several rows. One that has none keeps its shipped description.
    """
    shipped = load_catalog()
    texts = [text for row in read_table(table, REQUIRED, optional=OPTIONAL) for text in _texts(row, shipped)]
    if not texts:
        raise GridxError(f"{table} has no rows. Give one row for each text, with its code.")
    if kept := len(shipped.texts.keys() - {text["code"] for text in texts}):
        logger.info("%s has no text for %d of %d codes; they keep gridx's.", table.name, kept, len(shipped.texts))
    return Catalog({**shipped.tables, "replacements": texts})


def _texts(row: Row, catalog: Catalog) -> list[dict[str, str]]:
    code, text = row.code("code"), " ".join(row["text"].split())
    if not text:
        raise row.error(f"{code!r} has no text. Write one or remove the row.")
    if row.is_number("code") and "." in code and f"{code}0" in catalog.sdgs:
        raise row.error(f"the number {code} may be target {code} or {code}0. Format the column as Text and retype it.")
    try:
        keys = _keys(code, row["edition"], catalog)
    except UsageError as error:
        raise row.error(str(error)) from error
    return [{"code": key, "text": text} for key in keys]


def _keys(code: str, edition: str, catalog: Catalog) -> list[str]:
    if catalog.is_sdg(code):
        return [catalog.find_sdg(code).code]
    if not _EDITION.fullmatch(edition):
        raise UsageError(f"the edition {edition!r} is not a year. Give one such as 2016, or leave it empty.")
    return [disclosure.id for disclosure in catalog.find(f"{code}:{edition}" if edition else code)]
