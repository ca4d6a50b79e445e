"""Readers for texts labelled with SDGs: OSDG-CD, the SDGi Corpus, IISD News and a user's own tables."""

import re
from dataclasses import dataclass
from pathlib import Path

from gridx.errors import GridxError
from gridx.models.embedding import with_heading
from gridx.spreadsheets.reader import TEXT_COLUMN, Row, read_table

GOALS = range(1, 18)

_GOALS = {"goals": ["sdg", "sdgs", "goal", "labels", "ods"]}
_VOTES = {"labels_positive": (), "labels_negative": ()}
_FLAGS = {f"SDG{goal}": [f"goal {goal}"] for goal in GOALS}
_DETAILS = {"label": (), "verdict": (), "language": (), "size": ()}

_CHARACTERS_A_TOKEN = 5
_TRUE = {"1", "true", "yes", "y", "x"}
_FALSE = {"0", "false", "no", "n"}
_GOAL_PREFIX = re.compile(r"\b(?:sdg|goal|ods|odd)[\s_-]*(?=\d)", re.IGNORECASE)
_SEPARATORS = re.compile(r"""[\s,;|\[\]"']+""")
_GOAL_OR_TARGET = re.compile(r"(\d{1,2})(?:\.\w{1,2})?", re.ASCII)


@dataclass(frozen=True)
class Example:
    """A text and the goals that it addresses, possibly none."""

    text: str
    goals: frozenset[int]
    agreement: float | None = None
    """OSDG's measure, for a text that volunteers voted on."""
    language: str | None = None
    size: str | None = None
    """SDGi's size bucket, where the file gives it."""
    heading: str = ""

    @property
    def full_text(self) -> str:
        """What a model reads."""
        return with_heading(self.text, self.heading)

    @property
    def size_bucket(self) -> str:
        """s under 512 tokens, l over 2,048, and m between."""
        tokens = len(self.text) / _CHARACTERS_A_TOKEN
        return self.size or ("s" if tokens < 512 else "l" if tokens > 2048 else "m")


@dataclass(frozen=True)
class Vote:
    """How OSDG's volunteers answered "is this text about this goal?"."""

    text: str
    goal: int
    yes: int
    no: int

    @property
    def accepted(self) -> bool:
        return self.yes > self.no

    @property
    def agreement(self) -> float:
        """1.0 for a unanimous vote, be it for the label or against it."""
        return abs(self.yes - self.no) / max(self.yes + self.no, 1)


def read_votes(path: Path) -> list[Vote]:
    """Every row of an OSDG-CD file, the rejected ones too."""
    return [_vote(row) for row in read_table(path, {**TEXT_COLUMN, **_GOALS, **_VOTES})]


def read_examples(path: Path) -> list[Example]:
    """The labelled texts of a file, whose kind its columns tell. A row whose label was rejected is left out."""
    examples = _read_parquet(path) if path.suffix.lower() == ".parquet" else _read_rows(path)
    if not any(example.goals for example in examples):
        raise GridxError(
            f"{path}: no text has a goal. Give the goals in a column named sdg, goals or labels, "
            "or as 0 and 1 in columns named SDG1 to SDG17."
        )
    return examples


def _read_rows(path: Path) -> list[Example]:
    rows = read_table(path, TEXT_COLUMN, optional={**_GOALS, **_VOTES, **_FLAGS, **_DETAILS})
    if any(row[column] for row in rows for column in _VOTES):
        votes = map(_vote, rows)
        return [Example(vote.text, frozenset([vote.goal]), vote.agreement) for vote in votes if vote.accepted]
    if any(row["goals"] for row in rows):
        # Beside a column of goals, `label` says whether they hold, as in the SDG Classification Benchmark.
        held = [row for row in rows if row["label"].lower() not in _FALSE and row["verdict"] != "rejected"]
        return [_example(row, _goals(row, "goals")) for row in held]
    if any(row[flag] for row in rows for flag in _FLAGS):
        return [_example(row, _flagged(row)) for row in rows]
    return [_example(row, _goals(row, "label")) for row in rows]


def _read_parquet(path: Path) -> list[Example]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(path) as file:
            names = file.schema_arrow.names
            # The published files also hold 1,536 numbers a row, which nothing here uses.
            records = file.read([name for name in ("text", "labels", "metadata") if name in names]).to_pylist()
    except pa.ArrowException as error:
        raise GridxError(f"{path}: not a readable Parquet file ({error}). Download or save it again.") from error
    for name in ("text", "labels"):
        if name not in names:
            raise GridxError(f"{path}: there is no column named {name}. An SDGi file has text and labels.")
    merged = (it["metadata"] | it if isinstance(it.get("metadata"), dict) else it for it in records)
    rows = (Row(str(path), number, cells) for number, cells in enumerate(merged, 1))
    return [_example(row, _goals(row, "labels")) for row in rows]


def _example(row: Row, goals: frozenset[int]) -> Example:
    return Example(row.filled("text"), goals, language=row["language"] or None, size=row["size"].lower() or None)


def _vote(row: Row) -> Vote:
    goals = _goals(row, "goals")
    if len(goals) != 1:
        raise row.error("a row with votes needs exactly one goal in the column sdg.")
    yes, no = (row[column] for column in _VOTES)
    if not (yes.isdecimal() and no.isdecimal()):
        raise row.error("labels_positive and labels_negative must both be whole numbers of votes.")
    return Vote(row.filled("text"), min(goals), int(yes), int(no))


def _goals(row: Row, field: str) -> frozenset[int]:
    """The goals in "13", "SDG 7; SDG 13" or "[7, 13]". A target stands for its goal."""
    goals = set()
    for label in filter(None, _SEPARATORS.split(_GOAL_PREFIX.sub("", row.code(field)))):
        match = _GOAL_OR_TARGET.fullmatch(label)
        if not match or int(match[1]) not in GOALS:
            raise row.error(f"unknown label {label!r}. A goal is a number from 1 to 17.")
        goals.add(int(match[1]))
    return frozenset(goals)


def _flagged(row: Row) -> frozenset[int]:
    return frozenset(goal for goal, flag in zip(GOALS, _FLAGS, strict=True) if row[flag] and is_true(row, flag))


def is_true(row: Row, field: str) -> bool:
    if row[field].lower() not in _TRUE | _FALSE:
        raise row.error(f"{field} is {row[field]!r}. Use 1 or 0, or True or False.")
    return row[field].lower() in _TRUE
