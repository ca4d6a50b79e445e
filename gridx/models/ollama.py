"""A model on an Ollama server."""

import ipaddress
import json
import logging
import math
import os
import re
import time
from contextlib import suppress
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

from gridx.errors import GridxError, UsageError
from gridx.records import Record

DEFAULT_MODEL = "llama3.1:8b"
# All fixed: the server's defaults sample at random, and a new num_ctx reloads the model.
OPTIONS = {"temperature": 0, "seed": 0, "repeat_penalty": 1.0, "num_ctx": 4096}
_PORTS = {"": 11434, "http": 80, "https": 443}
_FIRST_WITH_LOGPROBS = (0, 12, 11)
_CONNECT_SECONDS = 3
_LISTING_SECONDS = 10
_RETRY_PAUSES = (0.5, 2.0)
_TOP_LOGPROBS = 20
# With less of the probability on Yes and No together, the model is saying something else.
_MIN_ANSWER_MASS = 0.05
_OUT_OF_MEMORY = re.compile(r"memory|(?:unable|failed) to allocate|signal: killed", re.IGNORECASE)
_TOO_LONG = re.compile(r"exceeds? .*context", re.IGNORECASE)


class LlmUnavailableError(GridxError):
    """The server or its model cannot be used. The message gives the commands that fix it."""


class PromptTooLongError(GridxError):
    """The prompt does not fit the model's context, and was refused rather than cut."""


class _Token(Record):
    token: str
    logprob: float
    top_logprobs: list["_Token"] | None = None


class _Message(Record):
    content: str = ""


class _Reply(Record):
    message: _Message = _Message.model_construct()
    done_reason: str = ""
    logprobs: list[_Token] | None = None


def server_url(address: str) -> str:
    """An address as the `ollama` command reads OLLAMA_HOST."""
    scheme, _, rest = address.strip().strip("\"'").strip().rpartition("://")
    host, slash, path = rest.partition("/")
    with suppress(ValueError):
        host = f"[{ipaddress.IPv6Address(host)}]"
    try:
        parts = urlsplit(f"//{host}")
        default_port = _PORTS[scheme]
        name, port = parts.hostname or "", parts.port or default_port
    except (KeyError, ValueError) as error:
        raise UsageError(f"{address!r} is no Ollama address. Give one such as localhost:{_PORTS['']}.") from error
    # OLLAMA_HOST is also the server's bind address, where these mean every interface.
    name = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(name, name)
    login = "".join(host.rpartition("@")[:2])
    return f"{scheme or 'http'}://{login}{f'[{name}]' if ':' in name else name}:{port}{slash}{path}".rstrip("/")


class Ollama:
    """It speaks HTTP itself, because Ollama's Python client cannot turn off the cutting of long prompts."""

    def __init__(
        self, model: str = DEFAULT_MODEL, host: str | None = None, *, allow_cloud: bool = False, timeout: float = 300
    ) -> None:
        self.model = model
        self._host = host or os.environ.get("OLLAMA_HOST", "")
        self._allow_cloud = allow_cloud
        self._timeout = timeout

    @cached_property
    def url(self) -> str:
        return server_url(self._host)

    @cached_property
    def digest(self) -> str:
        """The weights' identity. Reading it checks that the model is there and runs on the named server."""
        digest, installed = self._look_up()
        if not digest:
            others = f", or choose one of its models with --llm: {', '.join(installed)}" if installed else ""
            raise LlmUnavailableError(
                f"Ollama at {self.url} has no {self.model}. Run `ollama pull {self.model}`{others}."
            )
        if self._post("/api/show", {"model": self.model}).get("remote_host"):
            self._refuse_cloud()
        return digest

    def pull(self) -> None:
        import httpx

        if self._look_up()[0]:
            return
        logging.getLogger(__name__).info("Ollama is pulling %s.", self.model)
        try:
            # Streamed, so that the timeout is for a stall and not for the whole download.
            with self._http.stream("POST", "/api/pull", json={"model": self.model}) as response:
                last = {}
                for line in filter(None, response.iter_lines()):
                    last = _json_object(line)
        except httpx.HTTPError as error:
            last = {"error": str(error) or type(error).__name__}
        if last.get("status") != "success":
            raise LlmUnavailableError(
                f"Ollama could not pull {self.model} ({last.get('error', 'it stopped early')}). "
                f"Check the name and the network, then run `ollama pull {self.model}`."
            )

    def yes_probability(self, system: str, user: str) -> float | None:
        """P(Yes) against No in the reply's first token, or None if the model gives neither."""
        reply = self._chat(system, user, 1, logprobs=True, top_logprobs=_TOP_LOGPROBS)
        if not reply.logprobs:
            self._refuse_old_server()
            return None
        tokens = reply.logprobs[0].top_logprobs or reply.logprobs[:1]
        yes, no = (sum(math.exp(t.logprob) for t in tokens if _word(t.token) == word) for word in ("yes", "no"))
        return yes / (yes + no) if yes + no >= _MIN_ANSWER_MASS else None

    def text(self, system: str, user: str, max_tokens: int) -> str:
        """The reply, as far as `max_tokens` reach."""
        return self._chat(system, user, max_tokens).message.content

    def structured(self, system: str, user: str, schema: dict[str, Any], max_tokens: int) -> dict[str, Any] | None:
        """The reply as a JSON object, or None if it is cut short or is no such object."""
        reply = self._chat(system, user, max_tokens, format=schema)
        return _json_object(reply.message.content) or None if reply.done_reason == "stop" else None

    def _look_up(self) -> tuple[str | None, list[str]]:
        """The model's digest if the server has it, and the names of all that it has."""
        if self.model.endswith((":cloud", "-cloud")):
            self._refuse_cloud()
        try:
            installed = {entry["model"].lower(): entry["digest"] for entry in self._get("/api/tags")["models"] or []}
        except (KeyError, TypeError) as error:
            raise LlmUnavailableError(
                f"No Ollama answers at {self.url}. With Ollama installed (https://ollama.com), "
                f"run `ollama serve` and `ollama pull {self.model}`."
            ) from error
        name = self.model.lower()
        return installed.get(name) or installed.get(f"{name}:latest"), list(installed)

    def _chat(self, system: str, user: str, max_tokens: int, **fields: Any) -> _Reply:
        # No text leaves before the model is known not to be relayed.
        _ = self.digest
        messages = [{"role": role, "content": text} for role, text in (("system", system), ("user", user)) if text]
        request = {"model": self.model, "messages": messages, "options": OPTIONS | {"num_predict": max_tokens}}
        reply = self._post("/api/chat", request | {"stream": False, "think": False, "truncate": False} | fields)
        try:
            return _Reply.model_validate(reply)
        except ValueError:
            return _Reply()

    def _get(self, path: str) -> dict[str, Any]:
        """Empty if nothing answers in JSON."""
        import httpx

        try:
            return _json_object(self._http.get(path, timeout=_LISTING_SECONDS).text)
        except httpx.HTTPError:
            return {}

    def _post(self, path: str, request: dict[str, Any]) -> dict[str, Any]:
        import httpx

        for pause in (0, *_RETRY_PAUSES):
            time.sleep(pause)
            try:
                response = self._http.post(path, json=request)
            except httpx.HTTPError as error:
                cause = str(error) or type(error).__name__
                continue
            if response.is_success:
                return _json_object(response.text)
            cause = f"{response.status_code} {_json_object(response.text).get('error', response.reason_phrase)}"
            self._refuse_what_retries_cannot_mend(cause)
            if not response.is_server_error and response.status_code != httpx.codes.TOO_MANY_REQUESTS:
                break
        raise LlmUnavailableError(f"Ollama at {self.url} failed ({cause}). Restart it with `ollama serve`.")

    @cached_property
    def _http(self) -> Any:
        import httpx

        # Proxy variables are ignored, so that report text goes to the named server and nowhere else.
        timeout = httpx.Timeout(self._timeout, connect=_CONNECT_SECONDS)
        try:
            return httpx.Client(base_url=self.url, timeout=timeout, trust_env=False)
        except httpx.InvalidURL as error:
            raise UsageError(f"{self._host!r} is no Ollama address ({error}). Give one such as localhost.") from error

    def _refuse_what_retries_cannot_mend(self, cause: str) -> None:
        if _TOO_LONG.search(cause):
            raise PromptTooLongError(f"The text does not fit the context of {self.model}. Split it.")
        if _OUT_OF_MEMORY.search(cause):
            raise LlmUnavailableError(
                f"Ollama has too little memory for {self.model} ({cause}). Close other programs, unload other models "
                "(`ollama ps`, `ollama stop`), or choose a smaller one with --llm, such as llama3.2:3b."
            )
        if "does not support" in cause:
            raise LlmUnavailableError(f"Ollama refused the request ({cause}). Choose a chat model with --llm.")

    def _refuse_old_server(self) -> None:
        """An old server ignores the request for log-probabilities, and its bare word would pass for certainty."""
        version = str(self._get("/api/version").get("version", "unknown"))
        if tuple(map(int, re.findall(r"\d+", version)[:3])) < _FIRST_WITH_LOGPROBS:
            raise LlmUnavailableError(
                f"Ollama at {self.url} (version {version}) gives no log-probabilities, which the judge needs. "
                f"Upgrade it to {'.'.join(map(str, _FIRST_WITH_LOGPROBS))} or later (https://ollama.com)."
            )

    def _refuse_cloud(self) -> None:
        if not self._allow_cloud:
            raise UsageError(
                f"Ollama relays {self.model} to a remote service, which would see your text. "
                "Choose a local model, or pass --allow-cloud."
            )


def _word(token: str) -> str:
    return token.strip(" \n.*\"'").lower()


def _json_object(text: str) -> dict[str, Any]:
    try:
        parsed = json.loads(text)
    except ValueError:
        return {}
    return parsed if isinstance(parsed, dict) else {}
