import math
import os
import time

import pytest

from gridx.errors import UsageError
from gridx.models import ollama as client
from gridx.models.ollama import LlmUnavailableError, Ollama, PromptTooLongError
from tests.servers import TEST_MODEL, chat_reply, faulty_ollama, free_port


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
        ("https://localhost/llm/", "https://localhost:443/llm"),
        ("http://localhost", "http://localhost:80"),
        ("localhost:80", "http://localhost:80"),
        (' "localhost:9" ', "http://localhost:9"),
        ("'http://127.0.0.1:9'", "http://127.0.0.1:9"),
        (":9", "http://127.0.0.1:9"),
        ('""', "http://127.0.0.1:11434"),
        ("::1", "http://[::1]:11434"),
        ("[::1]", "http://[::1]:11434"),
        ("[::]:9", "http://[::1]:9"),
        ("http://ann:word@localhost:9", "http://ann:word@localhost:9"),
    ],
)
def test_hosts_are_read_as_ollama_reads_them(host, url):
    assert Ollama(host=host).url == url


@pytest.mark.parametrize("host", ["localhost:port", "localhost:70000", "[::1", "ftp://localhost"])
def test_what_is_no_address_is_refused(host):
    with pytest.raises(UsageError, match="no Ollama address"):
        _ = Ollama(host=host).url


def test_a_real_server_that_is_too_old_is_refused():
    if not (host := os.environ.get("GRIDX_TEST_OLD_OLLAMA")):
        pytest.skip("GRIDX_TEST_OLD_OLLAMA names no server from before 0.12.11")
    with pytest.raises(LlmUnavailableError, match="Upgrade it"):
        Ollama(TEST_MODEL, host).yes_probability("", "Is water wet? Yes or No.")


def test_an_old_servers_bare_word_is_not_taken_for_certainty():
    with faulty_ollama(lambda n: (200, {"message": {"content": "Yes"}}), version="0.12.10") as server:
        model = Ollama(server.model, server.host)
        with pytest.raises(LlmUnavailableError, match=r"version 0\.12\.10.*Upgrade it to 0\.12\.11"):
            model.yes_probability("", "?")


@pytest.mark.parametrize(
    "error",
    [
        "model requires more system memory (5.3 GiB) than is available (3.3 GiB)",
        "llama runner process has terminated: cudaMalloc failed: out of memory",
        "llama runner process has terminated: signal: killed",
    ],
)
def test_too_little_memory_has_its_own_remedy_and_is_not_tried_again(error):
    with faulty_ollama(lambda n: (500, {"error": error})) as server:
        with pytest.raises(LlmUnavailableError, match=r"too little memory.*smaller one"):
            Ollama(server.model, server.host).yes_probability("", "?")
        assert len(server.chats) == 1


def test_a_pull_ends_well_only_when_the_server_says_so():
    replies = [(200, {"error": "file does not exist"}), (200, {"status": "success"})]
    with faulty_ollama(lambda n: replies[n - 1]) as server:
        with pytest.raises(LlmUnavailableError, match=r"could not pull absent:1b \(file does not exist"):
            Ollama("absent:1b", server.host).pull()
        Ollama("other:1b", server.host).pull()
        Ollama(server.model, server.host).pull()
        assert server.chats == [{"model": "absent:1b"}, {"model": "other:1b"}]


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
