import pytest


@pytest.mark.parametrize(
    ("query", "figure"),
    [
        ("scope 1 emissions", "18,240"),
        ("How much water was withdrawn in 2023?", "103,900"),
        ("recordable injuries", "12 | 9"),
    ],
)
def test_a_table_that_holds_the_asked_figure_comes_first(sample_store, caplog, query, figure):
    first, *_ = sample_store.search(query)
    assert first.kind == "table"
    assert figure in first.text
    assert not caplog.messages


def test_a_query_for_no_figure_finds_prose(sample_store):
    assert "electric one" in sample_store.search("plan to replace the kiln and halve emissions")[0].text


@pytest.mark.parametrize(
    ("query", "notice"),
    [("penguin migration in Antarctica", "Nothing seems to answer"), ("scope 3 emissions", "total for scope3")],
)
def test_search_says_when_nothing_answers(sample_store, caplog, query, notice):
    assert sample_store.search(query)
    assert notice in caplog.text


def test_reading_only_some_paragraphs_for_a_figure_leaves_the_order_as_it_is(sample_store):
    hits = sample_store.search("scope 1 emissions", limit=15)
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
    assert sample_store.search("scope 1 emissions", limit=3) == hits[:3]
