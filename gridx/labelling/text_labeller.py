"""Labels texts that belong to no report."""

from collections.abc import Sequence
from pathlib import Path

from gridx.labelling.encoded import encode
from gridx.labelling.explanation import Explanation
from gridx.labelling.scorer import Scorer
from gridx.models.embedding import Encoder
from gridx.models.encoder import encoder_for
from gridx.progress import Progress, silent
from gridx.records import Annotation, ContentIndex, IndexEntry, Labels, Method, Paragraph, Policy


class TextLabeller:
    def __init__(
        self,
        indexes: str | Path | None = None,
        method: Method = "default",
        policy: Policy = "conservative",
        encoder: Encoder | None = None,
        device: str = "auto",
    ) -> None:
        scorer = Scorer.load(indexes, device, encoder.identity if encoder else None)
        self._scorer = scorer.for_paper if method == "paper" and not encoder else scorer
        self._encoder = encoder_for(self._scorer.encoder, encoder, device)
        self._method, self._policy, self.catalog = method, policy, scorer.catalog

    def labels(self, texts: Sequence[str], codes: Sequence[str] = (), progress: Progress = silent) -> list[Labels]:
        """`codes` are the candidates of every text, and settle the editions as a content index would."""
        cited = [disclosure for code in codes for disclosure in self.catalog.find(str(code))]
        entries = [IndexEntry(code=disclosure.code, edition=disclosure.edition) for disclosure in cited]
        return self._scorer.label(
            [Paragraph(text=text, pdf_page=1) for text in texts],
            encode(texts, self._encoder, progress),
            candidates=[{disclosure.id: disclosure.code for disclosure in cited}] * len(texts),
            editions=self.catalog.editions(ContentIndex(pdf_pages=[], entries=entries)),
            method=self._method,
            policy=self._policy,
        )

    def explain(self, text: str, label: Annotation) -> Explanation:
        return self._scorer.explain(text, label, self._encoder, self._method)
