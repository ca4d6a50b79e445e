"""Prepares this machine, and says what is wrong with it."""

import logging
import shutil
from collections.abc import Callable
from pathlib import Path

from gridx.errors import GridxError
from gridx.judging.judge import Judge, OllamaJudge
from gridx.labelling.scorer import Scorer
from gridx.models.embedding import embed
from gridx.models.encoder import SentenceEncoder, load_encoder
from gridx.models.hub import cached_folder, model_folder
from gridx.models.ollama import LlmUnavailableError
from gridx.records import Record


class Check(Record):
    part: str
    ok: bool
    detail: str
    """What was found; for a fault, with its remedy."""


class Installation:
    """What gridx needs on this machine, for one set of label indexes."""

    def __init__(self, indexes: str | Path | None = None, *, device: str = "auto") -> None:
        self._indexes, self._device = indexes, device

    def setup(self, *, models: tuple[str, ...] = (), judge: OllamaJudge | None = None) -> None:
        """Fetch and convert the encoder, fetch other Hugging Face `models`, and have Ollama pull the judge's."""
        encoder = self._encoder()
        model_folder(encoder.identity.name, encoder.identity.revision)
        encoder.prepare()
        # Training asks for the encoder by name alone, and the cache must know which revision that is.
        for name in (encoder.identity.name, *models):
            model_folder(name)
        if judge:
            try:
                judge.pull()
            except LlmUnavailableError as error:
                logging.getLogger(__name__).warning("%s Until then, triples stay unchecked.", error)

    def check(self, *, store: str | Path | None = None, judge: Judge | None = None) -> list[Check]:
        """Try each part. Nothing is downloaded and nothing is changed."""
        parts: dict[str, Callable[[], str]] = {"encoder": self._encoder_state, "runtime": self._runtime_state}
        parts |= {"ollama": lambda: _judge_state(judge or OllamaJudge()), "ocr": _ocr_state}
        if store:
            parts["store"] = lambda: _store_state(Path(store))
        return [_tried(part, describe) for part, describe in parts.items()]

    def _encoder(self) -> SentenceEncoder:
        identity = Scorer.load(self._indexes).encoder
        return load_encoder(identity.name, identity.revision, device=self._device)

    def _encoder_state(self) -> str:
        encoder = self._encoder()
        name, revision = encoder.identity.name, encoder.identity.revision
        if not encoder.is_prepared:
            state = "prepared" if cached_folder(name, revision) else "downloaded"
            raise GridxError(f"{name} is not {state} yet. Run `gridx setup`.")
        return f"{name}, revision {revision[:8]}"

    def _runtime_state(self) -> str:
        self._encoder_state()
        embed(self._encoder(), ["A sentence to try the encoder on."])
        return self._encoder().runtime


def _judge_state(judge: Judge) -> str:
    return f"{judge.name} ({judge.identity[:8]}), accepting from P(Yes) = {judge.threshold:.3f}"


def _ocr_state() -> str:
    return shutil.which("tesseract") or "no Tesseract, which only --ocr needs (Debian: `apt install tesseract-ocr`)"


def _store_state(path: Path) -> str:
    from gridx.store.database import Database
    from gridx.store.snapshot import Snapshot

    snapshot = Snapshot(Database(path))
    indexed, manifest = snapshot.reports(), snapshot.manifest
    failed = len(snapshot.all_reports()) - len(indexed)
    return (
        f"{path}: format {manifest.format}, {len(indexed)} reports indexed and {failed} failed, "
        f"{sum(report.paragraphs for report in indexed)} paragraphs, vectors of {manifest.encoder.name}, "
        f"{shutil.disk_usage(path).free / 1e9:.1f} GB free"
    )


def _tried(part: str, describe: Callable[[], str]) -> Check:
    try:
        return Check(part=part, ok=True, detail=describe())
    except GridxError as error:
        return Check(part=part, ok=False, detail=str(error))
