"""The FAISS index of label texts, and the highest cosine of a text to each code."""

import gzip
import json
import logging
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from gridx.labelling.arrays import Scores
from gridx.labelling.descriptions import LabelText
from gridx.models.embedding import Vectors

VECTORS_FILE, _TEXTS_FILE = "labels.faiss", "texts.json.gz"
_BATCH = 1024
# The most results that FAISS returns on a GPU.
_GPU_RESULTS = 2048


class LabelIndex:
    """One vector for each of `texts`."""

    def __init__(self, texts: Sequence[LabelText], vectors: Vectors, device: str = "cpu") -> None:
        # Not before it is needed: a process that trains with PyTorch must never load it.
        import faiss

        self.texts, self.vectors, self._device = texts, vectors, device
        self.rows: dict[str, list[int]] = defaultdict(list)
        for row, text in enumerate(texts):
            for code in text.codes:
                self.rows[code].append(row)
        self._flat = faiss.IndexFlatIP(vectors.shape[1])
        self._flat.add(vectors)
        self._on_gpu = _copy_to_gpu(self._flat) if device == "cuda" else None

    @classmethod
    def read(cls, folder: Path, device: str = "cpu") -> "LabelIndex":
        import faiss

        # Python reads the bytes, since FAISS cannot open every Unicode path on Windows.
        stored = faiss.deserialize_index(np.fromfile(folder / VECTORS_FILE, dtype=np.uint8))
        rows = json.loads(gzip.decompress((folder / _TEXTS_FILE).read_bytes()))
        texts = [LabelText(tuple(codes), text, is_example) for codes, text, is_example in rows]
        return cls(texts, stored.reconstruct_n(0, len(texts)), device)

    def write(self, folder: Path) -> None:
        """Save the vectors in half precision, which moves a cosine by under 0.0001."""
        import faiss

        size = self.vectors.shape[1]
        stored = faiss.IndexScalarQuantizer(size, faiss.ScalarQuantizer.QT_fp16, faiss.METRIC_INNER_PRODUCT)
        stored.add(self.vectors)
        faiss.serialize_index(stored).tofile(folder / VECTORS_FILE)
        (folder / _TEXTS_FILE).write_bytes(gzip.compress(json.dumps(self.texts).encode(), mtime=0))

    @cached_property
    def descriptions(self) -> "LabelIndex":
        """This index without its example paragraphs."""
        rows = [row for row, text in enumerate(self.texts) if not text.is_example]
        return LabelIndex([self.texts[row] for row in rows], self.vectors[rows], self._device)

    def search(self, embedded: Sequence[Vectors]) -> "Matches":
        windows = np.concatenate(embedded)
        cosines = np.zeros((len(windows), len(self.texts)), np.float32)
        if self._on_gpu is None:
            # A search of radius zero returns every positive cosine, without the cost of ranking them.
            limits, found, rows = self._flat.range_search(windows, 0)
            cosines[np.repeat(np.arange(len(windows)), np.diff(limits.astype(np.intp))), rows] = found
        else:
            found, rows = self._on_gpu.search(windows, len(self.texts))
            np.put_along_axis(cosines, rows, found.clip(min=0), axis=1)
        ends = np.cumsum([len(text) for text in embedded])
        return Matches(self.rows, np.stack([text.max(axis=0) for text in np.split(cosines, ends[:-1])], axis=1))


def _copy_to_gpu(index: Any) -> Any | None:
    import faiss

    if not faiss.get_num_gpus() or index.ntotal > _GPU_RESULTS:
        logging.getLogger(__name__).info(
            "FAISS stays on the CPU: it needs its GPU build, a GPU, and at most %d label texts.", _GPU_RESULTS
        )
        return None
    return faiss.index_cpu_to_all_gpus(index, ngpu=1)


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
