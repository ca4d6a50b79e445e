"""Statements with their aspects and actions, in the format of the A3CG data set."""

import re
from pathlib import Path
from typing import Literal, get_args

from pydantic import Field, TypeAdapter, ValidationError

from gridx.errors import GridxError
from gridx.records import Action, Record

ACTIONS: tuple[Action, ...] = get_args(Action)
NO_ASPECT = "no aspect"
NO_ACTION = "no action"


class Statement(Record):
    text: str
    aspects: dict[str, list[Action | Literal["no action"]]]
    aspect_categories: dict[str, list[str]] = Field(default_factory=dict)

    @property
    def pairs(self) -> set[tuple[str, str]]:
        """Each (lower-cased aspect, action); none when the statement makes no claim."""
        return {
            (aspect.lower().strip(), action)
            for aspect, actions in self.aspects.items()
            for action in actions
            if action != NO_ACTION
        }


def read_statements(path: Path) -> list[Statement]:
    try:
        statements = TypeAdapter(list[Statement]).validate_json(path.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeError) as error:
        raise GridxError(f"Cannot read {path}: {error}. Give an A3CG file, which is JSON in UTF-8.") from error
    except ValidationError as error:
        raise GridxError(
            f"{path} is not in A3CG's format: {_first_fault(error)}. It should be a JSON list like "
            '[{"text": "We cut water use.", "aspects": {"water use": ["implemented"]}}].'
        ) from error
    if not statements:
        raise GridxError(f"{path} holds no statements. Give an A3CG file with at least one.")
    return statements


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    if not fault["loc"]:
        return fault["msg"]
    index, *fields = fault["loc"]
    return ": ".join([f"statement {int(index) + 1}", *map(str, fields[:2]), fault["msg"]])


def mentions(aspect: str, text: str) -> list[tuple[int, int]]:
    """Where the aspect stands in the text as whole words, whatever its case and spacing ("e -waste")."""
    parts = re.findall(r"\w+|\S", aspect)
    if not parts:
        return []
    pattern = r"\s*".join(map(re.escape, parts))
    return [match.span() for match in re.finditer(rf"(?<!\w){pattern}(?!\w)", text, re.IGNORECASE)]
