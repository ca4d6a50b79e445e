"""The codes that gridx labels with, and the indexes that stand for them."""

from collections.abc import Iterable
from pathlib import Path

from gridx.api.arguments import several
from gridx.evaluation.datasets import read_examples
from gridx.labelling.building import GoalExample, build_indexes, calibrate_indexes, replacing_indexes
from gridx.labelling.checked import read_checked
from gridx.labelling.manifest import Manifest, indexes_folder, read_manifest
from gridx.labelling.scorer import Scorer
from gridx.models.embedding import Encoder
from gridx.models.encoder import load_encoder
from gridx.progress import Progress, silent
from gridx.taxonomy.catalog import load_catalog
from gridx.taxonomy.lookup import Entry, look_up
from gridx.taxonomy.own_texts import catalog_with_texts


class Taxonomy:
    """The GRI disclosures and SDGs behind a set of label indexes: "english", "multilingual" or a folder."""

    def __init__(self, indexes: str | Path | None = None) -> None:
        self._catalog = Scorer.load(indexes).catalog

    def show(self, code: str | None = None) -> list[Entry]:
        """What a code means: a disclosure in each edition, a standard's disclosures, a target, or a goal and its
        targets. With no code, every entry."""
        return look_up(self._catalog, code)

    @staticmethod
    def build(
        out: str | Path,
        *,
        encoder: str | Encoder | None = None,
        texts: str | Path | None = None,
        train: str | Path | Iterable[str | Path] | None = None,
        calibrate: str | Path | None = None,
        language: str | None = None,
        device: str = "auto",
        progress: Progress = silent,
    ) -> Manifest:
        """Write label indexes to the folder `out`, which `indexes=` then accepts wherever it appears.

        Args:
            encoder: A sentence-transformers name or folder, or an object with `identity`, `windows` and `encode`.
                The English preset's if left out.
            texts: A table of `code`, optional `edition` and `text`, which replace gridx's descriptions.
            train: Files of texts with their goals, such as OSDG's, for the goal heads.
            calibrate: A table of `text` and its right `gri` codes. Without it, annotations have no confidence.
            language: The ISO 639-1 code of the encoder's only language, so that other reports get a notice.
        """
        catalog = catalog_with_texts(Path(texts)) if texts else load_catalog()
        examples = [example for path in several(train) for example in read_examples(Path(path))]
        training = [GoalExample(example.text, sorted(example.goals)) for example in examples]
        checked = read_checked(Path(calibrate), catalog) if calibrate else None
        if encoder is None:
            preset = read_manifest(indexes_folder(None))
            encoder = load_encoder(preset.encoder.name, preset.encoder.revision, device=device)
            language = language or preset.language
        elif isinstance(encoder, str):
            encoder = load_encoder(encoder, device=device)
        with replacing_indexes(Path(out)) as draft:
            if texts:
                catalog.save(draft)
            manifest = build_indexes(draft, catalog, encoder, language, training, progress)
            return manifest if checked is None else calibrate_indexes(draft, encoder, checked, progress)
