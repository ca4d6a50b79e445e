import numpy as np
import pytest

from gridx.labelling.descriptions import LabelText
from gridx.labelling.index import LabelIndex

CODES = ["a", "b", "c"]
TEXTS = [LabelText(("a", "b") if row == 7 else (CODES[row % 3],), f"text {row}", row >= 3) for row in range(30)]


def unit_vectors(count, seed):
    vectors = np.random.default_rng(seed).normal(size=(count, 16)).astype(np.float32)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


VECTORS = unit_vectors(30, seed=0)
EMBEDDED = [unit_vectors(1 + seed % 3, seed) for seed in range(1, 60)]


def brute_force(rows):
    def best(windows, code):
        return max(0, *(window @ VECTORS[row] for window in windows for row in rows if code in TEXTS[row].codes))

    return np.array([[best(windows, code) for code in CODES] for windows in EMBEDDED])


def test_faiss_agrees_with_brute_force_over_every_window():
    assert LabelIndex(TEXTS, VECTORS).search(EMBEDDED).best(CODES) == pytest.approx(brute_force(range(30)), abs=1e-5)


def test_the_search_for_gpus_agrees_with_brute_force(monkeypatch):
    """Without a GPU, the same ranked search runs on a copy that stays on the CPU."""
    import faiss

    if not faiss.get_num_gpus():
        monkeypatch.setattr("gridx.labelling.index._copy_to_gpu", faiss.clone_index)
    index = LabelIndex(TEXTS, VECTORS, "cuda")
    assert index.search(EMBEDDED).best(CODES) == pytest.approx(brute_force(range(30)), abs=1e-5)
    assert index.descriptions.search(EMBEDDED).best(CODES) == pytest.approx(brute_force(range(3)), abs=1e-5)


def test_descriptions_leave_out_the_examples_and_clamp_at_zero():
    found = LabelIndex(TEXTS, VECTORS).descriptions.search(EMBEDDED).best(CODES)
    assert found == pytest.approx(brute_force(range(3)), abs=1e-5)
    assert found.min() == 0


def test_the_mean_of_the_best_counts_a_shared_text_once():
    found = LabelIndex(TEXTS, VECTORS).search([VECTORS[7:8]]).mean_of_best([["a", "b"]], 2)
    runner_up = max(VECTORS[7] @ VECTORS[row] for row in range(30) if row % 3 != 2 and row != 7)
    assert found.item() == pytest.approx((1 + runner_up) / 2, abs=1e-5)


def test_an_index_survives_saving_in_half_precision(tmp_path):
    LabelIndex(TEXTS, VECTORS).write(tmp_path)
    saved = LabelIndex.read(tmp_path)
    assert saved.texts == TEXTS
    assert saved.search(EMBEDDED).best(CODES) == pytest.approx(brute_force(range(30)), abs=1e-3)
