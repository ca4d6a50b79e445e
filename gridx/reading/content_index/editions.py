"""What a report itself says of the editions that it uses. The catalog weighs that against the rows' titles."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from gridx.reading.pdf.page import Page
from gridx.reading.vocabulary.codes import standard_of
from gridx.records import ContentIndex, IndexEntry
from gridx.taxonomy.catalog import Catalog, load_catalog
from gridx.taxonomy.codes import is_g4
from gridx.taxonomy.editions import REUSED_NUMBERS

_PAGES_SAMPLED = 20
_STATED_EDITION = re.compile(r"GRI ?(\d{1,3})(?![\d-])[^\d]{0,90}?(20[12]\d)")
_YEAR = re.compile(r"(?<!\d)20[12]\d(?!\d)")


def report_year(pages: Sequence[Page]) -> int | None:
    """The year that the report names most."""
    sample = pages[:: len(pages) // _PAGES_SAMPLED + 1]
    years = Counter(_YEAR.findall(" ".join(line.text for page in sample for line in page.lines)))
    return int(years.most_common(1)[0][0]) if years else None


def set_editions(entries: list[IndexEntry], labels: str, year: int | None) -> None:
    """`labels` is the text around the codes, such as "GRI 303: Water and Effluents 2018"."""
    catalog = load_catalog()
    known = {(disclosure.standard, disclosure.edition) for disclosure in catalog.disclosures.values()}
    stated = dict(pair for pair in _STATED_EDITION.findall(labels) if pair in known)
    evident = (_too_early_for_revisions(entries, catalog, year) if year else {}) | stated
    for entry in entries:
        entry.edition = "G4" if is_g4(entry.code) else evident.get(standard_of(entry.code))
    editions = catalog.editions(ContentIndex(pdf_pages=[], entries=entries))
    for entry in entries:
        if not is_g4(entry.code) and (meant := catalog.resolve(entry.code, entry.edition, editions, title=entry.title)):
            entry.edition = meant[0].edition


def _too_early_for_revisions(entries: list[IndexEntry], catalog: Catalog, year: int) -> dict[str, str]:
    """The standards whose first edition a report of this year must mean, unless it cites a code new to the second."""
    editions: dict[str, set[str]] = defaultdict(set)
    for disclosure in catalog.disclosures.values():
        editions[disclosure.standard].add(disclosure.edition)
    first = {standard: min(known) for standard, known in editions.items() if len(known) > 1 and year <= int(max(known))}
    cited = (it.code for it in entries if "-" in it.code and standard_of(it.code) in first)
    revised = {standard_of(code) for code in cited if f"{code}:{first[standard_of(code)]}" not in catalog.disclosures}
    return {standard: edition for standard, edition in first.items() if standard not in (*revised, *REUSED_NUMBERS)}
