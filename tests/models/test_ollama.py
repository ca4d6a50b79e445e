import math
import time

import pytest

from gridx.errors import UsageError
from gridx.models import ollama as client
from gridx.models.ollama import LlmUnavailableError, Ollama, PromptTooLongError
from tests.servers import chat_reply, faulty_ollama, free_port


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(client, "_RETRY_PAUSES", (0, 0))


def test_a_real_model_follows_the_word_it_is_told(ollama):
    model = Ollama(ollama.model, ollama.host)
    yes, no = (model.yes_probability("", f"Reply with the one word {word}.") for word in ("Yes", "No"))
    assert 0 < no < yes < 1


def test_a_real_server_refuses_a_long_prompt_instead_of_cutting_it(ollama):
    with pytest.raises(PromptTooLongError):
        Ollama(ollama.model, ollama.host).yes_probability("", "water " * 6000)


def test_a_real_reply_that_is_cut_short_is_no_answer(ollama):
    schema = {"type": "object", "properties": {"story": {"type": "string"}}, "required": ["story"]}
    assert Ollama(ollama.model, ollama.host).structured("", "Tell a story.", schema, 2) is None


def test_a_missing_model_gives_the_pull_command(ollama):
    with pytest.raises(LlmUnavailableError, match="`ollama pull absent:1b`"):
        Ollama("absent:1b", ollama.host).yes_probability("", "?")


def test_proxy_variables_are_ignored(ollama, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{free_port()}")
    assert Ollama(ollama.model, ollama.host).yes_probability("", "Is water wet? Yes or No.") is not None


@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("localhost", "http://localhost:11434"),
        ("0.0.0.0:9", "http://127.0.0.1:9"),
        ("https://localhost/llm/", "https://localhost/llm"),
    ],
)
def test_hosts_are_read_as_ollama_reads_them(host, url):
    assert Ollama(host=host).url == url


def test_spellings_of_an_answer_add_up():
    reply = chat_reply(**{"Yes": math.log(0.3), " yes": math.log(0.3), "No": math.log(0.2), "The": math.log(0.2)})
    with faulty_ollama(lambda n: reply) as server:
        assert Ollama(server.model, server.host).yes_probability("", "?") == pytest.approx(0.75)


@pytest.mark.parametrize(
    "reply", [chat_reply(Maybe=-0.1, No=-9), (200, "<html>"), (200, {"message": {"role": "assistant"}})]
)
def test_a_reply_without_yes_or_no_is_no_answer(reply):
    with faulty_ollama(lambda n: reply) as server:
        assert Ollama(server.model, server.host).yes_probability("", "?") is None


def test_a_busy_server_is_tried_again():
    with faulty_ollama(lambda n: (503, {"error": "busy"}) if n < 3 else chat_reply(Yes=0)) as server:
        assert Ollama(server.model, server.host).yes_probability("", "?") == 1


@pytest.mark.parametrize("fault", [lambda n: None, lambda n: (500, {}), lambda n: time.sleep(1)])
def test_retries_are_bounded(fault):
    with faulty_ollama(fault) as server, pytest.raises(LlmUnavailableError, match="ollama serve"):
        Ollama(server.model, server.host, timeout=0.2).yes_probability("", "?")
    assert len(server.chats) == 3


def test_a_relayed_model_gets_no_text_unless_that_is_allowed():
    with faulty_ollama(lambda n: chat_reply(Yes=0), show={"remote_host": "elsewhere"}) as server:
        for model in (server.model, "big:120b-cloud"):
            with pytest.raises(UsageError, match="--allow-cloud"):
                Ollama(model, server.host).yes_probability("", "secret")
        assert not server.chats
        assert Ollama(server.model, server.host, allow_cloud=True).yes_probability("", "?") == 1
