"""Rebuild the shipped label indexes, after any change to the tables or examples in indexes/.

    python scripts/build_indexes.py DATA

DATA holds reports/ and datasets/osdg/; docs/labelling.md says what they are.
"""

import argparse
import tempfile
from pathlib import Path

from checked_paragraphs import write_checked

import gridx
from gridx.cli.terminal import progress_bars
from gridx.locations import INDEXES
from gridx.models.encoder import load_encoder

PRESETS = {
    "english": ("all-mpnet-base-v2", "e8c3b32edf5434bc2275fc9bab85f82640a19130", "en"),
    "multilingual": ("paraphrase-multilingual-MiniLM-L12-v2", "e8f8c211226b894fcb81acc59f3b34ba3efd5f42", None),
}
OSDG_TRAINING_FILES = ("accepted_train.csv", "votes_train.tsv")


def build_presets(data: Path) -> None:
    with tempfile.TemporaryDirectory() as checked, progress_bars() as progress:
        write_checked(data / "reports", Path(checked))
        for preset, (name, revision, language) in PRESETS.items():
            gridx.Taxonomy.build(
                INDEXES / preset,
                encoder=load_encoder(f"sentence-transformers/{name}", revision),
                train=[data / "datasets" / "osdg" / file for file in OSDG_TRAINING_FILES],
                calibrate=Path(checked, "tuning.csv"),
                language=language,
                progress=progress,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    build_presets(parser.parse_args().data)
