"""Decides which stages each file still needs."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gridx.fingerprints import file_sha256
from gridx.indexing.corrected_files import may_correct
from gridx.indexing.files import identify
from gridx.indexing.stages import Job
from gridx.labelling.scorer import Scorer
from gridx.models.embedding import RECIPE
from gridx.reading.limits import READER_VERSION
from gridx.records import Method, Policy
from gridx.store.records import INDEXED, Report, Settings
from gridx.store.snapshot import Snapshot


@dataclass(frozen=True)
class Request:
    """What the user asked for. A method, policy, OCR or separate index that is not named stays as a report has it."""

    method: Method | None = None
    policy: Policy | None = None
    ignore_content_index: bool | None = None
    ocr: bool = False
    content_index: Path | None = None
    timeout: float | None = None

    def labelling(self, scorer: Scorer) -> dict[str, Any]:
        """The settings of the labelling stage that it changes."""
        asked = {"method": self.method, "policy": self.policy, "ignore_content_index": self.ignore_content_index}
        made_by = {"labeller": scorer.fingerprint, "network": scorer.network.identity.revision}
        return made_by | {name: value for name, value in asked.items() if value is not None}


@dataclass
class Plan:
    to_read: list[Job] = field(default_factory=list)
    to_relabel: list[Job] = field(default_factory=list)
    unchanged: list[Report] = field(default_factory=list)
    copies: list[tuple[Report, Report]] = field(default_factory=list)
    """Files with the bytes of another report, and that report."""
    unopened: list[Report] = field(default_factory=list)
    attributes: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By report id, the names, paths and metadata to set on reports that the store holds."""
    superseded: dict[str, list[Report]] = field(default_factory=dict)
    """By report id, the stored reports whose path its file has taken."""


def plan_indexing(
    files: Mapping[Path, Mapping[str, Any]], snapshot: Snapshot, scorer: Scorer, request: Request
) -> Plan:
    """`files` gives each file's metadata."""
    plan, held = Plan(), {report.report_id: report for report in snapshot.all_reports()}
    identified = {path: identify(path).model_copy(update=metadata) for path, metadata in files.items()}
    now_at = {_place(found): found.report_id for found in identified.values()}
    # A report that this run finds under another name has moved, and is not superseded.
    found_ids, displaced = set(now_at.values()), defaultdict(list)
    for old in snapshot.reports():
        if old.report_id not in found_ids:
            displaced[_place(old)].append(old)
    seen: dict[str, Report] = {}
    for path, found in identified.items():
        if found.status != INDEXED:
            plan.unopened.append(found)
            continue
        stored = held.get(found.report_id)
        report = stored if stored and stored.status == INDEXED else found
        earlier = [old for old in displaced.pop(_place(found), []) if may_correct(found, old)]
        plan.superseded.setdefault(found.report_id, []).extend(earlier)
        if found.report_id in seen:
            plan.copies.append((found, seen[found.report_id]))
            continue
        stays = Path(report.path).exists() and now_at.get(_place(report), report.report_id) == report.report_id
        attributes = {} if stays and not earlier else found.model_dump(include={"report", "path"})
        plan.attributes[report.report_id] = attributes = attributes | dict(files[path])
        seen[report.report_id] = report = report.model_copy(update=attributes)
        job = _job(path, report, report if report.settings or not earlier else earlier[-1], snapshot, scorer, request)
        if report.settings == job.settings:
            plan.unchanged.append(report)
        elif report.settings and report.settings.reads_like(job.settings):
            plan.to_relabel.append(job)
        else:
            plan.to_read.append(job)
    return plan


def plan_relabelling(reports: Iterable[Report], scorer: Scorer, request: Request) -> Plan:
    plan = Plan()
    for report in reports:
        assert report.settings
        settings = report.settings.model_copy(update=request.labelling(scorer))
        if settings == report.settings:
            plan.unchanged.append(report)
        else:
            plan.to_relabel.append(Job(Path(report.path), report, settings))
    return plan


def _place(report: Report) -> str:
    """The same for one file, however its path was spelled."""
    return os.path.normcase(os.path.realpath(report.path))


def _job(path: Path, report: Report, like: Report, snapshot: Snapshot, scorer: Scorer, request: Request) -> Job:
    """What the request does not name is taken from the report `like`."""
    chosen = like.settings.model_dump() if like.settings else {}
    chosen |= {"reader": str(READER_VERSION), "encoder": scorer.encoder, "recipe": RECIPE, **request.labelling(scorer)}
    kept = None
    if request.ocr:
        chosen["ocr"] = True
    if request.content_index:
        chosen["content_index_file"] = file_sha256(request.content_index)
    elif chosen.get("content_index_file"):
        kept = snapshot.content_index(like)
    return Job(path, report, Settings(**chosen), request.content_index, kept, request.timeout)
