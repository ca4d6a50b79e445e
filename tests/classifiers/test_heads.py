import numpy as np
import pytest

from gridx.classifiers.heads import Svm


def test_a_rare_goal_has_margins_on_the_scale_of_a_common_one():
    features = np.random.default_rng(0).normal(size=(200, 8))
    targets = np.column_stack([features[:, 0] > 0, features[:, 1] > 1.8])
    common, rare = np.linalg.norm(Svm(1.0).fit(features, targets, seed=0).weights[0], axis=0)
    assert rare == pytest.approx(common)
