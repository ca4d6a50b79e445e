"""Writing a file so that a failure leaves the old one in place."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gridx.errors import GridxError

_WAITS_SECONDS = (0.02, 0.1, 0.5)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary path with the same suffix, which takes the place of `path` if the block succeeds."""
    if path.is_dir():
        raise GridxError(f"{path} is a folder. Give the name of a file to write.")
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".gridx-{secrets.token_hex(6)}{path.suffix}")
    try:
        yield temporary
        _replace(temporary, path)
    except PermissionError as error:
        raise GridxError(f"{path} cannot be written. Close it if it is open, or choose another place.") from error
    finally:
        temporary.unlink(missing_ok=True)


def _replace(temporary: Path, path: Path) -> None:
    """Windows refuses while any process has either file open, as a reader or a virus scanner does for a moment."""
    for seconds in _WAITS_SECONDS:
        with suppress(PermissionError):
            temporary.replace(path)
            return
        time.sleep(seconds)
    temporary.replace(path)
