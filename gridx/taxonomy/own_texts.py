"""A catalog that describes its codes in a user's words, such as the official ones."""

import logging
from pathlib import Path

from gridx.errors import GridxError, UsageError
from gridx.spreadsheets.reader import Row, read_table
from gridx.taxonomy.catalog import Catalog, load_catalog

logger = logging.getLogger(__name__)

REQUIRED = {"code": ("code", "disclosure", "target", "id"), "text": ("text", "description", "wording")}
OPTIONAL = {"edition": ("edition",)}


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
    return Catalog({**shipped.tables, "texts": texts})


def _texts(row: Row, catalog: Catalog) -> list[dict[str, str]]:
    code, text = row["code"], " ".join(row["text"].split())
    if not text:
        raise row.error(f"{code!r} has no text. Write one or remove the row.")
    try:
        keys = _keys(code, row["edition"].strip(), catalog)
    except UsageError as error:
        raise row.error(str(error)) from error
    return [{"code": key, "text": text} for key in keys]


def _keys(code: str, edition: str, catalog: Catalog) -> list[str]:
    if catalog.is_sdg(code):
        return [catalog.find_sdg(code).code]
    return [disclosure.id for disclosure in catalog.find(f"{code}:{edition}" if edition else code)]
