import numpy as np
import pytest

from gridx.labelling.index import LabelIndex
from gridx.labelling.manifest import indexes_folder
from gridx.labelling.scorer import Scorer
from gridx.models.encoder import load_encoder


class RememberingEncoder:
    """The real encoder, which takes the shipped texts' vectors from the shipped index to save a minute a build."""

    def __init__(self, identity):
        self._real = load_encoder(identity.name, identity.revision)
        self.identity, self.windows = identity, self._real.windows
        shipped = LabelIndex.read(indexes_folder("english"))
        self._known = {row.text: vector for row, vector in zip(shipped.texts, shipped.vectors, strict=True)}

    def encode(self, texts):
        if new := [text for text in texts if text not in self._known]:
            self._known.update(zip(new, self._real.encode(new), strict=True))
        return np.stack([self._known[text] for text in texts])


@pytest.fixture(scope="session")
def scorer():
    return Scorer.load()


@pytest.fixture(scope="session")
def encoder(scorer):
    return RememberingEncoder(scorer.encoder)
