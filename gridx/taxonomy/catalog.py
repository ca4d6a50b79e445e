"""The GRI disclosures, the SDGs and the links between them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, cast

from gridx.errors import GridxError, UsageError
from gridx.fingerprints import fingerprint
from gridx.locations import INDEXES
from gridx.taxonomy.codes import ESRS_CODE, GriCode, is_g4, looks_like_sdg, parse_gri, parse_sdg
from gridx.taxonomy.editions import (
    NEVER_REPLACED,
    REPLACES,
    REUSED_NUMBERS,
    UNIVERSAL_2016,
    Citation,
    Editions,
    evident_edition,
    report_editions,
)
from gridx.taxonomy.entries import Disclosure, Sdg
from gridx.taxonomy.suggestions import did_you_mean
from gridx.taxonomy.tables import REMEDY, Table, read_tables, write_tables

if TYPE_CHECKING:
    from gridx.records import ContentIndex, Link


class Catalog:
    """A taxonomy: its codes, their texts, the mapping and the successors of retired codes."""

    def __init__(self, tables: Mapping[str, Table]) -> None:
        self.tables = tables
        own_texts: defaultdict[str, list[str]] = defaultdict(list)
        for row in tables["replacements"]:
            own_texts[row["code"]].append(row["text"])
        described = {code: " ".join(texts) for code, texts in own_texts.items()}
        self.disclosures = _disclosures(tables, described)
        self.sdgs = {
            row["code"]: Sdg(row["code"], row["title"], described.get(row["code"], row["description"]))
            for row in tables["sdgs"]
        }
        entries: dict[str, Disclosure | Sdg] = {**self.disclosures, **self.sdgs}
        self.texts = {
            key: own_texts.get(key) or [f"{entry.title}. {entry.description}"] for key, entry in entries.items()
        }
        """What to embed for each disclosure id and SDG code."""
        links = _pairs(tables["mapping"], "disclosure", "targets")
        self.links = {key: links.get(key, {}) for key in self.disclosures}
        """Disclosure id to its targets, and what joins each pair."""
        self.successors = _pairs(tables["successors"], "retired", "successors")
        """Retired disclosure id or G4 code to the ids that took its place, and what joins each pair."""
        self._meanings: dict[str, list[Disclosure]] = {}
        for disclosure in self.disclosures.values():
            for code in (disclosure.standard, disclosure.code):
                self._meanings.setdefault(code, []).append(disclosure)

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.tables)

    def save(self, folder: Path) -> None:
        """Write the tables that `load_catalog(folder)` reads."""
        write_tables(self.tables, folder)

    def disclosure(self, code: str, edition: str) -> Disclosure:
        return self.disclosures[f"{code}:{edition}"]

    def predecessors(self, disclosure_id: str) -> dict[str, "Link"]:
        """The retired ids and G4 codes whose place a disclosure took."""
        return {old: new[disclosure_id] for old, new in self.successors.items() if disclosure_id in new}

    def editions(self, content_index: "ContentIndex | None" = None) -> dict[str, str]:
        """The edition of each standard that a report uses, with defaults for those it does not cite."""
        entries = content_index.entries if content_index else []
        citations = [self._citation(entry.code, entry.edition, entry.title) for entry in entries]
        return report_editions(citations, self._current_topics)

    def in_force(self, editions: Editions) -> list[Disclosure]:
        """The disclosures that can label a report with these editions."""
        return [
            disclosure
            for key, disclosure in self.disclosures.items()
            if editions.get(disclosure.standard) == disclosure.edition or key in NEVER_REPLACED
        ]

    def resolve(self, code: str, edition: str | None, editions: Editions, *, title: str = "") -> list[Disclosure]:
        """What a content index row means: one disclosure, a whole standard or a G4 code's successors.

        The row's own edition and title come first, then the report's edition. An unknown code means nothing.
        """
        if is_g4(code):
            return [self.disclosures[key] for key in self.successors.get(code, ())]
        citation = self._citation(code, edition, title)
        is_foundation = code == "101" and "2016" in (edition, editions.get("101", editions.get("102")))
        if not citation.meanings or is_foundation:
            return []
        standard = citation.meanings[0].standard
        chosen = evident_edition(citation) or editions.get(standard) or self._usual_edition(standard)
        return [meaning for meaning in citation.meanings if meaning.edition == chosen]

    def find(self, typed: str, editions: Editions | None = None) -> list[Disclosure]:
        """The disclosures that a person means by a code. Raises UsageError, with suggestions, for an unknown one."""
        code, edition, title = self._known_code(typed)
        if edition or code == "101":
            # A typed year is deliberate, so nothing overrules it. A typed 101 is Biodiversity in any report.
            return self.resolve(code, edition, {})
        return self.resolve(code, None, editions or {}, title=title)

    def equivalents(self, typed: str, editions: Editions | None = None) -> set[str]:
        """The ids that a filter on this code matches: its own, and those one succession away in either direction."""
        code, edition, _ = self._known_code(typed)
        found = {disclosure.id for disclosure in self.find(typed, editions)}
        # Going further would join siblings: 102-3 (headquarters) to 102-5 (ownership) through 2-1.
        related = {other for key in found for other in (*self.successors.get(key, ()), *self.predecessors(key))}
        if "-" not in code and not edition and code not in REUSED_NUMBERS:
            related |= {meaning.id for meaning in self._meanings[code]}
        return found | (related & self.disclosures.keys())

    def find_sdg(self, typed: str) -> Sdg:
        """The goal or target that a person means. Raises UsageError, with suggestions, for an unknown one."""
        code = parse_sdg(typed) or typed.strip()
        if code in self.sdgs:
            return self.sdgs[code]
        hint = did_you_mean(code, {sdg.code: sdg.title for sdg in self.sdgs.values()})
        raise UsageError(f"{typed!r} is not an SDG goal or target. {hint or 'Give one such as 13 or 13.1.'}")

    def is_sdg(self, typed: str) -> bool:
        """Whether this is written as an SDG code, known or not. A bare "2" or "3" is a goal."""
        return looks_like_sdg(typed)

    @cached_property
    def _current_topics(self) -> dict[str, str]:
        """The newest edition of each standard in the 200, 300 and 400 series that GRI 2 did not absorb."""
        left_out = {*UNIVERSAL_2016, *(standard for standard, _ in REPLACES)}
        return {
            disclosure.standard: disclosure.edition
            for disclosure in sorted(self.disclosures.values(), key=lambda disclosure: disclosure.edition)
            if disclosure.is_topic and disclosure.standard not in left_out
        }

    def _usual_edition(self, standard: str) -> str:
        return self._current_topics.get(standard) or UNIVERSAL_2016[standard]

    def _citation(self, code: str, edition: str | None, title: str) -> Citation:
        return Citation(code, edition, title, self._meanings.get(code, []))

    def _known_code(self, typed: str) -> GriCode:
        if ESRS_CODE.match(typed.strip()):
            raise UsageError(
                f"{typed!r} is an ESRS code, and gridx does not read ESRS yet. Give a GRI code such as 305-1."
            )
        parsed = parse_gri(typed)
        if parsed and self.successors.get(parsed.code):
            return parsed
        if not parsed or parsed.code not in self._meanings:
            raise UsageError(self._why_unknown(typed, parsed.code if parsed else typed.strip()))
        editions = sorted({meaning.edition for meaning in self._meanings[parsed.code]})
        if parsed.edition and parsed.edition not in editions:
            known = " or ".join(f"{parsed.code}:{edition}" for edition in editions)
            raise UsageError(f"GRI {parsed.code} has no {parsed.edition} edition to label with. Use {known}.")
        return parsed

    def _why_unknown(self, typed: str, code: str) -> str:
        if code in self.successors:
            return f"{code} has no successor in the GRI Standards, so nothing is labelled with it. Try a text search."
        if sdg := self.sdgs.get(parse_sdg(typed) or ""):
            return f"{typed!r} is SDG {sdg.code} ({sdg.title}), not a GRI code. Give one such as 305-1."
        titles = {}
        for known in (*self._meanings, *filter(is_g4, self.successors)):
            for meant in self.resolve(known, None, {})[:1]:
                titles[known] = meant.title if "-" in known else meant.standard_title
        return f"{typed!r} is not a GRI code. {did_you_mean(code, titles) or 'Give one such as 305 or 305-1.'}"


def load_catalog(folder: Path | None = None) -> Catalog:
    """The taxonomy that ships with gridx, or the one saved in `folder`."""
    if folder is None:
        return _shipped_catalog()
    try:
        return Catalog(read_tables(folder))
    except KeyError as error:
        raise GridxError(f"{folder}: standards.csv does not list {error}. {REMEDY}") from error


@cache
def _shipped_catalog() -> Catalog:
    return Catalog(read_tables(INDEXES))


def _disclosures(tables: Mapping[str, Table], described: Mapping[str, str]) -> dict[str, Disclosure]:
    standard_titles = {f"{row['standard']}:{row['edition']}": row["title"] for row in tables["standards"]}
    disclosures = {}
    for row in tables["disclosures"]:
        key = row["disclosure"]
        code, _, edition = key.partition(":")
        disclosures[key] = Disclosure(
            code=code,
            edition=edition,
            standard_title=standard_titles[f"{code.partition('-')[0]}:{edition}"],
            title=row["title"],
            description=described.get(key, row["description"]),
            needs_figure=row["needs_figure"] == "yes",
        )
    return disclosures


def _pairs(rows: Iterable[Mapping[str, str]], source: str, ends: str) -> dict[str, dict[str, "Link"]]:
    pairs: dict[str, dict[str, Link]] = {}
    for row in rows:
        pairs.setdefault(row[source], {}).update(dict.fromkeys(row[ends].split(), cast("Link", row["link"])))
    return pairs
