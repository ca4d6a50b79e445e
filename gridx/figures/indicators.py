"""What an indicator is: the shipped ones, and a user's own."""

import tomllib
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated

from pydantic import ConfigDict, Field, ValidationError

from gridx.errors import UsageError
from gridx.figures.quantities import Measure, measures_in
from gridx.figures.tokens import tokenise
from gridx.figures.vocabulary import FOLDER, Vocabulary, shipped_vocabulary
from gridx.records import Record

FILE_NAME = "indicators.toml"

Phrase = Annotated[str, Field(pattern=r"\w")]


class StandIn(Record):
    name: str
    unless: list[str]


class Indicator(Record):
    """Lists hold terms of terms.toml, or phrases as reports print them. docs/figures.md explains each field."""

    model_config = ConfigDict(extra="forbid")

    name: str
    title: str
    gri: str | None = Field(default=None, pattern=r"^\d+-\d+(:\d{4})?$")
    unit: str
    names: list[Phrase] = Field(min_length=1)
    allows: list[Phrase] = []
    tolerates: list[Phrase] = []
    excludes: list[Phrase] = []
    prefers: list[Phrase] = []
    stand_in: StandIn | None = None
    share_of: str | None = None
    adds_up: bool = True
    is_rare: bool = False
    least: float = 0
    most: float = float("inf")

    @cached_property
    def namings(self) -> list[list[str]]:
        """For each name, the terms that must all be there."""
        return [[term.strip() for term in name.split(" + ")] for name in self.names]

    @cached_property
    def heads(self) -> frozenset[str]:
        """The first term of each name, which the others only confirm."""
        return frozenset(terms[0] for terms in self.namings)

    @cached_property
    def accepted(self) -> frozenset[str]:
        return frozenset([*(term for terms in self.namings for term in terms), *self.allows, *self.prefers])

    @cached_property
    def measure(self) -> Measure:
        """Of `unit`. One that names no known unit is a count."""
        return next(iter(measures_in(tokenise(self.unit, shipped_vocabulary()), self.unit)), Measure())


class Indicators(dict[str, Indicator]):
    """Indicators by name, with the vocabulary that knows all their words."""

    @cached_property
    def subjects(self) -> frozenset[str]:
        """The terms that some figure's words must have."""
        stand_ins = (term for it in self.values() if it.stand_in for term in (it.stand_in.name, *it.stand_in.unless))
        return frozenset(stand_ins).union(*(it.heads for it in self.values()))

    @cached_property
    def vocabulary(self) -> Vocabulary:
        shipped = shipped_vocabulary()
        used = {term for it in self.values() for term in (*it.accepted, *it.tolerates, *it.excludes)}
        return shipped.with_subjects(new) if (new := sorted(used - set(shipped.phrases))) else shipped


def load_indicators(folder: str | Path | None = None) -> Indicators:
    """The shipped indicators, and those of a folder's indicators.toml, which replace any of the same name."""
    if folder is None or not (path := Path(folder) / FILE_NAME).is_file():
        return _shipped()
    return Indicators({**_shipped(), **_read(path)})


@cache
def _shipped() -> Indicators:
    return Indicators(_read(FOLDER / FILE_NAME))


def _read(path: Path) -> dict[str, Indicator]:
    advice = "docs/figures.md shows how an indicator is written."
    try:
        tables = tomllib.loads(path.read_text("utf-8-sig"))
    except ValueError as error:
        raise UsageError(f"{path} is no TOML in UTF-8: {error}. {advice}") from error
    indicators = {}
    for name, fields in tables.items():
        if not isinstance(fields, dict):
            raise UsageError(f"In {path}, {name} stands under no [indicator]. {advice}")
        try:
            indicators[name] = Indicator.model_validate({"title": name, **fields, "name": name})
        except ValidationError as error:
            first = error.errors()[0]
            raise UsageError(f"In {path}, [{name}] {first['loc'][0]}: {first['msg']}. {advice}") from error
    return indicators
