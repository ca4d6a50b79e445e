"""Work out which edition of each GRI standard a report uses."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gridx.taxonomy.codes import is_g4
from gridx.taxonomy.entries import Disclosure

Editions = Mapping[str, str]
"""Standard to edition, such as {"303": "2018"}. A standard that the report does not use is absent."""

UNIVERSAL_2021 = {"2": "2021", "3": "2021"}
# GRI 2 and 3 also absorbed the compliance and human rights standards.
UNIVERSAL_2016 = dict.fromkeys(("102", "103", "307", "412", "419"), "2016")
TOPICS_OF_G4 = dict.fromkeys(("303", "306", "403"), "2016")
# These numbers were given to new subjects in 2025, so their editions have nothing in common.
REUSED_NUMBERS = ("102", "103")
REPLACES = {("101", "2024"): ("304",), ("102", "2025"): ("201", "305"), ("103", "2025"): ("302",)}
# These stay valid when a newer standard replaces the rest of theirs.
NEVER_REPLACED = frozenset(f"{code}:2016" for code in ("201-1", "201-3", "201-4", "305-6", "305-7", "306-3"))

TITLE_MARGIN = 0.25
"""How much better a title must fit one edition than the other, as a share of their words."""
_WORD_STEM = re.compile(r"\b([a-z]{4,5})[a-z]*")


class Citation(NamedTuple):
    """A row of a content index, with every disclosure that its code has ever meant."""

    code: str
    edition: str | None
    title: str
    meanings: Sequence[Disclosure]


def evident_edition(citation: Citation) -> str | None:
    """The edition that a row shows by itself. Its title outranks its year, which reports often copy from last time."""
    editions = {meaning.edition for meaning in citation.meanings}
    if len(editions) == 1:
        return editions.pop()
    return _edition_by_title(citation) or (citation.edition if citation.edition in editions else None)


def report_editions(citations: Sequence[Citation], current_topics: Editions) -> dict[str, str]:
    """The editions that the rows show, over the defaults for a report of that age."""
    g4_rows = sum(is_g4(citation.code) for citation in citations)
    # A bare "101" or "102" heading proves nothing: in 2016 they were the foundation and the general disclosures.
    rows = [row for row in citations if row.meanings and not is_g4(row.code) and row.code != "101"]
    rows_of = Counter(row.meanings[0].standard for row in rows)
    cited = _majority_editions(rows)
    rows_2021 = sum(rows_of[standard] for standard in UNIVERSAL_2021)
    if rows_2021 and any(row.code.startswith("102-") for row in rows):
        cited.setdefault("102", "2025")
    if rows_of["103"] and cited.get("102") == "2025":
        cited.setdefault("103", "2025")

    rows_2016 = sum(rows_of[standard] for standard in REUSED_NUMBERS if cited.get(standard) != "2025")
    if g4_rows + rows_2016 > rows_2021:
        defaults = {**UNIVERSAL_2016, **current_topics, **(TOPICS_OF_G4 if g4_rows > len(rows) else {})}
        cited = {standard: edition for standard, edition in cited.items() if standard not in UNIVERSAL_2021}
    else:
        defaults = {**UNIVERSAL_2021, **current_topics}
        cited = _recent_evidence(cited, rows)
    replaced = {old for new in cited.items() for old in REPLACES.get(new, ())}
    editions = {standard: edition for standard, edition in defaults.items() if standard not in replaced} | cited
    return dict(sorted(editions.items(), key=lambda item: int(item[0])))


def _majority_editions(rows: Sequence[Citation]) -> dict[str, str]:
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        if edition := evident_edition(row):
            votes[row.meanings[0].standard][edition] += 1
    return {standard: max(sorted(count, reverse=True), key=count.__getitem__) for standard, count in votes.items()}


def _recent_evidence(cited: Editions, rows: Sequence[Citation]) -> dict[str, str]:
    """In a report on GRI 2, neither a leftover 102:2016 row nor a surviving disclosure revives its whole standard."""
    telling = _majority_editions([row for row in rows if f"{row.code}:{evident_edition(row)}" not in NEVER_REPLACED])
    others = {standard: edition for standard, edition in telling.items() if standard not in REUSED_NUMBERS}
    return others | {standard: "2025" for standard in REUSED_NUMBERS if cited.get(standard) == "2025"}


def _edition_by_title(citation: Citation) -> str | None:
    stems = _stems(citation.title)
    fits = {
        meaning.edition: _overlap(stems, _stems(meaning.title if "-" in citation.code else meaning.standard_title))
        for meaning in citation.meanings
    }
    ranked = sorted(fits, key=fits.__getitem__, reverse=True)
    # A standard's two names differ too little ("Water", "Water and Effluents") to overrule a year.
    is_overruled = "-" not in citation.code and citation.edition in fits
    if len(ranked) < 2 or is_overruled or fits[ranked[0]] - fits[ranked[1]] < TITLE_MARGIN:
        return None
    return ranked[0]


def _stems(title: str) -> set[str]:
    return set(_WORD_STEM.findall(title.lower()))


def _overlap(first: set[str], second: set[str]) -> float:
    return 2 * len(first & second) / (len(first) + len(second)) if first else 0
