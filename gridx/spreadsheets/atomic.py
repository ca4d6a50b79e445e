"""Writing a file so that a failure leaves the old one in place."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gridx.errors import GridxError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary path with the same suffix, which takes the place of `path` if the block succeeds."""
    if path.is_dir():
        raise GridxError(f"{path} is a folder. Give the name of a file to write.")
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".gridx-{secrets.token_hex(6)}{path.suffix}")
    try:
        yield temporary
        temporary.replace(path)
    except PermissionError as error:
        raise GridxError(f"{path} cannot be written. Close it if it is open, or choose another place.") from error
    finally:
        temporary.unlink(missing_ok=True)
