"""Scores for a whole PDF or text file, from those of its paragraphs."""

import logging
import math
from pathlib import Path

import numpy as np

from gridx.classifiers.families import Scores
from gridx.classifiers.trained import Trained
from gridx.errors import GridxError
from gridx.models.embedding import with_heading
from gridx.progress import Progress

# A report is about a goal long before most of its paragraphs are.
_TELLING_SHARE = 0.1


def document_scores(trained: Trained, path: Path, progress: Progress) -> tuple[int, Scores]:
    """The number of paragraphs, and each goal's mean over those that score highest for it."""
    paragraphs = _paragraphs(path, trained.card.parameters.get("language"))
    if not paragraphs:
        raise GridxError(f"{path} has no paragraphs to classify. If it is a scan, give a copy with a text layer.")
    ranked = np.sort(trained.scores(paragraphs, progress), axis=0)
    return len(paragraphs), ranked[-math.ceil(_TELLING_SHARE * len(paragraphs)) :].mean(axis=0)


def _paragraphs(path: Path, language: object) -> list[str]:
    if path.suffix.lower() != ".pdf":
        from gridx.spreadsheets.paragraphs import read_texts

        return read_texts(path)
    from gridx.reading.document import read_document

    document = read_document(path)
    if language and document.language not in (None, language):
        logging.getLogger(__name__).warning("%s is not in English. Give --model multilingual for it.", path.name)
    return [with_heading(paragraph.text, paragraph.heading) for paragraph in document.paragraphs]
