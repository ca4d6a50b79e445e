"""The codes that gridx labels with, and the indexes that stand for them."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from gridx.arguments import several
from gridx.evaluation.datasets import read_examples
from gridx.labelling.building import GoalExample, build_folder
from gridx.labelling.known_labels import read_known_labels
from gridx.labelling.manifest import Manifest
from gridx.labelling.scorer import Scorer
from gridx.models.embedding import Encoder
from gridx.progress import Progress, silent
from gridx.taxonomy.catalog import load_catalog
from gridx.taxonomy.lookup import Entry, look_up
from gridx.taxonomy.own_texts import catalog_with_texts

if TYPE_CHECKING:
    from gridx.indexing.teaching import Agreement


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
            train: Files of texts with their goals, such as OSDG's, to stand beside the examples of each goal.
            calibrate: A table of `text` and its right `gri` codes. The confidence is adjusted to it.
            language: The ISO 639-1 code of the encoder's only language. "en" chooses the English network.
        """
        catalog = catalog_with_texts(Path(texts)) if texts else load_catalog()
        examples = [example for path in several(train) for example in read_examples(Path(path))]
        training = [GoalExample(example.text, sorted(example.goals)) for example in examples]
        known = read_known_labels(Path(calibrate), catalog) if calibrate else None
        return build_folder(Path(out), catalog, bool(texts), encoder, language, training, known, device, progress)

    @staticmethod
    def learn(store: str | Path, out: str | Path, *, progress: Progress = silent) -> list["Agreement"]:
        """Write to the folder `out` a store's label indexes, taught by the reviews in that store.

        Returns how many held-back reviews the labeller agreed with before and after.
        """
        from gridx.indexing.teaching import learn_from_reviews

        return learn_from_reviews(Path(store), Path(out), progress)
