"""From rows to entries: one for each code, with its edition, its topic and the rows that it refers to."""

import re
from collections.abc import Iterator, Sequence

from gridx.reading.content_index.editions import set_editions
from gridx.reading.content_index.resolver import Resolver, distinct
from gridx.reading.content_index.rows import IndexRow
from gridx.reading.vocabulary.codes import is_management, leading_codes, leading_standard
from gridx.reading.vocabulary.languages import words
from gridx.reading.vocabulary.text_kinds import plain
from gridx.records import IndexEntry
from gridx.taxonomy.catalog import load_catalog

_FILLER = "also|the|our|responses?|answer|to|for|in|a|il"
_REFERS_TO = re.compile(rf"\b(?:{words('see')}|under)\b\.?(?: (?:{_FILLER})\b)*|(?=GRI )|^", re.IGNORECASE)


def build_entries(rows: Sequence[IndexRow], resolver: Resolver, labels: str, year: int | None) -> list[IndexEntry]:
    """`labels` is the text around the codes, where a report states its editions; `year` is the one it covers."""
    # A standard with nothing beside it is a heading.
    coded = [row for row in rows if row.codes and ("-" in row.codes[0] or row.text or row.notes)]
    resolved = {row: resolver.resolve(row) for row in coded}
    entries = {row: [resolved[row].model_copy(update={"code": code}) for code in row.codes] for row in coded}
    listed = [entry for row in coded for entry in entries[row]]
    set_editions(listed, labels, year)
    _set_topics([row for row in rows if row in entries or not row.codes], entries)
    for entry in listed:
        _follow_cross_references(entry, listed)
    return listed


def _set_topics(rows: Sequence[IndexRow], entries: dict[IndexRow, list[IndexEntry]]) -> None:
    """A management row stands under the topic whose disclosures share its heading: those after it, or else before."""
    managed = [row for row in entries if any(_is_managed(entry) for entry in entries[row])]
    # Listed once, the management approach is the report's as a whole.
    if len({row.codes for row in managed}) == len(managed):
        return
    for heading, group in _groups(rows):
        topics = [_topic_of(entries[row]) for row in group]
        for number, row in enumerate(group):
            nearest = next(filter(None, [*topics[number:], *reversed(topics[:number])]), None)
            for entry in filter(_is_managed, entries[row]):
                entry.topic = nearest or _topic_named(heading)


def _is_managed(entry: IndexEntry) -> bool:
    return is_management(entry.code) and entry.edition != "2025"


def _groups(rows: Sequence[IndexRow]) -> Iterator[tuple[str, list[IndexRow]]]:
    """The rows under each heading. A standard's name, as in "GRI 305: Emissions", opens no new group."""
    heading, group = "", []
    for row in rows:
        if row.codes:
            group.append(row)
        elif not row.text and not leading_standard(row.title) and not row.title.startswith("GRI"):
            yield heading, group
            heading, group = row.title, []
    yield heading, group


def _topic_of(entries: list[IndexEntry]) -> str | None:
    meant = load_catalog().resolve(entries[-1].code, entries[-1].edition, {})
    return next((disclosure.standard for disclosure in meant if disclosure.is_topic), None)


def _topic_named(heading: str) -> str | None:
    topics = (disclosure for disclosure in load_catalog().disclosures.values() if disclosure.is_topic)
    name = plain(heading)
    return next((it.standard for it in topics if it.edition < "2024" and plain(it.standard_title) == name), None)


def _follow_cross_references(entry: IndexEntry, entries: list[IndexEntry]) -> None:
    """A row that says "see 2-7" cites what the row of 2-7 does."""
    if entry.places or entry.status == "omitted":
        return
    cited = (leading_codes(entry.location[match.end() :]) for match in _REFERS_TO.finditer(entry.location))
    codes = {code for found in cited if found for code in found.codes if not is_management(code)}
    if targets := [other for other in entries if other.code in codes and other.places]:
        entry.places = distinct([place for target in targets for place in target.places])
        entry.printed_pages = sorted({number for target in targets for number in target.printed_pages})
        entry.status, entry.resolved_by = "located", "cross-reference"
