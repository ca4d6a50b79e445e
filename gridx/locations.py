"""Where gridx keeps its shipped data and its cache."""

import os
from pathlib import Path

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).parent
# A wheel holds the data inside the package; a checkout holds it alongside.
_DATA = _PACKAGE if (_PACKAGE / "indexes").is_dir() else _PACKAGE.parent

INDEXES = _DATA / "indexes"
PROMPTS = _DATA / "prompts"


def home() -> Path:
    """The folder for converted encoders, judge thresholds and the user's default models."""
    return Path(os.environ.get("GRIDX_HOME") or user_cache_path("gridx"))
