"""The claims of stored reports."""

from collections.abc import Iterator
from typing import Any

from gridx.api.base import StoreBase
from gridx.api.claims import ClaimExtractor
from gridx.indexing.claims import store_claims
from gridx.progress import Progress, silent
from gridx.store.records import StoredParagraph


class Claiming(StoreBase):
    def extract_claims(
        self, extractor: ClaimExtractor | None = None, *, progress: Progress = silent, **filters: Any
    ) -> Iterator[StoredParagraph]:
        """Store the claims of the paragraphs that pass the filters, then give the paragraphs that have any.

        The work is done by the time this returns. It is saved as it goes, and what the same extractor has done
        before is not repeated; another extractor's claims are replaced. Tables, and paragraphs with neither a label
        nor a goal, make no claims.
        """
        wanted = self._filter(**filters)
        store_claims(self._db, wanted, (extractor or ClaimExtractor(device=self._device))._extractor, progress)
        return (paragraph for paragraph in self._snapshot().paragraphs(wanted) if paragraph.claims)
