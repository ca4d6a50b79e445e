import numpy as np

from gridx.labelling.lessons import Lessons

NEAR, SAME, FAR = np.array([[0.98, 0.199, 0], [1, 0, 0], [0, 0, 1]], np.float32)


def test_a_rejection_turns_its_own_kind_of_paragraph_and_hardly_others(tmp_path):
    Lessons.fit(["305-1:2016"], SAME[None], np.array([3.0]), [False]).write(tmp_path / "lessons.npz")
    shifts = Lessons.read(tmp_path / "lessons.npz").shifts(np.stack([SAME, NEAR, FAR]), ["305-1:2016", "305-2:2016"])
    same, near, far = shifts[:, 0]
    assert same < near < -3 < -0.3 < far < 0
    assert not shifts[:, 1].any()


def test_opposite_reviews_of_equal_paragraphs_leave_it_open():
    lessons = Lessons.fit(["305-1:2016"] * 2, np.stack([SAME, SAME]), np.array([2.0, 2.0]), [True, False])
    assert abs(2 + lessons.shifts(SAME[None], ["305-1:2016"]).item()) < 0.3
