"""What the parts of `Store` share."""

from functools import cached_property
from pathlib import Path
from typing import Any

from gridx.api.filters import make_filter
from gridx.labelling.scorer import Scorer
from gridx.models.embedding import Encoder
from gridx.models.encoder import encoder_for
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
        held = self._db.manifest if self._db.exists else None
        encoder = held.encoder if held else self._own_encoder.identity if self._own_encoder else None
        scorer = Scorer.load(self._indexes or (held.indexes if held else None), self._device, encoder)
        self._db.require_encoder(scorer.encoder)
        return scorer

    @cached_property
    def _encoder(self) -> Encoder:
        return encoder_for(self._scorer.encoder, self._own_encoder, self._device)

    def _filter(self, **filters: Any) -> Filter:
        return make_filter(self._snapshot, lambda: self._scorer.catalog, **filters)

    def _reading(self, **filters: Any) -> tuple[Snapshot, Filter]:
        snapshot = self._snapshot()
        return snapshot, make_filter(lambda: snapshot, lambda: self._scorer.catalog, **filters)
