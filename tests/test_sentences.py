import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridx.sentences import sentence_spans, sentences_of


def split(text):
    return [text[start:end] for start, end in sentence_spans(text)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Use fell 3.5% to 1.2 GWh.", "2024 was drier."],
        ["Dr. Tan of Acme Pte. Ltd. chairs it, e.g. In May.", "Is that enough?", "No!"],
        ["We bought Acme Ltd.", "The deal closed."],
        ["Our U.S. Plant met Rule No. 5 on Jan. 3.", "J. K. Lee said no.", "Work went on."],
        ["She said “we will act.”", "(Nothing followed.)", "Éric agreed."],
        ["We cut waste\nby half."],
    ],
)
def test_sentences_end_only_at_real_stops(sentences):
    assert split("  ".join(sentences)) == sentences


def test_list_items_and_paragraphs_stand_alone():
    text = "Our goals: • less waste • clean water\n- safe sites\n\nNext steps"
    assert split(text) == ["Our goals:", "less waste", "clean water", "safe sites", "Next steps"]


def test_in_a_stored_paragraph_a_line_break_ends_a_sentence():
    assert sentences_of("Waste fell. We aim for\nzero landfill\n2030") == ["Waste fell.", "We aim for", "zero landfill"]


@pytest.mark.parametrize("text", ["", " \n ", "12.5 13.1 (4)"])
def test_text_without_words_has_no_sentences(text):
    assert split(text) == []


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("aB1. \n•-”!"))
def test_every_letter_is_in_exactly_one_sentence(text):
    assert list(filter(str.isalpha, "".join(split(text)))) == list(filter(str.isalpha, text))
