"""Reads PDFs in a child process, so that one which hangs or crashes the parser costs that file only.

It is a plain subprocess: `multiprocessing` would import the caller's script again.
"""

import contextlib
import faulthandler
import json
import logging
import os
import subprocess
import sys
import threading
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

from gridx.child_python import command_for
from gridx.errors import GridxError, UnreadableReportError
from gridx.records import Document

TIMEOUT_SECONDS = 600
OCR_TIMEOUT_SECONDS = 7200
_ORPHAN_GRACE_SECONDS = 30
# A longer wait overflows on Windows, where it is counted in milliseconds.
_LONGEST_TIMER_SECONDS = 1_000_000
# In a process group of its own, Ctrl-C reaches only the parent, which then ends the child.
if sys.platform == "win32":
    _OWN_GROUP: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _OWN_GROUP: dict[str, Any] = {"process_group": 0}


class ReaderProcess:
    """Started on first use, and again after a file has killed it."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[str] | None = None

    def read(self, path: Path, *, ocr: bool, content_index: Path | None, timeout: float | None) -> Document:
        timeout = min(timeout or (OCR_TIMEOUT_SECONDS if ocr else TIMEOUT_SECONDS), _LONGEST_TIMER_SECONDS)
        request = {"path": path, "ocr": ocr, "content_index": content_index, "timeout": timeout}
        line, timed_out = self._exchange(json.dumps(request, default=str), timeout)
        if not line.endswith("\n"):
            self.close()
            if timed_out:
                message = f"{path.name} was not read within {timeout:g} seconds. Raise --timeout, or export it again."
                raise UnreadableReportError("timed-out", message)
            raise UnreadableReportError("crashed", f"{path.name} crashed the PDF parser. Export it to PDF again.")
        reply = json.loads(line)
        for notice in reply["notices"]:
            logging.getLogger(__name__).warning("%s", notice)
        if "document" in reply:
            return Document.model_validate(reply["document"])
        raise UnreadableReportError(reply["status"], reply["cause"])

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()
            with contextlib.suppress(OSError, ValueError):
                child.communicate()

    def _exchange(self, request: str, timeout: float) -> tuple[str, bool]:
        """The reply's line, which is unfinished if the child died, and whether its time ran out."""
        child, timed_out = self._send(request), threading.Event()
        assert child.stdout

        def give_up() -> None:
            timed_out.set()
            child.kill()

        watchdog = threading.Timer(timeout, give_up)
        watchdog.daemon = True
        watchdog.start()
        try:
            return child.stdout.readline(), timed_out.is_set()
        finally:
            watchdog.cancel()

    def _send(self, request: str) -> "subprocess.Popen[str]":
        if self._child is None or self._child.poll() is not None:
            command = command_for(__name__)
            pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
            self._child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=nowhere, text=True, **_OWN_GROUP)
        # The child may have died just now. On Windows that is no BrokenPipeError.
        with contextlib.suppress(OSError):
            print(request, file=self._child.stdin, flush=True)
        return self._child


def _reply(request: dict[str, Any]) -> dict[str, Any]:
    from gridx.reading.document import read_document

    path, source = Path(request["path"]), request["content_index"] and Path(request["content_index"])
    try:
        return {"document": read_document(path, ocr=request["ocr"], content_index=source).model_dump()}
    except UnreadableReportError as error:
        return {"status": error.status, "cause": error.message}
    except (GridxError, OSError) as error:
        return {"status": "failed", "cause": str(error)}
    except Exception as error:  # One file's fault, even a bug of ours, must not end the run.
        return {"status": "crashed", "cause": f"{path.name} broke the reader ({error!r}). Export it to PDF again."}


def _serve() -> None:
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    # Whatever a library prints must not land among the replies.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    notices = BufferingHandler(sys.maxsize)
    logging.getLogger("gridx").addHandler(notices)
    for line in sys.stdin:
        request = json.loads(line)
        # If the parent has been killed, nobody else will end a parser that hangs.
        faulthandler.dump_traceback_later(request["timeout"] + _ORPHAN_GRACE_SECONDS, exit=True)
        reply = _reply(request) | {"notices": [record.getMessage() for record in notices.buffer]}
        faulthandler.cancel_dump_traceback_later()
        notices.flush()
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    _serve()
