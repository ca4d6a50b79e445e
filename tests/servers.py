"""The real Ollama that judge tests use, and a stand-in that only injects faults."""

import json
import os
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from gridx.judging.judge import TRIAL_PROMPT
from gridx.models.ollama import LlmUnavailableError, Ollama

TEST_MODEL = "smollm2:135m"


def real_ollama():
    server = Ollama(TEST_MODEL, os.environ.get("GRIDX_TEST_OLLAMA", "127.0.0.1:11434"))
    try:
        assert server.digest
    except LlmUnavailableError as error:
        # In CI a missing server must not pass for success.
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
    return SimpleNamespace(host=server.url, model=TEST_MODEL)


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def chat_reply(**logprobs):
    top = [{"token": token, "logprob": logprob} for token, logprob in logprobs.items()]
    message = {"role": "assistant", "content": top[0]["token"]}
    return 200, {"message": message, "done": True, "logprobs": [top[0] | {"top_logprobs": top}]}


@contextmanager
def faulty_ollama(chat, show=None, version="0.24.0", trial=None):
    """`chat(n)` gives the status and body for the nth chat request, or None to drop the connection.

    The question that tries a judge out is not counted. It gets `trial`, or a Yes.
    """
    chats = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.reply(200, {"models": [{"model": "faulty:latest", "digest": "f" * 64}], "version": version})

        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if self.path == "/api/show":
                self.reply(200, show or {})
                return
            if request.get("messages", [{}])[-1].get("content") == TRIAL_PROMPT:
                self.reply(*trial or chat_reply(Yes=0))
                return
            chats.append(request)
            if reply := chat(len(chats)):
                self.reply(*reply)

        def reply(self, status, body):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *args: None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield SimpleNamespace(host=f"127.0.0.1:{server.server_port}", model="faulty", chats=chats)
        finally:
            server.shutdown()
