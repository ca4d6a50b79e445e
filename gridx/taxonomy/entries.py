"""What the catalog lists. These are plain dataclasses because importing pydantic would slow every command."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Disclosure:
    """One GRI disclosure in one edition of its standard."""

    code: str
    edition: str
    standard_title: str
    title: str
    description: str
    needs_figure: bool

    @property
    def id(self) -> str:
        """Such as "305-1:2016". The code alone is not unique."""
        return f"{self.code}:{self.edition}"

    @property
    def standard(self) -> str:
        return self.code.partition("-")[0]

    @property
    def is_topic(self) -> bool:
        """False for the universal standards, which describe the organization and its reporting."""
        return self.standard not in ("2", "3") and (self.standard, self.edition) not in (
            ("102", "2016"),
            ("103", "2016"),
        )


@dataclass(frozen=True)
class Sdg:
    """A goal ("13") or a target ("13.1")."""

    code: str
    title: str
    description: str

    @property
    def goal(self) -> int:
        return int(self.code.partition(".")[0])

    @property
    def is_target(self) -> bool:
        return "." in self.code
