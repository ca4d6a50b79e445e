"""A store's folder: its manifest, its tables and its write lock."""

import errno
import os
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

from filelock import FileLock

from gridx.errors import GridxError
from gridx.judging.rules import Rules
from gridx.records import EncoderIdentity
from gridx.spreadsheets.atomic import replacing
from gridx.store import migrations, schema, upkeep
from gridx.store.frozen import Frozen
from gridx.store.lance import connect
from gridx.store.records import Manifest

_MANIFEST = "gridx.json"
_LOCK = "write.lock"


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._tables: dict[str, Any] = {}
        self._frozen_tables: dict[str, Frozen] = {}

    @property
    def exists(self) -> bool:
        return (self.path / _MANIFEST).is_file()

    @property
    def manifest(self) -> Manifest:
        """Reading it brings a store of an older format up to date."""
        manifest = self.stored_manifest()
        if migrations.is_due(self.path, manifest):
            try:
                with self.writing():
                    migrations.migrate(self.path, self.stored_manifest(), self._save)
            except GridxError as error:
                raise GridxError(
                    f"{error} An older store must be upgraded before it is read; a copy will do."
                ) from error
            return self.stored_manifest()
        return manifest

    def stored_manifest(self) -> Manifest:
        """As it lies on disk, in whichever format."""
        if not self.exists:
            raise GridxError(f"{self.path}: no gridx store is there. Check --store, or make one with `gridx index`.")
        file = self.path / _MANIFEST
        try:
            manifest = Manifest.model_validate_json(file.read_bytes())
        except ValueError as error:
            raise GridxError(f"{file}: damaged, or from a newer gridx. Restore it, or upgrade gridx.") from error
        if manifest.format > schema.FORMAT:
            raise GridxError(f"{self.path}: a newer gridx wrote this store (format {manifest.format}). Upgrade gridx.")
        return manifest

    def table(self, name: str) -> Any:
        """A handle that sees every commit."""
        if name not in self._tables:
            with self._reading(name):
                self._tables[name] = self._live.open_table(name)
        return self._tables[name]

    def frozen_table(self, name: str) -> Frozen:
        """The table as it is now. It is the same object until the next commit."""
        # Every commit adds a file there. Asking LanceDB for each table's version would take a fifth of a search.
        with self._reading(name):
            commits = os.listdir(self.path / f"{name}.lance" / "_versions")  # noqa: PTH208
            if name not in self._frozen_tables or self._frozen_tables[name].commits != commits:
                self._frozen_tables[name] = Frozen(self._frozen.open_table(name), commits)
        return self._frozen_tables[name]

    def create(self, encoder: EncoderIdentity, dimension: int, indexes: str | None) -> None:
        """Make the store unless it is there. The manifest comes last, and marks it as complete."""
        if self.exists:
            return
        self.path.mkdir(parents=True, exist_ok=True)
        with self.writing():
            if self.exists:
                return
            for name, columns in schema.tables(dimension).items():
                self._live.create_table(name, schema=columns, exist_ok=True)
            upkeep.create_text_index(self.table("paragraphs"))
            self._save(Manifest(format=schema.FORMAT, encoder=encoder, dimension=dimension, indexes=indexes))

    def require_encoder(self, encoder: EncoderIdentity) -> None:
        if self.exists and (held := self.manifest.encoder) != encoder:
            raise GridxError(
                f"{self.path} holds vectors of {held.name} ({held.revision[:8]}), which cannot mix with those of "
                f"{encoder.name} ({encoder.revision[:8]}). Use another --store, or indexes built for its encoder."
            )

    def set_indexes(self, indexes: str) -> None:
        with self.writing():
            self._save(self.manifest.model_copy(update={"indexes": indexes}))

    def update_rules(self, change: Callable[[Rules], Rules]) -> Rules:
        with self.writing():
            manifest = self.manifest
            rules = change(manifest.rules)
            changes = {"thresholds": dict(rules.thresholds), "calibrations": dict(rules.calibrations)}
            if (changed := manifest.model_copy(update=changes)) != manifest:
                self._save(changed)
            return rules

    def _save(self, manifest: Manifest) -> None:
        with replacing(self.path / _MANIFEST) as temporary:
            temporary.write_text(manifest.model_dump_json(indent=2), encoding="utf-8")

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the write lock, which may be held already, so that what was just read stays true."""
        try:
            with self._lock:
                yield
        except (OSError, RuntimeError) as error:
            if _lacks_hard_links(self.path):
                raise GridxError(
                    f"{self.path}: this disk has no hard links, which LanceDB needs to write. exFAT and FAT drives and "
                    "some shared folders lack them. Keep the store on another disk; the PDFs can stay here."
                ) from error
            raise GridxError(
                f"{self.path}: could not write to the store ({_first_clause(error)}). What was stored before is "
                "safe. Check free space and permissions, then run the command again."
            ) from error

    @contextmanager
    def _reading(self, name: str) -> Iterator[None]:
        try:
            yield
        except (ValueError, RuntimeError, OSError) as error:
            raise GridxError(
                f"{self.path}: the {name} table is missing or damaged ({_first_clause(error)}). "
                "Restore it from a backup, or index into a new store."
            ) from error

    @cached_property
    def _lock(self) -> FileLock:
        return FileLock(self.path / _LOCK)

    @cached_property
    def _live(self) -> Any:
        options = schema.STORAGE_OPTIONS
        return connect(self.path.resolve(), read_consistency_interval=timedelta(0), storage_options=options)

    @cached_property
    def _frozen(self) -> Any:
        return connect(self.path.resolve())


def _lacks_hard_links(folder: Path) -> bool:
    with suppress(OSError), tempfile.TemporaryDirectory(dir=folder) as name:
        Path(name, "file").touch()
        try:
            os.link(Path(name, "file"), Path(name, "link"))
        except OSError as error:
            return error.errno not in (errno.ENOSPC, errno.EDQUOT)
    return False


def _first_clause(error: Exception) -> str:
    """Lance ends its messages with the place in its own source, which on Windows begins with a drive."""
    return re.split(r", (?:/|[A-Z]:\\)", str(error))[0]
