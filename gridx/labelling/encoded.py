"""What the models make of some paragraphs. Labels follow from it by arithmetic alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from gridx.labelling.readings import read
from gridx.models.embedding import Encoder, Vectors, embed
from gridx.models.network import Network
from gridx.progress import Progress, silent


@dataclass(frozen=True)
class Encoded:
    texts: Sequence[str]
    """With their headings."""
    embedded: Sequence[Vectors]
    readings: Sequence[bytes | None]
    """The network's, packed; None where it has not read the text."""

    def __getitem__(self, batch: slice) -> "Encoded":
        return Encoded(self.texts[batch], self.embedded[batch], self.readings[batch])

    def read_by(self, network: Network, progress: Progress = silent) -> "Encoded":
        """With the readings that it lacks."""
        if None not in self.readings:
            return self
        unread = [text for text, reading in zip(self.texts, self.readings, strict=True) if reading is None]
        fresh = (reading.packed() for reading in read(unread, network, progress)[1])
        return Encoded(self.texts, self.embedded, [reading or next(fresh) for reading in self.readings])


def encode(texts: Sequence[str], encoder: Encoder, progress: Progress = silent) -> Encoded:
    """A network gives its readings in the same pass."""
    if isinstance(encoder, Network):
        embedded, readings = read(texts, encoder, progress)
        return Encoded(texts, embedded, [reading.packed() for reading in readings])
    return Encoded(texts, embed(encoder, texts, progress), [None] * len(texts))
