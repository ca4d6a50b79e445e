"""Which of the network's outputs speak for a disclosure. It has outputs for one edition of most standards only."""

from collections.abc import Sequence
from typing import NamedTuple

from gridx.labelling.outputs import Outputs
from gridx.taxonomy.catalog import Catalog

# Kinship that the table of successors leaves out, because a filter should not follow it.
_AKIN = {"306-2:2016": ["306-3:2020"], "102-1:2025": ["201-2:2016"]}
_OLD_TOPICS = {"101": "304", "102": "305", "102-2": "201", "103": "302"}


class Sources(NamedTuple):
    """Columns of a reading's logits."""

    discloses: list[int]
    discusses: list[int]
    topic: list[int]
    """None for a general disclosure."""
    is_own: bool
    """Whether `discloses` was learned for this very disclosure, and not for one of another edition."""


def sources_of(ids: Sequence[str], outputs: Outputs, catalog: Catalog) -> list[Sources]:
    def columns(kind: str, id_: str) -> list[int]:
        if (kind, id_) in outputs.columns:
            return [outputs.columns[kind, id_]]
        kin = [*catalog.successors.get(id_, ()), *catalog.predecessors(id_), *_AKIN.get(id_, ())]
        return [outputs.columns[kind, other] for other in kin if (kind, other) in outputs.columns]

    def sources(id_: str) -> Sources:
        disclosure = catalog.disclosures[id_]
        topic = "topics", _OLD_TOPICS.get(disclosure.code) or _OLD_TOPICS.get(disclosure.standard, disclosure.standard)
        # No paragraph is labelled as a topic's management: it is labelled with the topic.
        if not disclosure.is_topic and (disclosure.standard == "103" or disclosure.code == "3-3"):
            return Sources([], [], [], is_own=False)
        of_topic = [outputs.columns[topic]] if disclosure.is_topic and topic in outputs.columns else []
        return Sources(columns("discloses", id_), columns("discusses", id_), of_topic, id_ in outputs.discloses)

    return [sources(id_) for id_ in ids]
