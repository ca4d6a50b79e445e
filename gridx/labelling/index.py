"""The FAISS index of label texts, and the highest cosine of a text to each code."""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import faiss
import numpy as np

from gridx.labelling.arrays import Scores
from gridx.labelling.texts import LabelText
from gridx.models.embedding import Vectors

_VECTORS_FILE, _TEXTS_FILE = "labels.faiss", "texts.json.gz"
_BATCH = 1024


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

    def search(self, embedded: Sequence[Vectors]) -> "Matches":
        windows = np.concatenate(embedded)
        # A search of radius zero returns every positive cosine, without the cost of ranking them.
        limits, found, rows = self._flat.range_search(windows, 0)
        cosines = np.zeros((len(windows), len(self.texts)), np.float32)
        cosines[np.repeat(np.arange(len(windows)), np.diff(limits.astype(np.intp))), rows] = found
        ends = np.cumsum([len(text) for text in embedded])
        return Matches(self.rows, np.stack([text.max(axis=0) for text in np.split(cosines, ends[:-1])], axis=1))


class Matches(NamedTuple):
    """The cosines of some texts to every label text: the highest over a text's windows, clamped at zero."""

    rows: Mapping[str, list[int]]
    cosines: Scores
    """(label texts, texts)."""

    def best(self, codes: Iterable[str]) -> Scores:
        """(texts, codes): the highest cosine to each code's texts."""
        return np.stack([self.cosines[self.rows[code]].max(axis=0) for code in codes], axis=1)

    def mean_of_best(self, groups: Iterable[Iterable[str]], count: int) -> Scores:
        """(texts, groups): the mean of the `count` highest cosines to the texts of each group of codes."""
        rows = [list({row for code in codes for row in self.rows[code]}) for codes in groups]
        return np.stack([np.sort(self.cosines[group], axis=0)[-count:].mean(axis=0) for group in rows], axis=1)


def batches(count: int) -> list[slice]:
    """Slices of so many texts, each small enough to search at once."""
    return [slice(start, start + _BATCH) for start in range(0, count, _BATCH)]
