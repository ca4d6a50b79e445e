import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from gridx.errors import GridxError
from gridx.evaluation.datasets import Example, read_examples, read_votes

OSDG_HEADER = ["doi", "text_id", "text", "sdg", "labels_negative", "labels_positive", "agreement"]
OSDG_ROWS = [
    ["10.1/a", "a", 'Wells, taps, and "safe" water', 6, 1, 8, 0.7777777777777778],
    ["10.1/b", "b", "Unanimously rejected", 7, 3, 0, 1.0],
    ["10.1/c", "c", "A tie", 5, 2, 2, 0.0],
]


def goals_in(path):
    return [sorted(example.goals) for example in read_examples(path)]


def test_osdg_as_published_is_tab_separated_and_holds_only_accepted_labels(tmp_path, write_table):
    path = write_table(tmp_path / "osdg-community-data.csv", OSDG_HEADER, OSDG_ROWS, delimiter="\t")
    assert read_examples(path) == [Example('Wells, taps, and "safe" water', frozenset([6]), agreement=7 / 9)]


def test_votes_keep_the_rejected_rows(tmp_path, write_table):
    votes = read_votes(write_table(tmp_path / "votes.tsv", OSDG_HEADER, OSDG_ROWS, delimiter="\t"))
    assert [(vote.goal, vote.accepted, vote.agreement) for vote in votes[1:]] == [(7, False, 1.0), (5, False, 0.0)]


def test_sdgi_parquet_gives_labels_language_and_size(tmp_path):
    metadata = {
        "country": "fra",
        "file_id": "f",
        "language": "fr",
        "locality": "",
        "size": "l",
        "type": "vnr",
        "year": 2023,
    }
    row = {"text": "De l'eau", "embedding": [0.0] * 1536, "labels": [6, 14], "metadata": metadata}
    pq.write_table(pa.Table.from_pylist([row]), tmp_path / "test.parquet")
    assert read_examples(tmp_path / "test.parquet") == [
        Example("De l'eau", frozenset([6, 14]), language="fr", size="l")
    ]


def test_iisd_has_a_column_for_each_goal(tmp_path, write_table):
    header = ["", "text", "ID", *(f"SDG{goal}" for goal in range(1, 18))]
    row = [0, "News", 271, *(int(goal in (1, 17)) for goal in range(1, 18))]
    assert goals_in(write_table(tmp_path / "iisd.csv", header, [row])) == [[1, 17]]


def test_goals_are_read_as_people_type_them(tmp_path, write_table):
    cells = ["13", "SDG 7; sdg13", "[1, 2]", "Goal 5", "16.10", "6.0", ""]
    path = write_table(tmp_path / "own.csv", ["Text", "Goals"], [["A text", cell] for cell in cells])
    assert goals_in(path) == [[13], [7, 13], [1, 2], [5], [16], [6], []]


def test_json_lines_take_a_list_or_a_number(tmp_path):
    (tmp_path / "own.jsonl").write_text('{"text": "a", "labels": [1, 11]}\n{"text": "b", "sdg": 3}\n')
    assert goals_in(tmp_path / "own.jsonl") == [[1, 11], [3]]


def test_a_label_marked_false_is_not_an_example(tmp_path, write_table):
    path = write_table(tmp_path / "benchmark.csv", ["text", "sdg", "label"], [["a", 1, False], ["b", 2, True]])
    assert goals_in(path) == [[2]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("body,sdg\nWater,6\n", '"text"'),
        ("text,topic\nWater,6\n", "column named sdg"),
        ("text,sdg\nWater,6\nAir,18\n", "row 3: unknown label '18'"),
        ("text,sdg\nWater,wet\n", "unknown label 'wet'"),
        ("text,sdg\n,6\n", "row 2: there is no text"),
        ("text,SDG1,SDG2\nWater,1,maybe\n", "SDG2 is 'maybe'"),
        ("text,sdg,labels_positive\nWater,6,3\n", "labels_negative"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(tmp_path, content, message):
    (tmp_path / "bad.csv").write_text(content)
    with pytest.raises(GridxError, match=message):
        read_examples(tmp_path / "bad.csv")


def test_parquet_without_labels_is_refused(tmp_path):
    pq.write_table(pa.table({"text": ["a"]}), tmp_path / "bad.parquet")
    with pytest.raises(GridxError, match="no column named labels"):
        read_examples(tmp_path / "bad.parquet")


def test_a_file_that_is_not_parquet_is_refused(tmp_path):
    (tmp_path / "bad.parquet").write_text("version https://git-lfs.github.com/spec/v1")
    with pytest.raises(GridxError, match="not a readable Parquet file"):
        read_examples(tmp_path / "bad.parquet")
