import pytest

from gridx import GridxError
from gridx.claims.dataset import Statement, mentions, read_statements
from gridx.claims.scores import score
from gridx.records import Claim


def claim(aspect, action):
    return Claim(aspect=aspect, action=action, start=0, end=len(aspect), sentence=aspect)


def test_mentions_are_whole_words_in_any_case_and_spacing():
    assert mentions("e-waste", "E -waste, e-wastes and e-waste") == [(0, 8), (23, 30)]
    assert mentions(" ", "any text") == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "Invalid JSON"),
        (b"[]", "no statements"),
        (b"\xff\xfe[", "UTF-8"),
        (b'{"text": "a"}', "valid array"),
        (b'[{"text": "a", "aspects": {}}, {"text": "b"}]', "statement 2: aspects"),
        (b'[{"text": "a", "aspects": {"a": ["done"]}}]', "statement 1: aspects: a: .*'implemented'"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, content, cause):
    (tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(GridxError, match=f"bad.json.*{cause}"):
        read_statements(tmp_path / "bad.json")


def test_the_three_scores():
    statements = [
        Statement(text="", aspects={"Water ": ["implemented"], "waste": ["planning"], "safety": ["planning"]}),
        Statement(text="", aspects={"no aspect": ["no action"]}),
    ]
    found = [[claim("water", "implemented"), claim("Waste", "implemented")], []]
    assert score(statements, found) == pytest.approx((200 * 2 / 7, 200 * 3 / 7, 200 * 1 / 5))


def test_predicting_nothing_scores_as_in_the_paper(shared):
    statements = read_statements(shared / "datasets/a3cg/full/full_test.json")
    assert score(statements, [[] for _ in statements]) == pytest.approx((24.3, 24.3, 0), abs=0.15)
