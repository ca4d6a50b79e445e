"""Finds the PDFs among the paths that a user gives."""

import os
from collections.abc import Iterable
from pathlib import Path

from gridx.errors import UsageError
from gridx.fingerprints import file_sha256, fingerprint
from gridx.reading.limits import MAX_BYTES
from gridx.store.records import Report


def pdf_files(paths: Iterable[str | Path]) -> list[Path]:
    """The given files, and the PDFs anywhere under the given folders, each once."""
    found: list[Path] = []
    for path in map(Path, paths):
        found += _pdfs_under(path) if path.is_dir() else [path]
    return list(dict.fromkeys(Path(os.path.abspath(path)) for path in found))  # noqa: PTH100 (a link keeps its name)


def identify(path: Path) -> Report:
    """The file as a report with nothing read yet, or with the status that says why it cannot be."""
    # Bytes of a name that are not UTF-8 cannot be stored.
    shown = Path(os.fsencode(path).decode(errors="replace"))
    report = Report(report=shown.name, report_id=fingerprint(str(shown)), path=str(shown))
    try:
        # An empty or oversized file is refused at once by the reader, and is listed under its path.
        if 0 < path.stat().st_size <= MAX_BYTES:
            report.report_id = file_sha256(path)
    except OSError as error:
        report.status = "missing" if isinstance(error, FileNotFoundError) else "failed"
        report.cause = f"{shown}: {error.strerror}. Check the path and its permissions."
    return report


def _pdfs_under(folder: Path) -> list[Path]:
    # macOS leaves a "._NAME.pdf" of attributes beside each file that it copies to another kind of disk.
    found = [p for p in sorted(folder.rglob("*.[pP][dD][fF]")) if not p.is_dir() and not p.name.startswith("._")]
    if not found:
        raise UsageError(f"{folder} holds no PDF files. Give the folder that has the reports.")
    return found
