"""Fills the page's template, one report at a time."""

import base64
import hashlib
from collections.abc import Iterable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gridx.analysis.page.data import Json, vocabulary
from gridx.spreadsheets.atomic import replacing
from gridx.taxonomy.catalog import Catalog

_FOLDER = Path(__file__).parent
# They share one scope, and each uses those before it.
_SCRIPTS = ("dom.js", "model.js", "quotes.js", "charts.js", "heatmap.js", "audit.js", "main.js")


def write_page(path: Path, title: str, reports: Iterable[Json], catalog: Catalog, show_rejected: bool) -> None:
    """Reports' words enter only as escaped JSON, and the page's policy lets no other script or any request run."""
    environment = Environment(loader=FileSystemLoader(_FOLDER), autoescape=True, undefined=StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    script = "\n".join((_FOLDER / name).read_text(encoding="utf-8") for name in _SCRIPTS)
    style = (_FOLDER / "page.css").read_text(encoding="utf-8")
    parts = environment.get_template("page.html").generate(
        title=title,
        reports=reports,
        vocabulary=vocabulary(catalog),
        show_rejected=show_rejected,
        script=script,
        style=style,
        script_hash=_hash(script),
        style_hash=_hash(style),
    )
    with replacing(path) as temporary, temporary.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(parts)


def _hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
