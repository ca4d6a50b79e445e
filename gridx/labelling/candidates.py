"""The disclosures that a report itself ties to each paragraph."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from gridx.records import ContentIndex, IndexEntry, Paragraph, Place, places_of
from gridx.taxonomy.catalog import Catalog
from gridx.taxonomy.codes import printed_codes

Candidates = dict[str, str]
"""Disclosure ids, each with the code that the report cites for it."""


def candidates_for(
    paragraphs: Sequence[Paragraph], content_index: ContentIndex | None, catalog: Catalog, editions: Mapping[str, str]
) -> list[Candidates]:
    """What the content index cites for any place that a paragraph covers, and the codes printed beside it."""
    entries = content_index.entries if content_index else []
    cited_on: dict[int, list[tuple[Place, Candidates]]] = defaultdict(list)
    # Later citations overwrite earlier ones, and a disclosure's own row says more than the 3-3 row of its topic.
    for entry in sorted(entries, key=lambda entry: entry.topic is None):
        cited = _cited_by(entry, catalog, editions)
        for place in entry.places:
            cited_on[place.pdf_page].append((place, cited))

    def of_paragraph(paragraph: Paragraph) -> Candidates:
        candidates: Candidates = {}
        for covered in places_of(paragraph):
            for place, cited in cited_on[covered.pdf_page]:
                if place.overlaps(covered):
                    candidates |= cited
        return candidates | {found.id: tag for tag in paragraph.tags for found in catalog.resolve(tag, None, editions)}

    return [of_paragraph(paragraph) for paragraph in paragraphs]


def printed_in(paragraph: Paragraph, catalog: Catalog, editions: Mapping[str, str]) -> dict[str, list[int]]:
    """The disclosures whose codes stand in a paragraph, its heading or its margin, and the lines that print them."""
    codes = [(None, code) for code in (*paragraph.tags, *printed_codes(paragraph.heading)) if "-" in code]
    numbered = [(at, code) for at, line in enumerate(paragraph.text.split("\n")) for code in printed_codes(line)]
    lines: dict[str, list[int]] = {}
    for line, code in (*codes, *numbered):
        for found in catalog.resolve(code, None, editions):
            lines.setdefault(found.id, []).extend([] if line is None else [line])
    return lines


def _cited_by(entry: IndexEntry, catalog: Catalog, editions: Mapping[str, str]) -> Candidates:
    of_topic = catalog.resolve(entry.topic, None, editions) if entry.topic else []
    return {found.id: entry.code for found in of_topic or catalog.resolve(entry.code, entry.edition, editions)}
