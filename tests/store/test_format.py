import json
import os
import shutil
import subprocess
from importlib import import_module

import pydantic
import pytest

import gridx
from gridx.store.reviews import Quote, place
from tests.reports import GRIDX, contents


@pytest.mark.parametrize(
    "command", [["search", "water"], ["reports"], ["export"], ["validate"], ["relabel"], ["remove", "a"]]
)
def test_a_mistyped_store_is_an_error_and_creates_nothing(run, tmp_path, command):
    result = run(*command, "--store", tmp_path / "typo")
    assert (result.exit_code, "no gridx store" in result.stderr) == (1, True)
    assert not (tmp_path / "typo").exists()


def test_a_newer_format_is_refused(store):
    manifest = store.path / "gridx.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": 99}))
    with pytest.raises(gridx.GridxError, match="Upgrade gridx"):
        store.reports()


def test_vectors_of_two_encoders_never_mix(store, sample_pdf):
    with pytest.raises(gridx.GridxError, match="cannot mix"):
        gridx.Store(store.path, indexes="mpnet").index(sample_pdf)


def test_a_reader_keeps_its_view_while_a_report_is_replaced(store):
    snapshot = store._snapshot()
    before = list(snapshot.paragraphs())
    store.relabel(ignore_content_index=True)
    assert list(snapshot.paragraphs()) == before
    assert list(store._snapshot().paragraphs()) != before


def test_old_generations_are_collected(store):
    before = contents(store)
    store.relabel(ignore_content_index=True)
    store.relabel(ignore_content_index=False)
    assert contents(store) == before
    assert store._db.table("paragraphs").count_rows() == len(before)


def test_a_review_follows_its_quote_into_a_new_parse():
    paragraphs = [
        Quote(0, 3, "We cut waste by half. We also planted 400 trees near the mill."),
        Quote(1, 4, "Sales rose."),
    ]
    assert place(4, "We also planted 400 trees near the mill", paragraphs) == [0]
    assert place(4, "Nobody was hurt at the mill", paragraphs) == []


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace, to take hard links away")
def test_a_disk_without_hard_links_is_named_as_the_cause(store):
    like_exfat = [
        "strace",
        "-f",
        "--seccomp-bpf",
        "-o",
        os.devnull,
        "--trace=link,linkat",
        "--inject=link,linkat:error=EPERM",
    ]
    command = [*like_exfat, *GRIDX, "metadata", "sample.pdf", "--sector", "Mining", "--store", store.path]
    assert "this disk has no hard links" in subprocess.run(command, capture_output=True, text=True).stderr
    assert store.reports()[0].sector is None


def test_importing_lancedb_leaves_pydantic_as_it_was_and_its_client_validating():
    client = import_module("lance_namespace_urllib3_client")
    assert pydantic.validate_call is import_module("pydantic.validate_call_decorator").validate_call
    with pytest.raises(pydantic.ValidationError):
        client.TableApi().describe_table(id=None, describe_table_request=None)


def test_a_damaged_table_is_reported_without_the_place_in_lances_source(store):
    for manifest in store.path.glob("reports.lance/_versions/*.manifest"):
        manifest.write_bytes(bytes(40))
    with pytest.raises(gridx.GridxError, match="the reports table is missing or damaged") as raised:
        store.reports()
    assert ".rs:" not in str(raised.value)
