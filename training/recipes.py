"""What each network is made from, and how it is tuned."""

from dataclasses import dataclass

from gridx.records import EncoderIdentity
from training.fine_tuning import Schedule

MINILM = EncoderIdentity(
    name="sentence-transformers/all-MiniLM-L6-v2", revision="1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
)
MULTILINGUAL = EncoderIdentity(
    name="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
)
MPNET = EncoderIdentity(
    name="sentence-transformers/all-mpnet-base-v2", revision="e8c3b32edf5434bc2275fc9bab85f82640a19130"
)
MODERNBERT = EncoderIdentity(name="answerdotai/ModernBERT-large", revision="45bb4654a4d5aaff24dd11d4781fa46d39bf8c13")

TEACHERS = [(MODERNBERT, Schedule(4, 6e-5)), (MPNET, Schedule(6, 1.5e-4, seed=2))]


@dataclass(frozen=True)
class Recipe:
    base: EncoderIdentity
    language: str | None
    """The one language that it reads, if it reads only one."""
    schedule: Schedule
    levels: int = 127
    """Steps on each side of zero that weights are rounded to. Fewer make the wheel smaller."""
    embeds: bool = False
    """Whether it gives the vectors for search, and reads the word embeddings that ship in place of its base's."""


RECIPES = {
    "english": Recipe(MINILM, "en", Schedule(10, 4e-4, 16_384, temperature=2, vector_weight=6), embeds=True),
    "multilingual": Recipe(MULTILINGUAL, None, Schedule(2, 2.5e-4, 16_384, frozen_layers=4, temperature=2), levels=63),
}
