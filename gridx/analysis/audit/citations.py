"""What a content index says of each disclosure, with its rows merged and their codes resolved."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from gridx.figures.disclosures import is_measured
from gridx.records import ContentIndex, IndexEntry, Place
from gridx.taxonomy.catalog import Catalog
from gridx.taxonomy.editions import Editions
from gridx.taxonomy.entries import Disclosure

# Where rows disagree about one disclosure, the one that says most counts.
_PRECEDENCE = ("located", "answered", "other-document", "omitted", "unresolved")
_LONGEST_REFERENCE = 12
# Another document, or "and the following pages".
_POINTS_FURTHER = re.compile(r"\b(?:AR|CDP|10-K|(?i:annual report|website|www|https?|et seqq?|ff|e ss))\b")


@dataclass(frozen=True)
class Subject:
    """What a row is about: a disclosure, a whole standard, or the management of a topic."""

    code: str
    edition: str
    title: str
    answered_by: tuple[Disclosure, ...]
    """Text on any of these is evidence."""
    topic: str | None = None

    @classmethod
    def of(cls, disclosure: Disclosure) -> "Subject":
        return cls(disclosure.code, disclosure.edition, disclosure.title, (disclosure,))

    @property
    def id(self) -> str:
        return f"{self.code}:{self.edition}"

    @property
    def ids(self) -> list[str]:
        return [disclosure.id for disclosure in self.answered_by]

    @property
    def is_topic(self) -> bool:
        return self.topic is None and self.answered_by[0].is_topic

    @property
    def can_be_faulted(self) -> bool:
        """False for a topic's boundary and evaluation, which reports give once for all topics, and with no topic."""
        is_management = self.id in ("3-3:2021", "103:2016", "103-2:2016")
        return self.id not in ("103-1:2016", "103-3:2016") and not (is_management and self.topic is None)

    @property
    def needs_figure(self) -> bool:
        return self.id == self.answered_by[0].id and self.answered_by[0].needs_figure

    @property
    def is_measured(self) -> bool:
        """Whether its figure must be of a certain kind, such as tonnes. For the others any count will do."""
        return self.needs_figure and is_measured(self.id)


@dataclass
class Citation:
    subject: Subject
    entries: list[IndexEntry] = field(default_factory=list)

    @property
    def status(self) -> str:
        return min((entry.status for entry in self.entries), key=_PRECEDENCE.index)

    @property
    def places(self) -> list[Place]:
        return [place for entry in self.entries for place in entry.places]

    @property
    def is_plain(self) -> bool:
        """Whether it only gives pages of this file. A long row often answers too."""
        # A section's name is followed less surely, and so is a link with no page number, which leads to its start.
        by_page = all(
            it.resolved_by in ("pages", None) or (it.resolved_by == "link" and re.search(r"\d", it.location))
            for it in self.entries
        )
        is_short = all(len(entry.location.split()) <= _LONGEST_REFERENCE for entry in self.entries)
        return by_page and is_short and not _POINTS_FURTHER.search(self.words)

    @property
    def words(self) -> str:
        return "; ".join(dict.fromkeys(entry.location for entry in self.entries if entry.location))


def citations(content_index: ContentIndex | None, catalog: Catalog, editions: Editions) -> list[Citation]:
    """In the index's order. A code that the catalog lacks, such as a sector's, is left out."""
    found: dict[Subject, Citation] = {}
    for entry in content_index.entries if content_index else []:
        for subject in _subjects(entry, catalog, editions):
            found.setdefault(subject, Citation(subject)).entries.append(entry)
    return list(found.values())


def _subjects(entry: IndexEntry, catalog: Catalog, editions: Editions) -> Iterator[Subject]:
    meant = catalog.resolve(entry.code, entry.edition, editions, title=entry.title)
    managed = catalog.resolve(entry.topic, None, editions) if entry.topic else []
    if meant and "-" not in entry.code:
        yield _whole(managed or meant, entry, meant[0])
        return
    for disclosure in meant:
        if managed:
            title = f"{disclosure.title}: {managed[0].standard_title}"
            yield Subject(disclosure.code, disclosure.edition, title, tuple(managed), entry.topic)
        else:
            yield Subject.of(disclosure)


def _whole(answered_by: Sequence[Disclosure], entry: IndexEntry, member: Disclosure) -> Subject:
    title = ": ".join(dict.fromkeys([member.standard_title, answered_by[0].standard_title]))
    return Subject(member.standard, member.edition, title, tuple(answered_by), entry.topic)
