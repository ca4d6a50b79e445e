"""Label the paragraphs of sustainability reports with GRI disclosures and SDG targets, offline."""

import logging
import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

# Set before any library reads them: gridx sends no telemetry, and stdout is for data.
os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", ORT_DISABLE_TELEMETRY="1", RAY_USAGE_STATS_ENABLED="0")
os.environ.setdefault("LANCE_LOG", "error")
os.environ.setdefault("LANCEDB_LOG", "error")

logging.getLogger(__name__).setLevel(logging.INFO)

if TYPE_CHECKING:
    from gridx.api.claims import ClaimExtractor
    from gridx.api.classifier import SdgClassifier
    from gridx.api.evaluate import evaluate
    from gridx.api.inspection import inspect
    from gridx.api.installation import Installation
    from gridx.api.labeller import Labeller
    from gridx.api.store import Store
    from gridx.api.taxonomy import Taxonomy
    from gridx.errors import GridxError
    from gridx.judging.judge import OllamaJudge

__all__ = [
    "ClaimExtractor",
    "GridxError",
    "Installation",
    "Labeller",
    "OllamaJudge",
    "SdgClassifier",
    "Store",
    "Taxonomy",
    "evaluate",
    "inspect",
]

_MODULES = {
    "ClaimExtractor": "api.claims",
    "GridxError": "errors",
    "Installation": "api.installation",
    "Labeller": "api.labeller",
    "OllamaJudge": "judging.judge",
    "SdgClassifier": "api.classifier",
    "Store": "api.store",
    "Taxonomy": "api.taxonomy",
    "evaluate": "api.evaluate",
    "inspect": "api.inspection",
}


def __getattr__(name: str) -> Any:
    """Import a public name on first use, so that no command pays for another's libraries."""
    if name not in _MODULES:
        raise AttributeError(f"module 'gridx' has no attribute {name!r}")
    return getattr(import_module(f"gridx.{_MODULES[name]}"), name)
