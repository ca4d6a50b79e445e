"""The GRI standards and SDGs that results are summed under."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from gridx.records import Annotation
from gridx.taxonomy.catalog import Catalog
from gridx.taxonomy.editions import REUSED_NUMBERS
from gridx.taxonomy.entries import Disclosure

Scheme = Literal["gri", "sdg"]
SDG_BASIS = (
    "SDGs are counted by the labels' targets: a paragraph counts under a goal when one of its GRI labels is linked to "
    "it. The paragraphs' own `goals` are not counted."
)


class Topic(NamedTuple):
    scheme: Scheme
    code: str
    title: str


def standard_code(disclosure: Disclosure) -> str:
    """The editions of a standard are one topic, unless its number was given to a new subject."""
    standard = disclosure.standard
    return f"{standard}:{disclosure.edition}" if standard in REUSED_NUMBERS else standard


class Topics:
    """Every topic of a catalog, in its order. A standard has the title of its newest edition."""

    def __init__(self, catalog: Catalog) -> None:
        disclosures = catalog.disclosures.values()
        titles = {standard_code(it): it.standard_title for it in sorted(disclosures, key=lambda it: it.edition)}
        self.of_disclosure = {it.id: Topic("gri", code := standard_code(it), titles[code]) for it in disclosures}
        self.of_goal = {it.goal: Topic("sdg", it.code, it.title) for it in catalog.sdgs.values() if not it.is_target}
        self.all = [*dict.fromkeys(self.of_disclosure.values()), *self.of_goal.values()]
        self.spanning: dict[str, list[Topic]] = defaultdict(list)
        """By disclosure id, the standards that find it as a filter: its own, and those of other editions."""
        for topic in dict.fromkeys(self.of_disclosure.values()):
            for id_ in catalog.equivalents(topic.code):
                self.spanning[id_].append(topic)

    def named_by(self, labels: Iterable[Annotation]) -> set[Topic]:
        found = ((self.of_disclosure.get(it.gri_id), self.of_goal.get(it.sdg or 0)) for it in labels)
        return {topic for pair in found for topic in pair if topic}

    def counting(self, labels: Sequence[Annotation]) -> set[Topic]:
        return self.named_by(labels).union(*(self.spanning[it.gri_id] for it in labels))
