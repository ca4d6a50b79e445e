import subprocess
import sys

import pytest

from gridx import ClaimExtractor, GridxError
from gridx.store.database import Database
from gridx.store.snapshot import Snapshot


def asked_sentences(replies):
    sentences = [user for _, user in replies.asked]
    replies.asked.clear()
    return sentences


@pytest.fixture
def emissions(replies):
    replies.script["emissions"] = {"claims": [{"aspect": "emissions", "action": "implemented"}]}
    return ClaimExtractor(prompt="few-shot")


def test_claims_are_stored_with_their_paragraphs_and_not_extracted_twice(store, replies, emissions):
    first = list(store.extract_claims(emissions))
    assert {p.text[c.start : c.end].lower() for p in first for c in p.claims} == {"emissions"}
    assert "table" not in {paragraph.kind for paragraph in first}
    asked_sentences(replies)
    assert list(store.extract_claims(emissions)) == first
    assert asked_sentences(replies) == []


def test_an_interrupted_run_resumes(store, replies, emissions):
    def interrupt(task, done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        store.extract_claims(emissions, progress=interrupt)
    before = asked_sentences(replies)
    store.extract_claims(emissions)
    after = asked_sentences(replies)
    assert before
    assert after
    assert set(before).isdisjoint(after)


def test_an_unreadable_reply_is_asked_for_again(store, replies, emissions):
    readable, replies.script["emissions"] = replies.script["emissions"], None
    assert list(store.extract_claims(emissions)) == []
    replies.script["emissions"] = readable
    assert list(store.extract_claims(emissions))


def test_another_extractor_replaces_the_claims(store, replies, emissions):
    assert list(store.extract_claims(emissions))
    replies.script.clear()
    assert list(store.extract_claims(ClaimExtractor(prompt="zero-shot"))) == []


def test_an_unknown_report_is_refused(store, emissions):
    with pytest.raises(GridxError, match="absent"):
        store.extract_claims(emissions, report="absent.pdf")


def test_only_paragraphs_on_a_topic_are_read_and_the_others_once_they_are(store, replies, emissions):
    def read():
        store.extract_claims(emissions)
        paragraphs = list(Snapshot(Database(store.path)).paragraphs())
        assert None not in [paragraph.claims for paragraph in paragraphs]
        return " ".join(asked_sentences(replies)), paragraphs

    asked, paragraphs = read()
    idle = [it.text[:30] for it in paragraphs if it.kind == "text" and not (it.annotations or it.goals)]
    assert idle
    assert not any(opening in asked for opening in idle)
    store.relabel(method="paper")
    asked, _ = read()
    assert all(opening in asked for opening in idle)


@pytest.mark.parametrize("trained", [False, True])
def test_a_store_beside_faiss_gets_claims_without_pytorch(store, tiny, trained):
    script = (
        "import sys, faiss, gridx; extractor = gridx.ClaimExtractor(sys.argv[2]);"
        "print(bool(list(gridx.Store(sys.argv[1]).extract_claims(extractor))), 'torch' in sys.modules)"
    )
    command = [sys.executable, "-c", script, store.path, tiny.model if trained else "shipped"]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "True False\n"
