import numpy as np
import pytest
from sklearn.metrics import f1_score

from gridx.classifiers.masking import mask_giveaways
from gridx.classifiers.metrics import best_threshold, macro_f1, targets_of, top1_accuracy
from gridx.classifiers.splitting import adversarial_split, hold_out
from gridx.evaluation.datasets import Example


def test_macro_f1_is_scikit_learns_when_every_goal_occurs():
    predicted, truth = np.random.default_rng(0).random((2, 200, 17)) < 0.2
    assert macro_f1(predicted, truth) == pytest.approx(f1_score(truth, predicted, average="macro"))


def test_top1_counts_any_true_goal_and_no_answer_as_wrong():
    scores = np.array([[0.1, 0.9], [0.8, 0.2], [0.0, 0.0], [0.3, 0.1]])
    truth = np.array([[True, True], [False, True], [True, False], [False, False]])
    assert top1_accuracy(scores, truth) == pytest.approx(1 / 3)


def test_the_threshold_lies_midway_between_the_classes():
    assert best_threshold(np.array([[0.105], [0.305]]), np.array([[False], [True]])) == 0.21


def test_a_goal_with_one_text_is_never_held_out():
    targets = np.array([[True, False]] * 9 + [[False, True]])
    assert all(9 in hold_out(targets, seed)[0] for seed in range(30))


def test_the_adversarial_split_is_stratified_and_draws_the_hard_texts():
    random = np.random.default_rng(0)
    topics = np.arange(400) % 2
    mislabelled = np.arange(400) % 25 == 0
    examples = [
        Example("text", frozenset([1 + int(topic ^ wrong)]), language="fr" if row < 100 else "en")
        for row, (topic, wrong) in enumerate(zip(topics, mislabelled, strict=True))
    ]
    vectors = (np.eye(2)[topics] + random.normal(0, 0.05, (400, 2))).astype(np.float32)
    test = adversarial_split(examples, vectors, targets_of(examples), seed=0)
    assert ((test < 100).sum(), (test >= 100).sum()) == (20, 60)
    assert mislabelled[test].sum() >= 13, "of 16, where an even draw takes about 3"


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("SDG 2: Zero Hunger in Kenya", ": in Kenya"),
        ("under SDGs 1, 2 and 13 we", "under we"),
        ("Sustainable Development Goal 14 and target 14.a matter", "and matter"),
        ("GOOD HEALTH & WELLBEING for all", "for all"),
        ("ODD 2 Faim « zéro » ici", "» ici"),
        ("El ODS6, agua limpia y saneamiento", "El ,"),
        (
            "a target 15% lower, a goal 2030 and a target 1,500 t",
            "a target 15% lower, a goal 2030 and a target 1,500 t",
        ),
    ],
)
def test_masking_removes_numbers_and_titles_of_goals(text, left):
    assert mask_giveaways(text).split() == left.split()
