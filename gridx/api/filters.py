"""The keywords that narrow what a store's methods read."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import get_args

from gridx.arguments import require_among, several
from gridx.records import Role, Verdict
from gridx.store.codes import TypedCodes
from gridx.store.records import Filter
from gridx.store.snapshot import Snapshot
from gridx.taxonomy.catalog import Catalog


def make_filter(
    snapshot: Callable[[], Snapshot],
    catalog: Callable[[], Catalog],
    *,
    gri: str | Iterable[str] | None = None,
    sdg: str | int | Iterable[str | int] | None = None,
    report: str | Iterable[str] | None = None,
    company: str | Iterable[str] | None = None,
    year: int | Iterable[int] | None = None,
    sector: str | Iterable[str] | None = None,
    verdict: str | Iterable[str] | None = None,
    role: str | Iterable[str] | None = None,
    include_rejected: bool = False,
    cited_only: bool = False,
    min_confidence: float | None = None,
) -> Filter:
    """Each keyword takes one value or several. The snapshot and the catalog are needed only for codes."""
    require_among(get_args(Verdict), "verdict", *several(verdict))
    require_among(get_args(Role), "role", *several(role))
    wanted = Filter(
        sdg_codes=frozenset(catalog().find_sdg(str(code)).code for code in several(sdg)),
        report=tuple(map(str, several(report))),
        company=several(company),
        year=tuple(map(int, several(year))),
        sector=several(sector),
        verdict=several(verdict),
        role=several(role),
        include_rejected=include_rejected,
        cited_only=cited_only,
        min_confidence=min_confidence,
    )
    if not (typed := list(map(str, several(gri)))):
        return wanted
    codes = TypedCodes.under(wanted, snapshot(), catalog())
    return replace(wanted, gri_ids=frozenset(id_ for code in typed for id_ in codes.equivalents(code)))
