"""Measuring gridx on labelled data."""

from importlib import import_module
from pathlib import Path
from typing import Any

from gridx.arguments import require_among

_TASKS = {
    "goals": "evaluation.labels:evaluate_goals",
    "standards": "evaluation.labels:evaluate_standards",
    "disclosures": "evaluation.disclosures:evaluate_disclosures",
    "off-topic": "evaluation.labels:evaluate_off_topic",
    "locate": "evaluation.locating:evaluate_locating",
    "judge": "evaluation.judge:evaluate_judge",
    "sdg": "classifiers.evaluation:evaluate_sdg",
    "claims": "claims.evaluation:evaluate_claims",
}


def evaluate(task: str, data: Any = None, **options: Any) -> list[Any]:
    """The rows that `gridx eval TASK DATA` prints; `options` are that command's, as keywords.

    `task` is "goals", "standards", "disclosures", "off-topic", "locate", "judge", "sdg" or "claims".
    """
    require_among(_TASKS, "task to evaluate", task)
    module, function = _TASKS[task].split(":")
    run = getattr(import_module(f"gridx.{module}"), function)
    return run(Path(data) if isinstance(data, str) else data, **options)
