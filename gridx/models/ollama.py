"""A model on an Ollama server."""

import json
import logging
import math
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any

from gridx.errors import GridxError, UsageError

DEFAULT_MODEL = "llama3.1:8b"
# All fixed: the server's defaults sample at random, and a new num_ctx reloads the model.
OPTIONS = {"temperature": 0, "seed": 0, "repeat_penalty": 1.0, "num_ctx": 4096}
_PORT = 11434
_CONNECT_SECONDS = 3
_LISTING_SECONDS = 10
_RETRY_PAUSES = (0.5, 2.0)
_TOP_LOGPROBS = 20
# With less of the probability on Yes and No together, the model is saying something else.
_MIN_ANSWER_MASS = 0.05


class LlmUnavailableError(GridxError):
    """The server or its model cannot be used. The message gives the commands that fix it."""


class PromptTooLongError(GridxError):
    """The prompt does not fit the model's context, and was refused rather than cut."""


class Ollama:
    def __init__(
        self, model: str = DEFAULT_MODEL, host: str | None = None, *, allow_cloud: bool = False, timeout: float = 300
    ) -> None:
        self.model = model
        self._host = host or os.environ.get("OLLAMA_HOST") or "127.0.0.1"
        self._allow_cloud = allow_cloud
        self._timeout = timeout

    @cached_property
    def url(self) -> str:
        import httpx

        host, bare = self._host.strip(), "://" not in self._host
        try:
            url = httpx.URL(f"http://{host}" if bare else host)
        except httpx.InvalidURL as error:
            raise UsageError(f"{host!r} is no Ollama address ({error}). Give one such as localhost:{_PORT}.") from error
        # OLLAMA_HOST is also the server's bind address, where these mean every interface.
        if url.host in ("", "0.0.0.0", "::"):
            url = url.copy_with(host="127.0.0.1")
        return str(url.copy_with(port=_PORT) if bare and not url.port else url).rstrip("/")

    @cached_property
    def digest(self) -> str:
        """The weights' identity. Reading it checks that the model is there and runs on the named server."""
        digest, installed = self._look_up()
        if not digest:
            others = f", or choose one of its models with --llm: {', '.join(installed)}" if installed else ""
            raise LlmUnavailableError(
                f"Ollama at {self.url} has no {self.model}. Run `ollama pull {self.model}`{others}."
            )
        # The client's own `show` drops this field.
        if self._post("/api/show", {"model": self.model}).get("remote_host"):
            self._refuse_cloud()
        return digest

    def pull(self) -> None:
        if not self._look_up()[0]:
            logging.getLogger(__name__).info("Ollama is pulling %s.", self.model)
            with self._client(self._timeout, f"Ollama could not pull {self.model}.") as client:
                for _ in client.pull(self.model, stream=True):
                    pass

    def yes_probability(self, system: str, user: str) -> float | None:
        """P(Yes) against No in the reply's first token, or None if the model gives neither."""
        reply = self._chat(system, user, 1, logprobs=True, top_logprobs=_TOP_LOGPROBS)
        if reply is None:
            return None
        if not reply.logprobs:
            # Servers before 0.12.11 give only the word.
            return {"yes": 1.0, "no": 0.0}.get(_word(reply.message.content or ""))
        tokens = reply.logprobs[0].top_logprobs or reply.logprobs[:1]
        yes, no = (sum(math.exp(t.logprob) for t in tokens if _word(t.token) == word) for word in ("yes", "no"))
        return yes / (yes + no) if yes + no >= _MIN_ANSWER_MASS else None

    def structured(self, system: str, user: str, schema: dict[str, Any], max_tokens: int) -> dict[str, Any] | None:
        """The reply as a JSON object, or None if it is cut short or is no such object."""
        reply = self._chat(system, user, max_tokens, format=schema)
        if reply is None or reply.done_reason != "stop":
            return None
        try:
            parsed = json.loads(reply.message.content or "")
        except ValueError:
            return None
        return parsed if isinstance(parsed, dict) else None

    def _look_up(self) -> tuple[str | None, list[str]]:
        """The model's digest if the server has it, and the names of all that it has."""
        if self.model.endswith((":cloud", "-cloud")):
            self._refuse_cloud()
        with self._client(_LISTING_SECONDS, f"No Ollama answers at {self.url}.") as client:
            installed = {entry.model.lower(): entry.digest for entry in client.list().models}
        name = self.model.lower()
        return installed.get(name) or installed.get(f"{name}:latest"), list(installed)

    @contextmanager
    def _client(self, timeout: float, failure: str) -> Iterator[Any]:
        import httpx

        ollama, url = _import_ollama(), self.url
        try:
            with ollama.Client(url, timeout=timeout, trust_env=False, follow_redirects=False) as client:
                yield client
        except (ConnectionError, httpx.HTTPError, ollama.ResponseError, ValueError, TypeError) as error:
            raise LlmUnavailableError(
                f"{failure} With Ollama installed (https://ollama.com), "
                f"run `ollama serve` and `ollama pull {self.model}`."
            ) from error

    def _chat(self, system: str, user: str, max_tokens: int, **fields: Any) -> Any:
        # No text leaves before the model is known not to be relayed.
        _ = self.digest
        messages = [{"role": role, "content": text} for role, text in (("system", system), ("user", user)) if text]
        request = {"model": self.model, "messages": messages, "options": OPTIONS | {"num_predict": max_tokens}}
        # Sent directly, because the Python client cannot turn truncation off.
        reply = self._post("/api/chat", request | {"stream": False, "think": False, "truncate": False} | fields)
        try:
            return _import_ollama().ChatResponse.model_validate(reply)
        except ValueError:
            return None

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
            if response.status_code == httpx.codes.BAD_REQUEST and "context" in cause:
                raise PromptTooLongError(f"The text does not fit the context of {self.model}. Split it.")
            if not response.is_server_error and response.status_code != httpx.codes.TOO_MANY_REQUESTS:
                break
        raise LlmUnavailableError(f"Ollama at {self.url} failed ({cause}). Restart it with `ollama serve`.")

    @cached_property
    def _http(self) -> Any:
        import httpx

        # Proxy variables are ignored, so that report text goes to the named server and nowhere else.
        timeout = httpx.Timeout(self._timeout, connect=_CONNECT_SECONDS)
        return httpx.Client(base_url=self.url, timeout=timeout, trust_env=False)

    def _refuse_cloud(self) -> None:
        if not self._allow_cloud:
            raise UsageError(
                f"Ollama relays {self.model} to a remote service, which would see your text. "
                "Choose a local model, or pass --allow-cloud."
            )


@cache
def _import_ollama() -> Any:
    """The library builds a client as it is imported, and fails on a proxy variable that it cannot parse."""
    before = os.environ.get("no_proxy")
    os.environ["no_proxy"] = "*"
    try:
        import ollama
    finally:
        os.environ.pop("no_proxy") if before is None else os.environ.update(no_proxy=before)
    return ollama


def _word(token: str) -> str:
    return token.strip(" \n.*\"'").lower()


def _json_object(text: str) -> dict[str, Any]:
    try:
        parsed = json.loads(text)
    except ValueError:
        return {}
    return parsed if isinstance(parsed, dict) else {}
