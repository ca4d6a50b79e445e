"""A code explained: its title, its description and what it is joined to."""

from collections.abc import Mapping

from gridx.records import Link, Record
from gridx.taxonomy.catalog import Catalog
from gridx.taxonomy.codes import parse_gri
from gridx.taxonomy.entries import Disclosure, Sdg


class Related(Record):
    code: str
    """An SDG target, a disclosure with its edition, or a G4 code."""
    title: str
    link: Link


class Entry(Record):
    """A disclosure, goal or target."""

    code: str
    edition: str | None
    title: str
    part_of: str | None
    """Its standard or goal."""
    description: str
    links: list[Related]
    """A disclosure's targets, or a target's disclosures."""
    replaces: list[Related] = []
    replaced_by: list[Related] = []


def look_up(catalog: Catalog, typed: str | None) -> list[Entry]:
    """The entries that a typed code may mean, or all of them."""
    if typed is None:
        disclosures, sdgs = list(catalog.disclosures.values()), list(catalog.sdgs.values())
    elif catalog.is_sdg(typed):
        code = catalog.find_sdg(typed).code
        disclosures, sdgs = [], [sdg for sdg in catalog.sdgs.values() if code in (sdg.code, str(sdg.goal))]
    else:
        disclosures, sdgs = _every_edition(catalog, typed), []
    return [_of_disclosure(catalog, found) for found in disclosures] + [_of_sdg(catalog, sdg) for sdg in sdgs]


def _every_edition(catalog: Catalog, typed: str) -> list[Disclosure]:
    found, parsed = catalog.find(typed), parse_gri(typed)
    if not parsed or parsed.edition:
        return found
    return [other for other in catalog.disclosures.values() if parsed.code in (other.code, other.standard)] or found


def _of_disclosure(catalog: Catalog, disclosure: Disclosure) -> Entry:
    return Entry(
        code=disclosure.code,
        edition=disclosure.edition,
        title=disclosure.title,
        part_of=f"GRI {disclosure.standard} {disclosure.standard_title}",
        description=disclosure.description,
        links=_related(catalog, catalog.links[disclosure.id]),
        replaces=_related(catalog, catalog.predecessors(disclosure.id)),
        replaced_by=_related(catalog, catalog.successors.get(disclosure.id, {})),
    )


def _of_sdg(catalog: Catalog, sdg: Sdg) -> Entry:
    return Entry(
        code=sdg.code,
        edition=None,
        title=sdg.title,
        part_of=f"SDG {sdg.goal} {catalog.sdgs[str(sdg.goal)].title}" if sdg.is_target else None,
        description=sdg.description,
        links=_related(catalog, {id_: links[sdg.code] for id_, links in catalog.links.items() if sdg.code in links}),
    )


def _related(catalog: Catalog, links: Mapping[str, Link]) -> list[Related]:
    def title(code: str) -> str:
        entry = catalog.disclosures.get(code) or catalog.sdgs.get(code)
        return entry.title if entry else ""

    return [Related(code=code, title=title(code), link=link) for code, link in links.items()]
