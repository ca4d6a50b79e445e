"""How right the labeller is on texts whose goals or GRI standards are known. No LLM is asked."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from gridx.errors import GridxError
from gridx.evaluation.datasets import GOALS, is_true, read_examples
from gridx.evaluation.measures import Measure, calibration_error, mean_share, share
from gridx.labelling.label_space import standard_of
from gridx.labelling.text_labeller import TextLabeller
from gridx.progress import Progress, silent
from gridx.records import Labels
from gridx.spreadsheets.paragraphs import read_texts
from gridx.spreadsheets.reader import Row, read_table

_GOALS_FROM: dict[str, Callable[[Labels], set[int]]] = {
    "goals": lambda labels: set(labels.goals),
    "annotations alone": lambda labels: {label.sdg for label in labels.annotations if label.sdg},
}


class _Question(NamedTuple):
    text: str
    goal: int
    answer: bool


def evaluate_goals(data: Path, *, progress: Progress = silent, **options: Any) -> list[Measure]:
    """Accuracy on a table of text, sdg and a true or false label; precision and recall on texts with their goals."""
    questions = _read_questions(data)
    if not questions:
        return _precision_and_recall(data, progress, options)
    labels = TextLabeller(**options).labels([question.text for question in questions], progress=progress)
    measures = []
    for source, goals_of in _GOALS_FROM.items():
        by_goal = defaultdict(list)
        for question, labelled in zip(questions, labels, strict=True):
            by_goal[question.goal].append((question.goal in goals_of(labelled)) == question.answer)
        measures.append(mean_share(f"yes/no accuracy, mean over goals, from {source}", list(by_goal.values())))
    return measures


def evaluate_standards(data: Path, *, progress: Progress = silent, **options: Any) -> list[Measure]:
    """Top-1 accuracy of the topic standard, on JSON files of sections with a title, a text and gri codes."""
    texts, wanted = zip(*_read_sections(data), strict=True)
    labels = TextLabeller(**options).labels(texts, progress=progress)
    right, outcomes = [], []
    for standards, labelled in zip(wanted, labels, strict=True):
        ranked = _topic_standards([*(label.gri for label in labelled.annotations), *labelled.disclosures])
        right.append(bool(ranked) and ranked[0] in standards)
        for label in labelled.annotations:
            if label.confidence is not None and _topic_standards([label.gri]):
                outcomes.append((label.confidence, label.gri_standard in standards))
    measures = [
        share("best topic standard is a labelled one", right),
        share("sections with an annotation", [bool(labelled.annotations) for labelled in labels]),
    ]
    if outcomes:
        measures.append(calibration_error("calibration error of topic annotations, in points", outcomes))
    return measures


def evaluate_off_topic(data: Path, *, progress: Progress = silent, **options: Any) -> list[Measure]:
    """How many texts that deserve no label get none."""
    texts = [text for text in read_texts(data) if text.strip()]
    if not texts:
        raise GridxError(f"{data} has no texts. Give one paragraph a line.")
    labels = TextLabeller(**options).labels(texts, progress=progress)
    return [share("left with no goal and no annotation", [not (row.goals or row.annotations) for row in labels])]


def _precision_and_recall(data: Path, progress: Progress, options: dict[str, Any]) -> list[Measure]:
    examples = read_examples(data)
    labels = TextLabeller(**options).labels([example.text for example in examples], progress=progress)
    measures = []
    for source, goals_of in _GOALS_FROM.items():
        pairs = [(example.goals, goals_of(labelled)) for example, labelled in zip(examples, labels, strict=True)]
        measures.append(share(f"recall, from {source}", [goal in found for known, found in pairs for goal in known]))
        if precise := [goal in known for known, found in pairs for goal in found]:
            measures.append(share(f"precision, from {source}", precise))
    return measures


def _read_questions(path: Path) -> list[_Question]:
    """The rows of a table with a label beside its sdg column; none for a file of another kind."""
    try:
        rows = read_table(path, {"text": (), "goal": ["sdg"], "label": ()})
    except GridxError:
        return []
    return [_question(row) for row in rows]


def _question(row: Row) -> _Question:
    if not row["goal"].isdecimal() or int(row["goal"]) not in GOALS:
        raise row.error(f"sdg is {row['goal']!r}. A goal is a number from 1 to 17.")
    return _Question(row["text"], int(row["goal"]), is_true(row, "label"))


def _read_sections(data: Path) -> list[tuple[str, list[str]]]:
    """The text and topic standards of each section that has any."""
    sections = []
    for path in sorted(data.glob("*.json")) if data.is_dir() else [data]:
        try:
            for section in json.loads(path.read_bytes()):
                if standards := _topic_standards(code.removeprefix("gri_") for code in section.get("gri") or []):
                    sections.append((f"{section['title']}. {section['text']}", standards))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise GridxError(f"{path} is not a JSON list of sections, each with title, text and gri.") from error
    if not sections:
        raise GridxError(f"{data} has no section labelled with a topic standard, such as gri_305-1.")
    return sections


def _topic_standards(codes: Iterable[str]) -> list[str]:
    return [standard for standard in map(standard_of, codes) if standard.isdecimal() and int(standard) > 200]
