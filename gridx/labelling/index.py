"""The FAISS index of label texts, and the highest cosine of a text to each code."""

import gzip
import json
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import faiss
import numpy as np

from gridx.labelling.arrays import Scores
from gridx.labelling.texts import LabelText
from gridx.models.embedding import Vectors

_VECTORS_FILE, _TEXTS_FILE = "labels.faiss", "texts.json.gz"
# Texts searched at once, which bounds the matrix of their cosines to every label text.
_BATCH = 512


class LabelIndex:
    """One vector for each of `texts`."""

    def __init__(self, texts: Sequence[LabelText], vectors: Vectors) -> None:
        self.texts, self.vectors = texts, vectors
        self.rows: dict[str, list[int]] = defaultdict(list)
        for row, text in enumerate(texts):
            for code in text.codes:
                self.rows[code].append(row)
        self._flat = faiss.IndexFlatIP(vectors.shape[1])
        self._flat.add(vectors)

    @classmethod
    def read(cls, folder: Path) -> "LabelIndex":
        # Python reads the bytes, since FAISS cannot open every Unicode path on Windows.
        stored = faiss.deserialize_index(np.fromfile(folder / _VECTORS_FILE, dtype=np.uint8))
        rows = json.loads(gzip.decompress((folder / _TEXTS_FILE).read_bytes()))
        texts = [LabelText(tuple(codes), text, is_example) for codes, text, is_example in rows]
        return cls(texts, stored.reconstruct_n(0, len(texts)))

    def write(self, folder: Path) -> None:
        """Save the vectors in half precision, which moves a cosine by under 0.0001."""
        size = self.vectors.shape[1]
        stored = faiss.IndexScalarQuantizer(size, faiss.ScalarQuantizer.QT_fp16, faiss.METRIC_INNER_PRODUCT)
        stored.add(self.vectors)
        faiss.serialize_index(stored).tofile(folder / _VECTORS_FILE)
        (folder / _TEXTS_FILE).write_bytes(gzip.compress(json.dumps(self.texts).encode(), mtime=0))

    @cached_property
    def descriptions(self) -> "LabelIndex":
        """This index without its example passages."""
        rows = [row for row, text in enumerate(self.texts) if not text.is_example]
        return LabelIndex([self.texts[row] for row in rows], self.vectors[rows])

    def cosines(self, embedded: Sequence[Vectors], codes: Sequence[str]) -> Scores:
        """(texts, codes): the highest cosine between a text's windows and a code's texts, clamped at zero."""
        best = np.zeros((len(embedded), len(codes)), np.float32)
        for start in range(0, len(embedded), _BATCH):
            by_label = np.ascontiguousarray(self.text_cosines(embedded[start : start + _BATCH]).T)
            for column, code in enumerate(codes):
                best[start : start + _BATCH, column] = by_label[self.rows[code]].max(axis=0, initial=0)
        return best

    def text_cosines(self, embedded: Sequence[Vectors]) -> Scores:
        """(texts, label texts): the highest cosine over a text's windows, clamped at zero."""
        windows = np.concatenate(embedded)
        # A search of radius zero returns every positive cosine, without the cost of ranking them.
        limits, found, rows = self._flat.range_search(windows, 0)
        cosines = np.zeros((len(windows), len(self.texts)), np.float32)
        cosines[np.repeat(np.arange(len(windows)), np.diff(limits.astype(np.intp))), rows] = found
        ends = np.cumsum([len(text) for text in embedded])
        return np.stack([text.max(axis=0) for text in np.split(cosines, ends[:-1])])
