"""What a classifier says of a text, and what a saved one says of itself."""

from typing import Literal

from gridx.records import EncoderIdentity, Record

Kind = Literal["embedding-svm", "embedding-mlp", "tfidf-svm", "tfidf-mlp", "graphsage", "fine-tuned", "zero-shot"]
Split = Literal["random", "adversarial"]
Parameters = dict[str, bool | int | float | str]


class Classification(Record):
    text: str
    goals: list[int]
    """The goals that reach the model's threshold, best first; possibly none."""
    scores: dict[int, float]
    """From 0 to 1 for each of the 17 goals. A goal that the model never saw has 0."""


class DocumentClassification(Record):
    document: str
    paragraphs: int
    goals: list[int]
    scores: dict[int, float]
    """Each goal's mean score over the tenth of the paragraphs that score highest for it."""


class Measure(Record):
    """A model's results on one set of texts."""

    data: str
    subset: str
    texts: int
    top1_accuracy: float
    macro_f1: float


class DataSource(Record):
    name: str
    texts: int
    fingerprint: str
    """A file's SHA-256, or a hash of the texts and goals taken from a store."""
    selection: Parameters = {}


class ModelCard(Record):
    """The contents of a model's model.json."""

    format: Literal[1] = 1
    kind: Kind | Literal["shipped"]
    goals: list[int]
    unseen_goals: list[int]
    threshold: float
    parameters: Parameters
    encoder: EncoderIdentity | None = None
    masked: bool = False
    seed: int = 0
    data: list[DataSource] = []
    texts: int = 0
    texts_per_goal: dict[int, int] = {}
    dropped_as_test: int = 0
    metrics: list[Measure] = []
    files: list[str] = []
