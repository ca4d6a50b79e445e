import csv
import subprocess
import sys

import pytest

import gridx
from gridx.classifiers.store_texts import StoreTexts
from gridx.fingerprints import file_sha256
from gridx.models.network import Network
from gridx.store.database import Database
from gridx.store.records import Filter
from gridx.store.snapshot import Snapshot

train = gridx.SdgClassifier.train


class AcceptsWater:
    name = identity = "water"
    threshold, concurrency = 0.5, 1

    def p_yes(self, prompt):
        return float("GRI 303" in prompt)


def pairs(store, wanted=None, policy=None):
    examples = StoreTexts.read(store.path, wanted or Filter(), policy).source.examples
    return {(example.text, goal) for example in examples for goal in example.goals}


def exported(store, **filters):
    return {(row["text"], row["sdg"]) for row in store.rows(**filters) if row["sdg"]}


def test_a_store_trains_on_its_labels_without_embedding_again(sample_store, monkeypatch, tmp_path):
    read, original = [], Network.read
    monkeypatch.setattr(Network, "read", lambda self, texts, *rest: read.extend(texts) or original(self, texts, *rest))
    card = train(store=sample_store.path, out=tmp_path).card
    assert not any(text in again for text, _ in pairs(sample_store) if len(text) > 40 for again in read)
    assert card.data[0].texts == len(StoreTexts.read(sample_store.path, Filter()).source.examples)
    assert card.unseen_goals == []


def test_an_unreviewed_store_leans_on_the_labeller(sample_store, tmp_path):
    assert train(store=sample_store.path, out=tmp_path).card.parameters["trust"] == 30


def test_the_default_method_teaches_its_goals_as_well_as_its_labels(sample_store):
    goals = {(p.text, goal) for p in Snapshot(Database(sample_store.path)).paragraphs() for goal in p.goals}
    assert pairs(sample_store) == exported(sample_store) | goals


def test_the_paper_method_teaches_its_labels_alone(store):
    store.relabel(method="paper")
    assert pairs(store) == exported(store)


def test_another_policy_leaves_the_store_as_it_was(store):
    def contents():
        return {path: file_sha256(path) for path in store.path.rglob("*") if path.is_file()}

    store.relabel(method="paper")
    before, conservative = contents(), pairs(store)
    permissive = pairs(store, policy="permissive")
    assert permissive > conservative
    assert contents() == before


def test_training_on_a_store_leaves_faiss_out_of_a_process_that_may_need_pytorch(sample_store, tmp_path):
    script = (
        "import sys, gridx; gridx.SdgClassifier.train(store=sys.argv[1], policy='permissive', out=sys.argv[2],"
        "kind='tfidf-svm');"
        "print({'faiss', 'torch'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, sample_store.path, tmp_path]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "set()\n"


def test_validated_only_keeps_what_the_judge_accepted(store):
    everything = pairs(store)
    store.validate(AcceptsWater(), judge_all=True)
    accepted = pairs(store, Filter(verdict=("accepted",)))
    assert exported(store, gri="303") <= accepted == exported(store, verdict="accepted") < everything


def test_validated_only_needs_verdicts(sample_store, tmp_path):
    with pytest.raises(gridx.GridxError, match="gridx validate"):
        train(store=sample_store.path, validated_only=True, out=tmp_path)


def test_a_label_that_a_person_rejected_is_not_learned(store, tmp_path):
    before = pairs(store)
    store.export_review(tmp_path / "review.csv", sdg=6)
    with (tmp_path / "review.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row | {"verdict": "no"} for row in csv.DictReader(file)]
    with (tmp_path / "review.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    store.import_review(tmp_path / "review.csv")
    assert pairs(store) == {(text, goal) for text, goal in before if goal != 6} != before
