"""Fills the page's template, one report at a time."""

import base64
import hashlib
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gridx.analysis.audit.auditor import Auditor
from gridx.analysis.page.data import Json, is_narrowed, report_data, vocabulary
from gridx.analysis.peers import Peers, warn_of_missing_cells
from gridx.errors import UsageError
from gridx.figures.records import Figure
from gridx.progress import Progress, counted
from gridx.spreadsheets.atomic import replacing
from gridx.store.records import Filter, Report, StoredParagraph, display_names
from gridx.store.snapshot import Snapshot
from gridx.taxonomy.catalog import Catalog

_FOLDER = Path(__file__).parent
_STYLES = ("base", "figures", "coverage", "quotes", "print")
# They share one scope: first the parts, then the views, then what joins them.
_SCRIPTS = (
    *("dom", "format", "glossary", "data", "address", "filters", "phrase", "csv", "controls", "decisions"),
    *("quotes", "labels", "paragraphs", "figures", "figure_charts", "figure_panel", "coverage", "heatmap", "audit"),
    *("review", "panel", "print", "main"),
)


def write_page(
    path: Path,
    title: str | None,
    snapshot: Snapshot,
    reports: Sequence[Report],
    wanted: Filter,
    auditor: Callable[[Report, Sequence[StoredParagraph], Sequence[Figure]], Auditor],
    catalog: Catalog,
    progress: Progress,
) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"{path} would not open as a page. End its name with .html.")
    peers, names, folder = Peers(snapshot), display_names(snapshot.reports()), path.resolve().parent

    def data() -> Iterable[Json]:
        for report in counted(reports, "Auditing", progress):
            paragraphs, name = snapshot.paragraphs_of(report), names[report.report_id]
            figures = peers.figures(report, all_years=True, paragraphs=paragraphs)
            findings = auditor(report, paragraphs, figures).findings()
            yield report_data(report, name, folder, paragraphs, figures, findings, wanted, catalog)

    settings = {
        "made": datetime.now().astimezone().isoformat(),
        "is_narrowed": is_narrowed(wanted),
        "shows_rejected": wanted.include_rejected or "rejected" in wanted.verdict,
    }
    _fill(path, title or _title_of(reports), data(), vocabulary(catalog, peers.indicators), settings)
    warn_of_missing_cells(reports)


def _fill(path: Path, title: str, reports: Iterable[Json], names: Json, settings: Json) -> None:
    """Reports' words enter only as escaped JSON, and the page's policy lets no other script or any request run."""
    environment = Environment(loader=FileSystemLoader(_FOLDER), autoescape=True, undefined=StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    script = "\n".join((_FOLDER / "scripts" / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
    style = "\n".join((_FOLDER / "styles" / f"{name}.css").read_text(encoding="utf-8") for name in _STYLES)
    parts = environment.get_template("page.html").generate(
        title=title,
        reports=reports,
        vocabulary=names,
        settings=settings,
        script=script,
        style=style,
        script_hash=_hash(script),
        style_hash=_hash(style),
    )
    with replacing(path) as temporary, temporary.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(parts)


def _title_of(reports: Sequence[Report]) -> str:
    if len(reports) > 1:
        return f"{len(reports):,} sustainability reports"
    (report,) = reports
    return f"{report.company} {report.year or ''}".strip() if report.company else report.report


def _hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
