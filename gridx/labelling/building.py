"""Building a folder of label indexes."""

from pathlib import Path

import numpy as np

from gridx.fingerprints import fingerprint
from gridx.labelling.index import LabelIndex
from gridx.labelling.manifest import MANIFEST_FILE, Manifest
from gridx.labelling.texts import label_texts
from gridx.models.embedding import Encoder, embed
from gridx.taxonomy.catalog import Catalog


def build_indexes(folder: Path, catalog: Catalog, encoder: Encoder, language: str | None) -> Manifest:
    texts = label_texts(catalog)
    embedded = embed(encoder, [text.text for text in texts])
    rows = [text for text, windows in zip(texts, embedded, strict=True) for _ in windows]
    folder.mkdir(parents=True, exist_ok=True)
    LabelIndex(rows, np.concatenate(embedded)).write(folder)
    manifest = Manifest(
        encoder=encoder.identity, language=language, taxonomy=catalog.fingerprint, texts=fingerprint(texts)
    )
    (folder / MANIFEST_FILE).write_text(manifest.model_dump_json(indent=2) + "\n", encoding="utf-8")
    return manifest
