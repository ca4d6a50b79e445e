"""How likely each paragraph of a report is to give a disclosure. Nothing here knows what the content index cites."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gridx.analysis.audit.citations import Subject
from gridx.figures.records import Figure
from gridx.labelling.arrays import Scores
from gridx.labelling.evidence import Chances
from gridx.store.records import StoredParagraph
from gridx.taxonomy.catalog import Catalog
from gridx.taxonomy.entries import Disclosure


class Support(NamedTuple):
    """For one subject, by paragraph."""

    discloses: Scores
    discusses: Scores
    """That it discloses it, or is on its subject."""
    on_topic: Scores
    figures: dict[int, Figure]
    """The headline figures that belong to it."""


class Evidence:
    def __init__(
        self, paragraphs: Sequence[StoredParagraph], chances: Chances, figures: Sequence[Figure], catalog: Catalog
    ) -> None:
        self.paragraphs, self._catalog = paragraphs, catalog
        self._columns = {id_: column for column, id_ in enumerate(chances.ids)}
        self._chances = np.stack([chances.discloses, chances.discusses, chances.on_topic])
        self._figures: dict[str, dict[int, Figure]] = {}
        for position, figure in self._placed(figures):
            for id_ in self._columns.keys() & catalog.equivalents(figure.gri or ""):
                self._figures.setdefault(id_, {})[position] = figure
                chance = self._chances[:, position, self._columns[id_]]
                np.maximum(chance, figure.confidence or 1, out=chance)
        self._apply_reviews()

    def on(self, subject: Subject) -> Support:
        columns = [self._columns[id_] for id_ in subject.ids]
        discloses, discusses, on_topic = self._chances[:, :, columns].max(axis=2)
        figures = {at: it for id_ in subject.ids for at, it in self._figures.get(id_, {}).items()}
        # Any text on a topic tells how it is managed, and is on the subject of a row for the whole standard.
        if subject.topic:
            return Support(on_topic, on_topic, on_topic, {})
        return Support(discloses, discusses if len(columns) == 1 else on_topic, on_topic, figures)

    def siblings(self, subject: Subject) -> list[Disclosure]:
        """All of its standard's disclosures."""
        return self._catalog.resolve(subject.answered_by[0].standard, subject.edition, {})

    @cached_property
    def sparse_pages(self) -> set[int]:
        """Those with less than half the text of a full page. The rest of them may be charts, which are not read."""
        areas: dict[int, float] = defaultdict(float)
        for span in (span for it in self.paragraphs for span in it.spans):
            left, top, right, bottom = span.box
            areas[span.pdf_page] += (right - left) * (bottom - top)
        full = np.percentile(list(areas.values()) or [0], 75)
        return {page for page, area in areas.items() if area < full / 2}

    def _placed(self, figures: Sequence[Figure]) -> Iterator[tuple[int, Figure]]:
        latest = {figure.indicator: figure for figure in reversed(figures)}
        for figure in latest.values():
            if figure.gri and figure.value is not None and figure.quote:
                line = figure.quote.split("\n")[-1].split(" | ")
                on_page = (at for at, it in enumerate(self.paragraphs) if it.pdf_page == figure.pdf_page)
                shared = {at: sum(len(part) for part in line if part in self.paragraphs[at].text) for at in on_page}
                if any(shared.values()):
                    yield max(shared, key=shared.__getitem__), figure

    def _apply_reviews(self) -> None:
        """A label that a person accepted holds in its role, and one that they rejected is no evidence."""
        for position, paragraph in enumerate(self.paragraphs):
            reviewed = [it for it in paragraph.annotations if it.verdict_by == "person" and it.gri_id in self._columns]
            for label in sorted(reviewed, key=lambda it: it.verdict == "accepted"):
                chances = (label.role != "discusses", 1, 1) if label.verdict == "accepted" else 0
                self._chances[:, position, self._columns[label.gri_id]] = chances
