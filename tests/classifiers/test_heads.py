import numpy as np
import pytest

from gridx.classifiers.heads import GuidedSvm, Svm


def test_a_rare_goal_has_margins_on_the_scale_of_a_common_one():
    features = np.random.default_rng(0).normal(size=(200, 8))
    targets = np.column_stack([features[:, 0] > 0, features[:, 1] > 1.8])
    common, rare = np.linalg.norm(Svm(1.0).fit(features, targets, seed=0).weights[0], axis=0)
    assert rare == pytest.approx(common)


@pytest.mark.parametrize(("trust", "best"), [(0, 0), (5, 1)])
def test_a_trusted_opinion_settles_what_the_texts_leave_in_doubt(trust, best):
    vectors = np.random.default_rng(0).normal(size=(200, 1))
    features, targets = np.hstack([vectors, np.zeros((200, 2))]), np.hstack([vectors > 0, vectors < 0])
    head = GuidedSvm(1.0, trust=trust).fit(features, targets, seed=0)
    assert head.scores(np.array([[0.2, -0.5, 0.5]])).argmax() == best
