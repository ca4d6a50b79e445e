"""What the parts of `Store` share."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import get_args

from gridx.api.arguments import several
from gridx.errors import UsageError
from gridx.labelling.scorer import Scorer
from gridx.models.embedding import Encoder
from gridx.models.encoder import encoder_for
from gridx.records import Role, Verdict
from gridx.store.database import Database
from gridx.store.records import Filter
from gridx.store.snapshot import Snapshot


class StoreBase:
    def __init__(
        self,
        path: str | Path = "gridx-store",
        *,
        indexes: str | Path | None = None,
        encoder: Encoder | None = None,
        device: str = "auto",
    ) -> None:
        self.path = Path(path)
        self._db = Database(self.path)
        self._indexes = None if indexes is None else str(Path(indexes).resolve() if Path(indexes).is_dir() else indexes)
        self._own_encoder = encoder
        self._device = device

    def _snapshot(self) -> Snapshot:
        return Snapshot(self._db)

    @cached_property
    def _scorer(self) -> Scorer:
        scorer = Scorer.load(self._indexes or (self._db.manifest.indexes if self._db.exists else None), self._device)
        self._db.require_encoder(scorer.encoder)
        return scorer

    @cached_property
    def _encoder(self) -> Encoder:
        return encoder_for(self._scorer.encoder, self._own_encoder, self._device)

    def _filter(
        self,
        *,
        gri: str | Iterable[str] | None = None,
        sdg: str | int | Iterable[str | int] | None = None,
        report: str | Iterable[str] | None = None,
        company: str | Iterable[str] | None = None,
        year: int | Iterable[int] | None = None,
        sector: str | Iterable[str] | None = None,
        verdict: str | Iterable[str] | None = None,
        include_rejected: bool = False,
        cited_only: bool = False,
        min_confidence: float | None = None,
        role: str | Iterable[str] | None = None,
    ) -> Filter:
        """The filters that reading methods take as keywords. Each accepts one value or several."""
        for name, values, choices in (("verdict", verdict, get_args(Verdict)), ("role", role, get_args(Role))):
            if unknown := set(several(values)) - set(choices):
                raise UsageError(f"{unknown.pop()!r} is no {name}. Choose from {', '.join(choices)}.")
        return Filter(
            gri_ids=frozenset(id_ for code in several(gri) for id_ in self._scorer.catalog.equivalents(str(code))),
            sdg_codes=frozenset(self._scorer.catalog.find_sdg(str(code)).code for code in several(sdg)),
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
