"""The packages that a small installation leaves out, and how to get them."""

from importlib.util import find_spec

from gridx.errors import GridxError

_LEFT_OUT = ("torch", "transformers", "sentence_transformers", "onnx")
REMEDY = "In gridx's folder, run `python scripts/run.py install`."


def is_left_out(error: ModuleNotFoundError) -> bool:
    return error.name in _LEFT_OUT


def missing() -> list[str]:
    return [name for name in _LEFT_OUT if not find_spec(name)]


def require_torch(user: str) -> None:
    """Call it before any long work. It imports nothing."""
    if names := missing():
        raise GridxError(f"{user} needs packages that are not installed ({', '.join(names)}). {REMEDY}")
