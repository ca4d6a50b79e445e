"""The labelled texts that the networks learn from. docs/training.md says what each source is."""

import csv
import json
import lzma
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from gridx.evaluation.datasets import read_examples, read_votes
from gridx.fingerprints import fingerprint
from gridx.labelling.outputs import Outputs
from gridx.locations import INDEXES
from gridx.taxonomy.catalog import Catalog
from gridx.taxonomy.editions import UNIVERSAL_2016

OWN = Path(__file__).parent / "data"
HELD_OUT = frozenset((OWN / "held_out_reports.txt").read_text(encoding="utf-8").split())
"""No network learns from these reports. They calibrate the confidence, and measure."""
_MANAGEMENT = ("3-3", "103-1", "103-2", "103-3")
# A text's main goal is listed first, and should score highest.
_LESSER_GOAL = 0.7
_LISTS = ("discloses", "about", "topics", "goals", "discloses_2016", "starts")
SEEN_CHARACTERS = 1100
"""As much of a paragraph as its labellers saw."""

Truth = dict[tuple[str, str], float | None]


@dataclass(frozen=True)
class Labelled:
    text: str
    truth: Truth
    """By output. Any other output of a `known` kind is 0, and None is unknown."""
    known: tuple[str, ...] = ("discloses", "discusses", "topics", "goals")
    heading: str = ""
    language: str = "en"
    origin: Literal["given", "written", "written after a report", "excerpt"] = "given"
    leading_goal: int | None = None
    """Known only for prose about the world."""
    evidence: dict[str, dict[int, bool]] = field(default_factory=dict)
    """By disclosure, where each sentence or row that gives it starts, and whether that one is enough."""


def outputs_of(catalog: Catalog) -> Outputs:
    """The disclosures in today's editions, and the general ones of 2016, which do not follow from their successors."""
    current = [it for it in catalog.in_force(catalog.editions()) if it.id != "306-3:2016"]
    retired = [it for it in catalog.in_force(UNIVERSAL_2016) if it.standard in UNIVERSAL_2016]
    return Outputs(
        discloses=[it.id for it in (*current, *retired) if it.code not in _MANAGEMENT],
        discusses=[it.id for it in (*current, *retired) if it.code not in _MANAGEMENT and it.standard != "102"],
        topics=sorted({it.standard for it in (*current, *retired) if it.is_topic}),
        goals=[code for code, sdg in catalog.sdgs.items() if not sdg.is_target],
    )


def report_rows(data: Path) -> list[dict[str, Any]]:
    """Every paragraph of the data set in reading order. Those that have labels have `discloses`."""
    folder = data / "passages"
    with (folder / "train.jsonl").open("rb") as labelled, lzma.open(folder / "unlabelled.jsonl.xz") as unlabelled:
        rows = {row["id"]: row for file in (labelled, unlabelled) for row in map(json.loads, file)}
    for labels in (*own_table(OWN / "more_labels.csv"), *own_table(OWN / "edition_2016.csv")):
        rows[int(labels.pop("id"))].update(labels)
    for marked in own_table(OWN / "evidence.csv"):
        starts = {int(start.rstrip("?")): "?" not in start for start in marked["starts"]}
        rows[int(marked["id"])].setdefault("evidence", {})[marked["code"]] = starts
    return [rows[id_] for id_ in sorted(rows)]


def labelled_row(row: dict[str, Any], outputs: Outputs) -> Labelled:
    ids = {id_.partition(":")[0]: id_ for id_ in outputs.discloses}
    discloses, about = {*row["discloses"], *row.get("discloses_2016", [])}, set(row["about"])
    for codes in (discloses, about):
        if codes & {"307-1", "419-1"}:
            codes.add("2-27")
    truth: Truth = {("discloses", ids[code]): 1 for code in discloses if code in ids}
    truth |= {("discusses", ids[code]): 1 for code in discloses | about if code in ids}
    truth |= {(kind, str(code)): 1 for kind in ("topics", "goals") for code in row[kind]}
    known = {key: value for key, value in truth.items() if key in outputs.columns}
    evidence = {ids[code]: starts for code, starts in row.get("evidence", {}).items() if code in ids}
    return Labelled(row["text"], known, heading=row["heading"], language=row["language"], evidence=evidence)


def training_texts(data: Path, catalog: Catalog, outputs: Outputs) -> list[Labelled]:
    rows = [row for row in report_rows(data) if "discloses" in row and row["report"] not in HELD_OUT]
    return [
        *(labelled_row(row, outputs) for row in rows),
        *_written_paragraphs(catalog, outputs),
        *_policy_texts(data / "osdg", catalog),
    ]


def _written_paragraphs(catalog: Catalog, outputs: Outputs) -> Iterator[Labelled]:
    for row in (*own_table(OWN / "written_english.csv"), *own_table(OWN / "written_other_languages.csv")):
        yield replace(labelled_row(row, outputs), origin="written")
    for row in own_table(OWN / "written_after_reports.csv"):
        yield replace(labelled_row(row, outputs), origin="written after a report")
    # These have no codes of 2016, so they settle one only if it is the sole predecessor.
    for row in own_table(OWN / "written_paragraphs.csv"):
        text = replace(labelled_row(row, outputs), origin="written")
        for kind, id_ in list(text.truth):
            earlier = [old for old in catalog.predecessors(id_) if kind == "discloses" and old in outputs.discloses]
            text.truth.update({(kind, old): 1 if len(earlier) == 1 else None for old in earlier})
        yield text


def _policy_texts(osdg: Path, catalog: Catalog) -> Iterator[Labelled]:
    """Prose about the world. It has goals, and discloses nothing."""

    def labelled(text: str, goals: dict[str, float], accepted: int | None = None) -> Labelled:
        truth: Truth = {("goals", goal): value for goal, value in goals.items()}
        leading = accepted or next((int(goal) for goal, value in goals.items() if value == 1), None)
        return Labelled(text, truth, ("discloses", "goals"), leading_goal=leading)

    def ranked(goals: list[str]) -> dict[str, float]:
        return {goal: _LESSER_GOAL if at else 1 for at, goal in enumerate(goals)}

    for row in own_table(OWN / "written_goals.csv"):
        yield labelled(row["text"], ranked(row["goals"]))
    targets = [(code, texts[0]) for code, texts in catalog.texts.items() if code in catalog.sdgs]
    for code, text in targets + [
        (row["codes"].split()[0], row["text"]) for row in own_table(INDEXES / "examples/sdgs.csv")
    ]:
        yield labelled(text, {code.partition(".")[0]: 1})

    # Volunteers voted on one goal for each text. The model's labels supply the others.
    others = {row["fingerprint"]: row["goals"] for row in own_table(OWN / "osdg_goals.csv")}
    votes = {example.text: (min(example.goals), 1.0) for example in read_examples(osdg / "accepted_train.csv")}
    votes |= {vote.text: (vote.goal, vote.yes / (vote.yes + vote.no)) for vote in read_votes(osdg / "votes_train.tsv")}
    for text, (goal, share) in votes.items():
        goals = ranked(others.get(fingerprint(text), []))
        goals[str(goal)] = (share + goals.get(str(goal), 0 if others else share)) / 2
        yield labelled(text, goals, accepted=goal if share > 0.5 else None)


def own_table(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return [{name: cell.split() if name in _LISTS else cell for name, cell in row.items()} for row in rows]
