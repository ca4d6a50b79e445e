"""A linear model on TF-IDF. It errs elsewhere than the network does, above all on rare codes, so the two add up."""

import re
import zlib
from collections.abc import Sequence
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from gridx.labelling.arrays import Positions, Scores

TERMS_FILE = "terms.npz"
# As much of a text as its labellers saw.
_CHARACTERS = 1300
# Cutting words short is a stemmer that suits any language.
_STEM = 7
# Shares of a text's terms that the model knows: most German is below the first, and most English above the second.
_STRANGE, _FAMILIAR = 0.72, 0.85
_QUANTITY = re.compile(r"\d[\d.,]*\d")
_WORD = re.compile(r"[^\W\d]+|\d|[%|]")


def term_hashes(text: str) -> list[int]:
    """Of its stems, and of each pair of neighbours."""
    stems = [
        word[:_STEM].encode(errors="replace") for word in _WORD.findall(_QUANTITY.sub("9", text[:_CHARACTERS].lower()))
    ]
    singles = list(map(zlib.crc32, stems))
    return singles + [
        zlib.crc32(b" " + stem, before) for (before, _), (_, stem) in pairwise(zip(singles, stems, strict=True))
    ]


def _located(texts: Sequence[str], hashes: NDArray[np.uint32]) -> tuple[Positions, Positions]:
    """For every term of the texts, its text and its place among the `hashes`, or -1."""
    of_texts = list(map(term_hashes, texts))
    found = np.fromiter(chain.from_iterable(of_texts), np.uint32)
    terms = np.searchsorted(hashes, found).clip(max=len(hashes) - 1)
    return np.repeat(np.arange(len(texts)), list(map(len, of_texts))), np.where(hashes[terms] == found, terms, -1)


def tf_idf(texts: Sequence[str], hashes: NDArray[np.uint32], idf: Scores) -> tuple[Positions, Positions, Scores]:
    """The text, the term and the weight of each known term that a text holds."""
    rows, terms = _located(texts, hashes)
    cells, counts = np.unique((rows * len(hashes) + terms)[terms >= 0], return_counts=True)
    rows, terms = np.divmod(cells, len(hashes))
    weights = (1 + np.log(counts)) * idf[terms]
    return rows, terms, weights / np.sqrt(np.bincount(rows, weights**2))[rows]


class TermModel(NamedTuple):
    """It has the network's outputs. A term's weights are those from `starts[term]` to `starts[term + 1]`."""

    hashes: NDArray[np.uint32]
    """In order."""
    idf: Scores
    starts: NDArray[np.int32]
    outputs: NDArray[np.uint16]
    weights: Scores
    intercepts: Scores

    @classmethod
    def read(cls, path: Path) -> Self:
        with np.load(path, allow_pickle=False) as stored:
            return cls(**stored)

    def strangeness(self, texts: Sequence[str]) -> Scores:
        """From 0 to 1 for each text. Where few terms are known, the margins are low whatever the text says."""
        rows, terms = _located(texts, self.hashes)
        known = np.bincount(rows, terms >= 0, len(texts)) / np.bincount(rows, minlength=len(texts)).clip(min=1)
        return np.interp(known, (_STRANGE, _FAMILIAR), (1, 0)).astype(np.float32)

    def margins(self, texts: Sequence[str]) -> Scores:
        """(texts, outputs): about 1 where an output holds, and about -1 where not."""
        rows, terms, values = tf_idf(texts, self.hashes, self.idf)
        counts, width = self.starts[terms + 1] - self.starts[terms], len(self.intercepts)
        entries = np.arange(counts.sum()) + np.repeat(self.starts[terms] - (counts.cumsum() - counts), counts)
        cells = np.repeat(rows * width, counts) + self.outputs[entries]
        sums = np.bincount(cells, np.repeat(values, counts) * self.weights[entries], len(texts) * width)
        return (sums.reshape(-1, width) + self.intercepts).astype(np.float32)
